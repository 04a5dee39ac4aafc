#include "formats/json/table_writer.hpp"

#include <fmt/format.h>

#include <cassert>

#include "engine/options/options.hpp"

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
    if (std::isnan(cell.price)) return std::ranges::copy(std::string_view{"null"}, out).out;
    return cell.price < kHighestFixedPrice ? write_fixed<4>(out, std::llrint(cell.price * 1e4))
                                           : fmt::format_to(out, "{}", cell.price);
}

/// A cell that one percentile does not reach may have another.
void append_detail(Buffer& text, char before, const TableRow& row, std::size_t number) {
    std::string own{before, '['};
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
        const double value = row.detail(cell, number);
        own += cell > 0 ? "," : "";
        own += std::isnan(value) ? "null" : fmt::format_int{std::llrint(value)}.c_str();
    }
    append(text, own + ']');
}

/// One member of the reply. The first goes straight into it, and the text of the others waits.
struct MatrixText {
    std::string name;
    std::function<void(Buffer& text, char before, const TableRow& row)> append;
    Buffer waiting{};
};

std::vector<MatrixText> matrices_for(const Request& request) {
    static const FixedSpeller<2> seconds;
    static const FixedSpeller<1> metres;
    const WantedValues wanted = wanted_values(request);
    std::vector<MatrixText> matrices;
    const auto add = [&]<class WriteCell>(bool is_wanted, std::string_view name, WriteCell /*write_cell*/) {
        if (!is_wanted) return;
        matrices.push_back({std::string{name}, [](Buffer& text, char before, const TableRow& row) {
                                append_row(text, before, row.cells,
                                           [&](char* out, const Cell& cell) { return WriteCell{}(out, cell, row); });
                            }});
    };
    add(wanted.duration, "durations",
        [](char* out, const Cell& cell, auto&) { return seconds.write(out, cell.duration.count); });
    add(wanted.length, "distances",
        [](char* out, const Cell& cell, auto&) { return metres.write(out, cell.length.count); });
    add(wanted.price, "prices", [](char* out, const Cell& cell, auto&) { return write_cell_price(out, cell); });
    add(request.nearest > 0, "indexes", [](char* out, const Cell& cell, const TableRow& row) {
        return fmt::format_to(out, "{}", row.columns[&cell - row.cells.data()]);
    });
    const std::vector<std::string> details = details_of_table(request);
    for (std::size_t number = 0; number < details.size(); ++number) {
        matrices.push_back({details[number], [number](Buffer& text, char before, const TableRow& row) {
                                append_detail(text, before, row, number);
                            }});
    }
    return matrices;
}

}  // namespace

api::Matrix write_cells(Json& json, const Transaction& transaction, Places places, const Request& request) {
    constexpr std::size_t kUsualCellBytes = 9;
    constexpr std::size_t kUsualWaypointBytes = 120;
    std::vector<MatrixText> matrices = matrices_for(request);
    Buffer& first = json.key(matrices.front().name).begin_raw();
    TableJob job{.is_in_order = true};
    job.start = [&](std::size_t rows, std::size_t columns) {
        const std::size_t bytes = rows * columns * kUsualCellBytes + 1;
        json.reserve(matrices.size() * bytes + (rows + columns) * kUsualWaypointBytes);
        for (MatrixText& matrix : std::span{matrices}.subspan(1)) matrix.waiting.Reserve(bytes);
    };
    job.take_row = [&](const TableRow& row) {
        for (MatrixText& matrix : matrices)
            matrix.append(&matrix == matrices.data() ? first : matrix.waiting, row.number == 0 ? '[' : ',', row);
    };
    api::Matrix result = transaction.table(places, request, job);

    first.Put(']');
    for (MatrixText& matrix : std::span{matrices}.subspan(1)) {
        matrix.waiting.Put(']');
        append(json.key(matrix.name).begin_raw(), text_of(std::exchange(matrix.waiting, {})));
    }
    if (!request.fallback_speed) return result;
    json.key("fallback_speed_cells").array([&] {
        for (const auto& cell : result.fallback_speed_cells) {
            json.array([&] {
                for (const std::size_t index : cell) json.value(index);
            });
        }
    });
    return result;
}

}  // namespace chemin
