#include "engine/query.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

VertexPath Transaction::path(VertexPair ends, const Request& request) const {
    Query query{*this, Service::batch, {}, request, Query::Needs::any_map};
    const Method method = query.method();
    PathFinder& finder = query.router().finder();

    const Stopwatch watch;
    VertexPath result{finder.search(method, {std::array{Seed{ends[0]}}, std::array{Seed{ends[1]}}})};
    if (result.cost < kInfinity) std::ranges::copy(finder.path(), std::back_inserter(result.vertices));
    result.search = {std::string{name_of(method.algorithm)}, finder.settled(), watch.microseconds()};
    return result;
}

IdVector<VertexId, FlowStep> Transaction::field(VertexId target) const {
    return flow_field(snapshot_->profiles.front().network().graph(), target);
}

}  // namespace chemin
