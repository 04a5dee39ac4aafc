#include <pybind11/stl.h>

#include <numeric>

#include "engine/transaction.hpp"
#include "python/binding/grid_view.hpp"
#include "python/binding/services.hpp"
#include "python/binding/watch.hpp"
#include "support/unicode.hpp"

namespace chemin::python {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

void add_places(const PlacesView& places, std::vector<Coordinate>& coordinates, TableJob& job) {
    for (std::size_t row = 0; row < places.rows(); ++row) {
        Coordinate& coordinate = coordinates.emplace_back();
        TableJob::Place& place = job.places.emplace_back();
        try {
            coordinate = places.at(row);
        } catch (const Refusal& refusal) {
            place.fault = refusal;
        }
    }
}

/// The arrays that a table is written into. Those that are not wanted have no rows.
struct TableArrays {
    explicit TableArrays(const py::tuple& arrays)
        : durations{arrays[0]}, distances{arrays[1]}, prices{arrays[2]}, nearest{arrays[3]}, offsets{arrays[4]} {
        for (std::size_t i = 5; i < arrays.size(); ++i) details.emplace_back(arrays[i]);
    }

    void write_row(const TableRow& row) const {
        for (std::size_t i = 0; i < nearest.columns(); ++i)
            nearest(row.number, i) = i < row.columns.size() ? static_cast<std::int64_t>(row.columns[i]) : -1;
        const auto write = [&](const GridView<double>& array, auto value_of) {
            if (array.rows() == 0 || row.cells.empty()) return;
            std::ranges::transform(row.cells, &array(row.number, 0),
                                   [&](const Cell& cell) { return cell.has_route() ? value_of(cell) : kNoValue; });
        };
        write(durations, [](const Cell& cell) { return cell.duration.units(); });
        write(distances, [](const Cell& cell) { return cell.length.units(); });
        write(prices, [](const Cell& cell) { return cell.price; });
        for (std::size_t number = 0; number < details.size(); ++number) {
            for (std::size_t i = 0; i < row.cells.size(); ++i) details[number](row.number, i) = row.detail(i, number);
        }
    }

    GridView<double> durations;
    GridView<double> distances;
    GridView<double> prices;
    GridView<std::int64_t> nearest;
    GridView<double> offsets;
    std::vector<GridView<double>> details;
};

/// Of a table's two sides, of which the second may be None.
std::vector<Coordinate> places_for(py::handle sources, py::handle destinations, TableJob& job) {
    std::vector<Coordinate> places;
    add_places(PlacesView{sources}, places, job);
    if (!destinations.is_none()) job.source_count = places.size();
    add_places(PlacesView{destinations}, places, job);
    return places;
}

/// Also writes each place's offset.
py::list faults_of(const TableJob& job, const GridView<double>& offsets) {
    py::list faults;
    for (std::size_t i = 0; i < job.places.size(); ++i) {
        const auto& [fault, offset] = job.places[i];
        offsets(i, 0) = fault ? kNoValue : offset;
        if (fault) faults.append(py::make_tuple(i, name_of(fault->code()), as_valid_utf8(fault->what())));
    }
    return faults;
}

}  // namespace

py::list fill_table(const Engine& engine, const std::string& profile, py::handle sources, py::handle destinations,
                    const std::string& options, const py::function& allocate, py::handle report) {
    TableJob job{.tolerates_faults = true};
    const std::vector<Coordinate> places = places_for(sources, destinations, job);
    Request request = read_request(Service::table, profile, options);
    if (request.annotations.empty()) want_all_values(request);
    const WantedValues wanted = wanted_values(request);
    const TableArrays arrays{allocate(details_of_table(request), wanted.duration, wanted.length, wanted.price)};
    job.take_row = [&](const TableRow& row) { arrays.write_row(row); };
    Watch::run(report, [&](Progress& progress) {
        engine.read([&](const Transaction& map) { return map.table(places, request, job, progress); });
    });
    return faults_of(job, arrays.offsets);
}

py::tuple sum_opportunities(const Engine& engine, const std::string& profile, py::handle sources,
                            py::handle destinations, const std::string& options, py::handle offsets,
                            py::handle report) {
    TableJob job{.tolerates_faults = true};
    const std::vector<Coordinate> places = places_for(sources, destinations, job);
    const Request request = read_request(Service::accessibility, profile, options);
    api::Accessibility result;
    Watch::run(report, [&](Progress& progress) {
        result = engine.read([&](const Transaction& map) { return map.accessibility(places, request, job, progress); });
    });
    return py::make_tuple(result.opportunities, faults_of(job, GridView<double>{offsets}));
}

void fill_batch(const Engine& engine, const std::string& profile, py::handle origins, py::handle destinations,
                const std::vector<std::string>& departures, const std::string& options, py::handle values,
                py::handle statuses, py::handle report) {
    const PlacesView from{origins};
    const PlacesView to{destinations};
    const GridView<double> value_of{values};
    const GridView<std::int8_t> status_of{statuses};
    const Request request = read_request(Service::batch, profile, options);
    Watch::run(report, [&](Progress& progress) {
        std::vector<std::size_t> pairs;
        std::vector<std::string> times;
        std::vector<Coordinate> places;
        for (std::size_t pair = 0; pair < from.rows(); ++pair) {
            try {
                places.insert(places.end(), {from.at(pair), to.at(pair)});
                pairs.push_back(pair);
                if (!departures.empty()) times.push_back(departures.at(pair));
            } catch (const Refusal& refusal) {
                status_of(pair, 0) = static_cast<std::int8_t>(refusal.code());
            }
        }
        progress.begin("batch");
        const auto routes =
            engine.read([&](const Transaction& map) { return map.batch(places, request, times, progress); });
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const auto* found = std::get_if<PairRoute>(&routes[i]);
            if (found == nullptr) {
                status_of(pairs[i], 0) = static_cast<std::int8_t>(std::get<Refusal>(routes[i]).code());
                continue;
            }
            const std::array own{found->totals.distance, found->totals.duration, found->totals.price,
                                 found->weight,          found->offsets[0],      found->offsets[1]};
            for (std::size_t kind = 0; kind < own.size(); ++kind) value_of(kind, pairs[i]) = own[kind];
        }
    });
}

}  // namespace chemin::python
