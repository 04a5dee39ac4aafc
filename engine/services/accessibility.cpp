#include <fmt/core.h>

#include "engine/options/options.hpp"
#include "engine/transaction.hpp"

namespace chemin {
namespace {

/// The table whose cells are counted.
Request table_behind(Request request) {
    const double highest = std::ranges::max(request.limits);
    request.limits = {};
    request.opportunities = {};
    request.skip_waypoints = true;
    request.annotations = {request.metric == Metric::fastest    ? "duration"
                           : request.metric == Metric::shortest ? "distance"
                                                                : "price"};
    if (request.transit) request.max_duration = std::min(request.max_duration.value_or(86'400), highest);
    return request;
}

double value_of(const Cell& cell, Metric metric) {
    if (!cell.has_route()) return std::numeric_limits<double>::infinity();
    return metric == Metric::fastest    ? cell.duration.units()
           : metric == Metric::shortest ? cell.length.units()
                                        : cell.price;
}

}  // namespace

api::Accessibility Transaction::accessibility(Places places, const Request& request, TableJob& job,
                                              Progress& progress) const {
    constexpr std::size_t kMostLimits = 1000;
    option::check(Service::accessibility, request, places.size());
    if (request.limits.empty())
        throw Refusal{Code::invalid_options, "The accessibility service needs limits, such as limits=1800,3600"};
    const std::size_t percentiles = request.percentiles.size();
    const std::size_t width = request.limits.size() * std::max<std::size_t>(percentiles, 1);
    if (width > kMostLimits)
        throw Refusal{Code::too_big, fmt::format("There may be at most {} limits times percentiles", kMostLimits)};

    api::Accessibility result;
    job.is_held = false;
    job.start = [&](std::size_t rows, std::size_t columns) {
        if (!request.opportunities.empty() && request.opportunities.size() != columns) {
            throw Refusal{Code::invalid_options,
                          fmt::format("There are {} destinations, but opportunities has {} numbers", columns,
                                      request.opportunities.size())};
        }
        result.opportunities.resize(rows);
    };
    job.take_row = [&](const TableRow& row) {
        if (job.places[request.sources.empty() ? row.number : request.sources[row.number]].fault) return;
        WorkLimit::spend(row.cells.size() * width / 16);
        std::vector<double> sums(width);
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const double count = request.opportunities.empty() ? 1 : request.opportunities[column];
            double* sum = sums.data();
            for (const double limit : request.limits) {
                if (row.details.empty()) *sum++ += value_of(row.cells[column], request.metric) <= limit ? count : 0;
                for (std::size_t i = 0; i < percentiles && !row.details.empty(); ++i)
                    *sum++ += row.details[column * percentiles + i] <= limit ? count : 0;
            }
        }
        result.opportunities[row.number] = std::move(sums);
    };
    api::Matrix matrix = table(places, table_behind(request), job, progress);
    result.data_version = std::move(matrix.data_version);
    result.traffic_version = std::move(matrix.traffic_version);
    return result;
}

}  // namespace chemin
