#include <deque>

#include <fmt/format.h>

#include "http/reply/route_writer.hpp"
#include "http/request/common_options.hpp"
#include "http/services/service.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

enum class CellValue : std::uint8_t { duration, distance, price };
constexpr std::array<std::string_view, 3> kValueNames{"duration", "distance", "price"};

/// The text of one matrix, which grows row by row.
class MatrixText {
public:
    MatrixText(CellValue value, std::size_t cells) : value_{value}, text_{nullptr, cells * kUsualCellBytes + 1} {}

    void add_row(std::span<const Cell> row) {
        static const FixedSpeller<2> seconds;
        static const FixedSpeller<1> metres;
        if (value_ == CellValue::duration)
            add_cells(row, [](char* out, const Cell& cell) { return seconds.write(out, cell.duration.count); });
        if (value_ == CellValue::distance)
            add_cells(row, [](char* out, const Cell& cell) { return metres.write(out, cell.length.count); });
        if (value_ == CellValue::price) add_cells(row, write_price);
    }

    std::size_t size() const { return text_.GetSize(); }

    void write_member(Json& json) {
        text_.Put(']');
        json.key(fmt::format("{}s", kValueNames[static_cast<std::size_t>(value_)]))
            .raw(text_.GetSize(), [&](char* out) { return std::ranges::copy(text_of(text_), out).out; });
        text_ = Buffer{};
    }

private:
    void add_cells(std::span<const Cell> row, auto write) {
        const std::size_t room = (row.size() + 1) * (kFixedWidth + 1);
        char* const start = text_.Push(room);
        char* out = start;
        *out++ = text_.GetSize() == room ? '[' : ',';
        char* const bracket = out;
        for (const Cell& cell : row) {
            *out = ',';
            out = cell.has_route() ? write(out + 1, cell) : std::ranges::copy(std::string_view{"null"}, out + 1).out;
        }
        *bracket = '[';
        *out++ = ']';
        text_.Pop(room - static_cast<std::size_t>(out - start));
    }

    static char* write_price(char* out, const Cell& cell) {
        constexpr double kHighestPrice = 9e14;
        return cell.price < kHighestPrice ? write_fixed<4>(out, std::llrint(cell.price * 1e4))
                                          : fmt::format_to(out, "{}", cell.price);
    }

    static constexpr std::size_t kUsualCellBytes = 9;

    CellValue value_;
    Buffer text_;
};

WantedValues take_wanted(Options& options) {
    std::array<bool, kValueNames.size()> wanted{};
    for (const std::string_view word : split(options.take("annotations").value_or("duration"), ','))
        wanted[read_word("annotations", word, kValueNames)] = true;
    return {wanted[0], wanted[1], wanted[2]};
}

/// What a request does to the cells: it may guess those without a route, and scale all durations.
struct Adjustments {
    std::optional<double> fallback_speed;  ///< In metres per second.
    bool from_snapped = false;
    std::optional<double> scale_factor;

    static Adjustments take(Options& options) {
        constexpr std::array<std::string_view, 2> kCoordinates{"input", "snapped"};
        return {options.number("fallback_speed", 1e-3, 1e9), options.choice("fallback_coordinate", kCoordinates, false),
                options.number("scale_factor", 1e-6, 1e6)};
    }

    /// A straight line, with the fuel of the reference speed.
    Cell guess(const Costing& costing, const Spot& from, const Spot& to) const {
        const double metres =
            from_snapped ? metres_between(from.location, to.location) : metres_between(from.asked, to.asked);
        return Cell::of(costing, 0,
                        {.length = Length::nearest(metres),
                         .duration = Duration::nearest(metres / *fallback_speed),
                         .fuel = Fuel::nearest(metres)});
    }
};

std::vector<Spot> nearest_spots(const TablePlaces& places, std::span<const std::size_t> which) {
    std::vector<Spot> spots;
    for (const std::size_t place : which) spots.push_back(places.choices[place].front());
    return spots;
}

void write_matrices(const Call& call, const Method& method, const TablePlaces& places, WantedValues wanted,
                    const Adjustments& adjustments) {
    const std::size_t cell_count = places.sources.size() * places.targets.size();
    std::deque<MatrixText> matrices;
    if (wanted.duration) matrices.emplace_back(CellValue::duration, cell_count);
    if (wanted.length) matrices.emplace_back(CellValue::distance, cell_count);
    if (wanted.price) matrices.emplace_back(CellValue::price, cell_count);
    std::vector<std::array<std::uint32_t, 2>> guessed;
    std::uint32_t row = 0;
    call.workspace.tables.run(method, call.workspace.router, places, wanted, [&](std::span<Cell> cells) {
        for (std::uint32_t column = 0; adjustments.fallback_speed && column < cells.size(); ++column) {
            if (cells[column].has_route()) continue;
            cells[column] = adjustments.guess(call.costing, places.choices[places.sources[row]].front(),
                                              places.choices[places.targets[column]].front());
            guessed.push_back({row, column});
        }
        for (Cell& cell : adjustments.scale_factor ? cells : std::span<Cell>{})
            cell.duration = Duration::nearest(cell.duration.units() * *adjustments.scale_factor);
        for (MatrixText& matrix : matrices) matrix.add_row(cells);
        ++row;
    });

    Json& json = call.json;
    constexpr std::size_t kUsualWaypointBytes = 120;
    std::size_t bytes = (places.sources.size() + places.targets.size()) * kUsualWaypointBytes;
    for (const MatrixText& matrix : matrices) bytes += matrix.size();
    json.reserve(bytes);
    for (MatrixText& matrix : matrices) matrix.write_member(json);
    if (!adjustments.fallback_speed) return;
    json.key("fallback_speed_cells").array([&] {
        for (const auto& cell : guessed) {
            json.array([&] {
                for (const std::uint32_t index : cell) json.value(index);
            });
        }
    });
}

}  // namespace

void serve_table(const Call& call) {
    call.expect_coordinates(1, call.limits.table_coordinates);
    Options& options = call.query.options;
    const Method method = call.take_served_method();
    const std::vector<Waypoint> waypoints = take_waypoints(call.query);
    TablePlaces places{
        {}, options.indexes("sources", waypoints.size()), options.indexes("destinations", waypoints.size())};
    const WantedValues wanted = take_wanted(options);
    const Adjustments adjustments = Adjustments::take(options);
    const WaypointFormat format = WaypointFormat::take(options);
    options.refuse_leftovers();

    const auto [fewer, more] = std::minmax({places.sources.size(), places.targets.size()});
    if (fewer * more > call.limits.table_cells || more > call.limits.table_coordinates) {
        throw Refusal{Code::too_big, fmt::format("A table of {} by {} exceeds the limits of {} cells and {} on a side",
                                                 places.sources.size(), places.targets.size(), call.limits.table_cells,
                                                 call.limits.table_coordinates)};
    }
    call.expect_few_searches(method, fewer);
    Effort::spend(fewer * more / 4);

    places.choices = call.workspace.router.snapper().choices(call.costing, waypoints);
    write_matrices(call, method, places, wanted, adjustments);
    format.write_all(call.json, "sources", call.costing.roads(), nearest_spots(places, places.sources));
    format.write_all(call.json, "destinations", call.costing.roads(), nearest_spots(places, places.targets));
}

}  // namespace chemin
