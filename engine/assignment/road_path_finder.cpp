#include "engine/assignment/road_path_finder.hpp"

#include "engine/bulk_work.hpp"
#include "preprocess/hierarchy/customization.hpp"

namespace chemin {

/// One thread's searches in one round.
class RoadPathFinder::Search {
public:
    Search(const RoadPathFinder& finder, const Hierarchy& hierarchy, HierarchyQuery& query)
        : finder_{finder}, hierarchy_{hierarchy}, query_{query} {}

    /// In seconds.
    double run(const Ends& ends) {
        ends_ = &ends;
        sources_.clear();
        targets_.clear();
        for (const Terminal& source : ends.sources) sources_.push_back(delayed(source, finder_.link_before(source)));
        for (const Terminal& target : ends.targets) targets_.push_back(delayed(target, finder_.link_after(target)));
        const Cost by_search =
            sources_.empty() || targets_.empty() ? kInfinity : query_.run(hierarchy_, {sources_, targets_});
        const Cost direct = ends.direct ? delayed(*ends.direct, finder_.link_of(ends.direct->vertex)).cost : kInfinity;
        is_direct_ = direct <= by_search;
        const Cost least = std::min(direct, by_search);
        return least < kInfinity ? seconds(least) / finder_.scale_ : HUGE_VAL;
    }

    /// Of the last run. What the path costs beside its links is summed without the round's rounding.
    void trace(assignment::Path& path) {
        const auto use = [&](assignment::LinkId link, Cost cost) {
            path.extra += seconds(cost) - (link.valid() ? finder_.free_seconds_[link] : 0);
            if (link.valid()) path.links.push_back(link);
        };
        if (is_direct_) return use(finder_.link_of(ends_->direct->vertex), ends_->direct->cost);
        vertices_.clear();
        query_.path(vertices_);
        path.links.reserve(vertices_.size() + 1);
        const Terminal& source = ends_->sources[cheapest(sources_, vertices_.front())];
        use(finder_.link_before(source), source.cost);
        const StoredWeights& weights = finder_.free_weights_;
        for (std::size_t i = 1; i < vertices_.size(); ++i) {
            const VertexId tail = vertices_[i - 1];
            const Arc turn{vertices_[i], finder_.costing_.graph().cost_of_arc(tail, vertices_[i])};
            use(finder_.link_of(tail), weights.passing(tail) + weights.turning(turn));
        }
        const Terminal& target = ends_->targets[cheapest(targets_, vertices_.back())];
        use(finder_.link_after(target), target.cost);
    }

private:
    double seconds(Cost cost) const { return static_cast<double>(cost) / finder_.costing_.cost_per_unit(); }

    Seed delayed(Seed seed, assignment::LinkId link) const {
        return {seed.vertex, std::llrint(static_cast<double>(seed.cost) * finder_.scale_) +
                                 (link.valid() ? finder_.delays_[link] : 0)};
    }

    static std::size_t cheapest(std::span<const Seed> seeds, VertexId vertex) {
        const auto cost = [&](const Seed& seed) { return seed.vertex == vertex ? seed.cost : kInfinity; };
        return static_cast<std::size_t>(std::ranges::min_element(seeds, {}, cost) - seeds.begin());
    }

    const RoadPathFinder& finder_;
    const Hierarchy& hierarchy_;
    HierarchyQuery& query_;
    const Ends* ends_ = nullptr;
    bool is_direct_ = false;
    std::vector<Seed> sources_;
    std::vector<Seed> targets_;
    std::vector<VertexId> vertices_;
};

RoadPathFinder::Ends RoadPathFinder::ends_between(const Costing& costing, const Snap& from, const Snap& to) {
    if (from.is_at(to)) return {{}, {}, Seed{}};
    Ends ends{source_terminals(costing, from), target_terminals(costing, to), std::nullopt};
    for (const Position start : departures(costing.roads(), from)) {
        for (const Position end : arrivals(costing.roads(), to)) {
            const std::optional<Quantities> used =
                is_ahead(start, end) ? drive_along(costing, start, end) : std::nullopt;
            const Cost cost = used ? cost_between(costing, start, end, *used) : kInfinity;
            if (cost < (ends.direct ? ends.direct->cost : kInfinity)) ends.direct = Seed{start.vertex, cost};
        }
    }
    return ends;
}

RoadPathFinder::RoadPathFinder(const Costing& costing, const CchTopology& topology, WorkspacePool& workspaces,
                               assignment::LinkValues free_seconds, IdVector<assignment::PairId, Ends> pairs)
    : costing_{costing},
      topology_{topology},
      workspaces_{workspaces},
      free_seconds_{std::move(free_seconds)},
      pairs_{std::move(pairs)},
      free_weights_{costing.all_weights()},
      delays_(free_seconds_.size()) {}

assignment::LinkId RoadPathFinder::link_before(const Terminal& source) const {
    const auto& [vertex, at, walk] = source.position;
    const bool is_inside = at > Length{} && at < costing_.roads().length(costing_.roads().directed_edge_of[vertex]);
    return is_inside ? link_of(vertex) : assignment::LinkId{};
}

assignment::LinkId RoadPathFinder::link_after(const Terminal& target) const {
    return target.position.at > Length{} ? link_of(target.position.vertex) : assignment::LinkId{};
}

/// A hierarchy holds 32 bits, so the unit is the finest in which a path with all delays together would fit.
StoredWeights RoadPathFinder::weigh(const assignment::LinkValues& costs) {
    const auto delay = [&](assignment::LinkId link) {
        return (costs[link] - free_seconds_[link]) * costing_.cost_per_unit();
    };
    double dearest =
        pairs_.empty() ? 0 : static_cast<double>(std::ranges::max_element(pairs_, {}, &Ends::free_cost)->free_cost);
    for (const assignment::LinkId link : costs.ids()) dearest += delay(link);
    scale_ = std::exp2(std::floor(std::log2(Hierarchy::kMaxDistance / 2.0 / (dearest + 1))));
    scale_ = std::min(scale_, 64.0);
    for (const assignment::LinkId link : costs.ids()) delays_[link] = std::llrint(delay(link) * scale_);

    std::vector<Weight> of_vertex;
    for (const VertexId vertex : costing_.graph().vertices()) {
        const double weight =
            static_cast<double>(free_weights_.passing(vertex)) * scale_ + static_cast<double>(delays_[link_of(vertex)]);
        const bool is_open = free_weights_.passing(vertex) < kInfinity && weight < Hierarchy::kMaxDistance;
        of_vertex.push_back(is_open ? static_cast<Weight>(std::lrint(weight)) : StoredWeights::kClosed);
    }
    StoredWeights weights{free_weights_.scale, std::move(of_vertex)};
    weights.scale.turn_factor = std::llrint(static_cast<double>(weights.scale.turn_factor) * scale_);
    return weights;
}

void RoadPathFinder::find_all(const assignment::LinkValues& costs, const Receiver& receive) {
    const Hierarchy hierarchy = customize(topology_, weigh(costs));
    for_each_block(workspaces_, pairs_.size(), 64, Progress::unseen(),
                   [&](WorkspacePool::Lease& lease, std::size_t first, std::size_t last) {
                       Search search{*this, hierarchy, lease.router().finder().hierarchy_query()};
                       const std::function<void(assignment::Path&)> trace = [&](auto& path) { search.trace(path); };
                       for (const assignment::PairId pair : IdRange<assignment::PairId>{first, last})
                           receive(pair, search.run(pairs_[pair]), trace);
                   });
}

}  // namespace chemin
