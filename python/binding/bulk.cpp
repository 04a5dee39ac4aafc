#include <numeric>

#include "engine/bulk_table.hpp"
#include "python/binding/grid_view.hpp"
#include "python/binding/services.hpp"
#include "python/binding/watch.hpp"
#include "support/unicode.hpp"

namespace chemin::python {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

/// Returns the indexes of the places among the coordinates.
std::vector<std::size_t> add_places(const PlacesView& places, std::vector<Coordinate>& coordinates, BulkTable& table) {
    std::vector<std::size_t> indexes(places.rows());
    std::iota(indexes.begin(), indexes.end(), coordinates.size());
    for (std::size_t row = 0; row < places.rows(); ++row) {
        Coordinate& coordinate = coordinates.emplace_back();
        BulkTable::Place& place = table.places.emplace_back();
        try {
            coordinate = places.at(row);
        } catch (const Refusal& refusal) {
            place.fault = refusal;
        }
    }
    return indexes;
}

/// The arrays that a table is written into. Those that are not wanted have no rows.
struct TableArrays {
    explicit TableArrays(const py::tuple& arrays)
        : durations{arrays[0]}, distances{arrays[1]}, prices{arrays[2]}, nearest{arrays[3]}, offsets{arrays[4]} {}

    void write_row(std::size_t row, std::span<const Cell> cells) const {
        if (nearest.rows() == 0) return write_cells(row, cells);
        const std::vector<std::uint32_t> columns = nearest_columns(cells, nearest.columns());
        std::vector<Cell> chosen(nearest.columns());
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            nearest(row, i) = i < columns.size() ? std::int64_t{columns[i]} : -1;
            if (i < columns.size()) chosen[i] = cells[columns[i]];
        }
        write_cells(row, chosen);
    }

    void write_cells(std::size_t row, std::span<const Cell> cells) const {
        const auto write = [&](const GridView<double>& array, auto value_of) {
            if (array.rows() == 0 || cells.empty()) return;
            std::ranges::transform(cells, &array(row, 0),
                                   [&](const Cell& cell) { return cell.has_route() ? value_of(cell) : kNoValue; });
        };
        write(durations, [](const Cell& cell) { return cell.duration.units(); });
        write(distances, [](const Cell& cell) { return cell.length.units(); });
        write(prices, [](const Cell& cell) { return cell.price; });
    }

    GridView<double> durations;
    GridView<double> distances;
    GridView<double> prices;
    GridView<std::int64_t> nearest;
    GridView<double> offsets;
};

}  // namespace

py::list fill_table(const Engine& engine, const std::string& profile, py::handle sources, py::handle destinations,
                    const std::string& options, const py::function& allocate, py::handle report) {
    BulkTable table;
    std::vector<Coordinate> coordinates;
    std::vector<std::size_t> rows = add_places(PlacesView{sources}, coordinates, table);
    std::vector<std::size_t> columns =
        destinations.is_none() ? rows : add_places(PlacesView{destinations}, coordinates, table);
    Request request = read_request(Service::table, profile, std::move(coordinates), options);
    request.options.sources = std::move(rows);
    request.options.destinations = std::move(columns);

    const WantedValues wanted = wanted_values(request.options);
    const TableArrays arrays{allocate(wanted.duration, wanted.length, wanted.price)};
    table.take_row = [&](std::size_t row, std::span<const Cell> cells) { arrays.write_row(row, cells); };
    Watch::run(report, [&](Progress& progress) { engine.bulk_table(request, table, progress); });

    py::list faults;
    for (std::size_t i = 0; i < table.places.size(); ++i) {
        const auto& [fault, offset] = table.places[i];
        arrays.offsets(i, 0) = fault ? kNoValue : offset;
        if (fault) faults.append(py::make_tuple(i, name_of(fault->code()), as_valid_utf8(fault->what())));
    }
    return faults;
}

void fill_batch(const Engine& engine, const std::string& profile, py::handle origins, py::handle destinations,
                const std::string& options, py::handle values, py::handle statuses, py::handle report) {
    const PlacesView from{origins};
    const PlacesView to{destinations};
    const GridView<double> value_of{values};
    const GridView<std::int8_t> status_of{statuses};
    Request request = read_request(Service::batch, profile, {}, options);
    Watch::run(report, [&](Progress& progress) {
        std::vector<std::size_t> pairs;
        for (std::size_t pair = 0; pair < from.rows(); ++pair) {
            try {
                request.coordinates.insert(request.coordinates.end(), {from.at(pair), to.at(pair)});
                pairs.push_back(pair);
            } catch (const Refusal& refusal) {
                status_of(pair, 0) = static_cast<std::int8_t>(refusal.code());
            }
        }
        progress.begin("batch");
        const BatchResult result = engine.batch(request, progress);
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const auto* found = std::get_if<BatchResult::Found>(&result.routes[i]);
            if (found == nullptr) {
                status_of(pairs[i], 0) = static_cast<std::int8_t>(std::get<Refusal>(result.routes[i]).code());
                continue;
            }
            const std::array own{found->used.length.units(),
                                 found->used.duration.units(),
                                 result.costing.tariff().price(found->used).total(),
                                 found->weight,
                                 found->offsets[0],
                                 found->offsets[1]};
            for (std::size_t kind = 0; kind < own.size(); ++kind) value_of(kind, pairs[i]) = own[kind];
        }
    });
}

}  // namespace chemin::python
