#include "engine/benchmark/benchmark.hpp"

#include "engine/query.hpp"
#include "preprocess/hierarchy/customization.hpp"
#include "support/stopwatch.hpp"

namespace chemin {
namespace {

constexpr std::size_t kDefaultQueries = 1000;
constexpr double kNoTimeLimit = std::numeric_limits<double>::infinity();
/// Without a number of queries, the first algorithm gets this long, and the others answer those that it managed.
constexpr double kDefaultSeconds = 1.5;

std::vector<Trial> listed_trials(Query& query, const BenchmarkRequest& request) {
    std::vector<Trial> trials;
    const std::vector<Waypoint> waypoints = query.waypoints();
    const auto snap = [&](std::size_t i) {
        return query.router().snapper().require_nearest(query.costing(), waypoints[i], i);
    };
    for (std::size_t i = 0; i + 1 < waypoints.size(); i += 2)
        trials.push_back(Trial::between(query.costing(), snap(i), snap(i + 1)));
    for (const auto& [source, target] : request.vertex_pairs) trials.push_back({{{source}}, {{target}}});
    return trials;
}

/// In milliseconds. It is the process's first, and so includes getting the memory.
double time_customization(const CchTopology& topology, const Costing& costing) {
    const Stopwatch watch;
    const Hierarchy customized = customize(topology, costing.base().weights);
    return watch.seconds() * 1000;
}

}  // namespace

BenchmarkResult Transaction::benchmark(const Request& options, const BenchmarkRequest& request,
                                       Progress& progress) const {
    Query query{*this, Service::batch, request.places, options, Query::Needs::any_map};
    const Costing& costing = query.costing();
    const double inflate = options.inflate;
    const std::vector<Trial> warm_up = random_trials(costing, 10 * kDefaultQueries, ~request.seed);
    std::vector<Trial> trials = listed_trials(query, request);
    double seconds = trials.empty() && request.queries == 0 ? kDefaultSeconds : kNoTimeLimit;
    if (trials.empty())
        trials = random_trials(costing, request.queries > 0 ? request.queries : kDefaultQueries, request.seed);

    const std::vector<Algorithm> algorithms =
        request.algorithms.empty() ? comparable_algorithms(query.method_choice().situation()) : request.algorithms;
    BenchmarkResult result{costing.network(), costing.metric()};
    if (costing.is_plain() && costing.network().stored.dissection && std::ranges::count(algorithms, Algorithm::cch) > 0)
        result.customization_milliseconds = time_customization(query.profile().topology(), costing);
    const Work many_routes{SIZE_MAX};
    std::vector<Method> methods;
    methods.reserve(algorithms.size());
    for (const Algorithm algorithm : algorithms)
        methods.push_back(query.method_choice().choose(algorithm, has_potential(algorithm) ? inflate : 1, many_routes));

    PathFinder& finder = query.router().finder();
    for (const Method& method : methods) {
        progress.begin(std::string{name_of(method.algorithm)});
        const Measurement measured = measure(finder, method, trials, warm_up, std::exchange(seconds, kNoTimeLimit));
        trials.resize(measured.costs.size());
        const Measurement& yardstick = result.rows.empty() ? measured : result.rows.front().measured;
        result.rows.push_back({algorithms[result.rows.size()], measured, speedup(measured, yardstick),
                               count_mismatches(measured, yardstick, inflate)});
    }
    if (request.by_rank) {
        progress.begin("plot");
        const std::vector<std::vector<Trial>> ranked = trials_by_rank(finder.tree(), costing, warm_up);
        for (const Method& method : methods) {
            std::vector<Measurement>& series = result.by_rank.emplace_back();
            for (const std::vector<Trial>& of_rank : ranked)
                series.push_back(measure(finder, method, of_rank, ranked.front(), 1));
        }
    }
    progress.begin({});
    return result;
}

}  // namespace chemin
