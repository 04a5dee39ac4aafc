#include "engine/query.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

PathResult Engine::path(const RequestOptions& options, VertexPair ends) const {
    const Request request{.options = options};
    Query query{*this, Service::batch, request, Query::Needs::any_map};
    const Method method = query.method();
    PathFinder& finder = query.router().finder();

    const Stopwatch watch;
    PathResult result{query.result(), finder.search(method, {std::array{Seed{ends[0]}}, std::array{Seed{ends[1]}}})};
    if (result.cost < kInfinity) std::ranges::copy(finder.path(), std::back_inserter(result.vertices));
    result.search = {method.algorithm, finder.settled(), watch.microseconds()};
    return result;
}

IdVector<VertexId, FlowStep> Engine::field(VertexId target) const {
    return flow_field(snapshot()->profiles.front().network().graph(), target);
}

}  // namespace chemin
