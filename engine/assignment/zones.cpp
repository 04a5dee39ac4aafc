#include <unordered_map>

#include "engine/assignment/solve.hpp"
#include "planning/assignment/zone_network.hpp"
#include "support/parallel.hpp"

namespace chemin {

AssignmentResult assign_traffic(const ZoneProblem& problem, const AssignOptions& options, Progress& progress) {
    using namespace assignment;
    option::check(options);
    ZoneNetwork network;
    std::unordered_map<std::int64_t, VertexId> nodes;
    for (const bool wants_zones : {true, false}) {
        network.first_through = VertexId{nodes.size()};
        for (const ZoneProblem::Link& link : problem.links) {
            for (const std::int64_t node : {link.from, link.to}) {
                if ((node < problem.first_through_node) == wants_zones) nodes.try_emplace(node, nodes.size());
            }
        }
    }
    network.node_count = nodes.size();
    IdVector<LinkId, CostFunction> functions;
    for (const ZoneProblem::Link& link : problem.links) {
        network.links.push_back({nodes.at(link.from), nodes.at(link.to)});
        functions.emplace_back(link.time).free +=
            options.distance_factor * link.length + options.toll_factor * link.toll;
    }
    IdVector<PairId, double> trips;
    for (const auto& [from, to, count] : problem.trips) {
        network.pairs.push_back({nodes.at(from), nodes.at(to)});
        trips.push_back(count);
    }

    ZonePathFinder finder{network, thread_count()};
    AssignmentResult result = solve_assignment(functions, trips, finder, options.gap.value_or(1e-6), options, progress);
    for (std::size_t i = 0; i < problem.links.size(); ++i) {
        result.links[i].from = problem.links[i].from;
        result.links[i].to = problem.links[i].to;
    }
    return result;
}

}  // namespace chemin
