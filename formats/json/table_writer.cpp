#include "formats/json/table_writer.hpp"

#include <fmt/format.h>

#include <cassert>

#include "formats/json/waypoint_writer.hpp"

namespace chemin {
namespace {

/// Appends a row, after the bracket that opens the matrix or the comma that follows the last row, as `before` says.
void append_row(Buffer& text, char before, std::span<const Cell> row, auto write_cell) {
    const std::size_t room = (row.size() + 1) * (kFixedWidth + 1);
    char* const start = text.Push(room);
    char* out = start;
    *out++ = before;
    // Every cell gets a comma in front, and the first one's is then overwritten. That saves a branch in the loop.
    char* const bracket = out;
    for (const Cell& cell : row) {
        *out = ',';
        out = cell.has_route() ? write_cell(out + 1, cell) : std::ranges::copy(std::string_view{"null"}, out + 1).out;
    }
    *bracket = '[';
    *out++ = ']';
    text.Pop(room - static_cast<std::size_t>(out - start));
}

char* write_cell_price(char* out, const Cell& cell) {
    constexpr double kHighestFixedPrice = 9e14;
    return cell.price < kHighestFixedPrice ? write_fixed<4>(out, std::llrint(cell.price * 1e4))
                                           : fmt::format_to(out, "{}", cell.price);
}

std::string_view matrix_name(Annotation value) {
    return value == Annotation::duration ? "durations" : value == Annotation::distance ? "distances" : "prices";
}

}  // namespace

// Only with the first row is it known that the table is within the limits, and so worth reserving room for.
void TableWriter::start_matrices(std::size_t column_count) {
    constexpr std::size_t kUsualCellBytes = 9;
    constexpr std::size_t kUsualWaypointBytes = 120;
    const RequestOptions& options = request_.options;
    const std::size_t row_count = options.sources ? options.sources->size() : request_.coordinates.size();
    const std::size_t bytes = row_count * column_count * kUsualCellBytes + 1;
    const auto start = [&](Annotation value) {
        matrices_.push_back({value, matrices_.empty() ? &json_.key(matrix_name(value)).begin_raw()
                                                      : &waiting_.emplace_back(nullptr, bytes)});
    };
    const WantedValues wanted = wanted_values(options);
    if (wanted.duration) start(Annotation::duration);
    if (wanted.length) start(Annotation::distance);
    if (wanted.price) start(Annotation::price);
    json_.reserve(matrices_.size() * bytes + (row_count + column_count) * kUsualWaypointBytes);
}

void TableWriter::add_row(std::span<const Cell> row) {
    assert(!row.empty());
    static const FixedSpeller<2> seconds;
    static const FixedSpeller<1> metres;
    const char before = matrices_.empty() ? '[' : ',';
    if (matrices_.empty()) start_matrices(row.size());
    for (const auto& [value, text] : matrices_) {
        if (value == Annotation::duration)
            append_row(*text, before, row,
                       [](char* out, const Cell& cell) { return seconds.write(out, cell.duration.count); });
        if (value == Annotation::distance)
            append_row(*text, before, row,
                       [](char* out, const Cell& cell) { return metres.write(out, cell.length.count); });
        if (value == Annotation::price) append_row(*text, before, row, write_cell_price);
    }
}

void TableWriter::finish(const TableResult& result) {
    assert(!matrices_.empty());
    Json& json = json_;
    for (const auto& [value, text] : matrices_) {
        text->Put(']');
        if (value == matrices_.front().value) continue;
        append(json.key(matrix_name(value)).begin_raw(), text_of(*text));
        waiting_.pop_front();
    }
    if (request_.options.fallback_speed) {
        json.key("fallback_speed_cells").array([&] {
            for (const auto& cell : result.fallback_cells) {
                json.array([&] {
                    for (const std::uint32_t index : cell) json.value(index);
                });
            }
        });
    }
    write_waypoints(json, "sources", result.costing.roads(), result.sources, request_.options);
    write_waypoints(json, "destinations", result.costing.roads(), result.destinations, request_.options);
}

}  // namespace chemin
