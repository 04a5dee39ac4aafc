#include "routing/match/trellis.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {
namespace {

// Scores are negative log-likelihoods, scaled to metres of driving. So are these constants.
constexpr double kMetresPerNat = 8;  ///< This much more driving makes a transition e times less likely.
constexpr double kUTurnPenalty = 150;
constexpr double kZonePenalty = 200;     ///< For driving through destination roads between two fixes.
constexpr double kBeamWidth = 400;       ///< A state this much worse than the best is dropped.
constexpr double kRivalMargin = 20;      ///< A state less than this much worse than another is its rival.
constexpr double kOffRoadPenalty = 150;  ///< For leaving the legal roads, and again for coming back.

Cost metres(double count) { return Length::nearest(count).count; }

/// The score for the distance between a fix and its snap. The error is taken to be Gaussian near the fix and
/// exponential further out, since GPS errors have a long tail.
Cost emission_penalty(const Fix& fix, const Snap& snap) {
    constexpr double kKnee = 2;
    const double deviations = snap.metres_away / fix.accuracy;
    return metres(kMetresPerNat *
                  (deviations < kKnee ? deviations * deviations / 2 : kKnee * (deviations - kKnee / 2)));
}

/// The further apart two fixes are, in space or in time, the likelier a road that winds is than a straight line.
Cost off_road_effort(Coordinate from, Coordinate to, std::optional<double> seconds) {
    constexpr double kLongestStep = 1000;
    const double length = metres_between(from, to);
    const double sparseness = seconds ? std::max(length / 100, std::min(*seconds, 120.0) / 10) : length / 25;
    return length > kLongestStep ? kInfinity : metres(length * (2 + sparseness));
}

}  // namespace

bool Trellis::extend(std::size_t number, const Fix& fix, std::span<const Snap> snaps, bool may_leave_roads) {
    assert(!(snaps.empty() && states_.empty()) && fix.accuracy > 0);
    const Roads& roads = costing_.roads();
    std::vector<State> next;
    for (Snap snap : snaps) {
        snap.junction = {};  // The other roads there have snaps of their own.
        for (const Position position : states_.empty() ? departures(roads, snap) : arrivals(roads, snap)) {
            next.push_back({number, snap, position, {}, states_.empty() ? emission_penalty(fix, snap) : kInfinity});
        }
    }
    if (const std::vector<Origin> from = origins(); !from.empty() && !next.empty()) {
        search(from, fix, next);
        stay_on_road(from, fix, next);
    }
    if (!may_leave_roads && std::ranges::all_of(next, [](const State& state) { return state.score >= kInfinity; }))
        return false;
    go_off_road(number, fix, next);
    const Cost least = std::ranges::min_element(next, {}, &State::score)->score;
    if (least >= kInfinity) return false;
    std::erase_if(next, [&](const State& state) { return state.score > least + metres(kBeamWidth); });
    for (State& state : next) {
        state.alternatives = static_cast<std::size_t>(std::ranges::count_if(next, [&](const State& other) {
            return !other.is_off_road && other.snap.edge != state.snap.edge &&
                   other.score < state.score + metres(kRivalMargin);
        }));
    }
    last_layer_ = states_.size();
    last_fix_ = fix;
    states_.insert(states_.end(), next.begin(), next.end());
    return true;
}

// The state off the roads pays for the distance to the nearest one too. So noise alone never leads there.
void Trellis::go_off_road(std::size_t number, const Fix& fix, std::vector<State>& next) const {
    const State& nearest =
        next.empty() ? best_of_last()
                     : *std::ranges::min_element(next, {}, [](const State& state) { return state.snap.metres_away; });
    const Cost emission = next.empty() ? 0 : emission_penalty(fix, nearest.snap);
    State free{.fix = number,
               .snap = nearest.snap,
               .position = nearest.position,
               .is_off_road = true,
               .is_far_from_roads = next.empty()};
    free.snap.location = free.snap.input_location = fix.place();
    free.snap.metres_away = 0;
    const auto seconds = fix.time && last_fix_.time ? std::optional{*fix.time - *last_fix_.time} : std::nullopt;
    if (states_.empty()) free.score = emission + metres(kOffRoadPenalty);
    for (std::size_t i = last_layer_; i < states_.size(); ++i) {
        const State& from = states_[i];
        const auto offer = [&](State& state, Cost penalty) {
            const Cost score = from.score + off_road_effort(from.snap.location, state.snap.location, seconds) + penalty;
            if (score >= state.score) return;
            std::tie(state.score, state.previous) = std::pair{score, i};
            state.zone_exits.clear();
        };
        offer(free, emission + (from.is_off_road ? 0 : metres(kOffRoadPenalty)));
        if (!from.is_off_road) continue;
        for (State& state : next) offer(state, emission_penalty(fix, state.snap) + metres(kOffRoadPenalty));
    }
    next.push_back(std::move(free));
}

std::vector<Trellis::Origin> Trellis::origins() const {
    const Roads& roads = costing_.roads();
    std::vector<Origin> all;
    for (std::size_t i = last_layer_; i < states_.size(); ++i) {
        if (states_[i].is_off_road) continue;
        const VertexId vertex = states_[i].position.vertex;
        const Length at = states_[i].position.at;
        all.push_back({i, {roads.after_stop(vertex), at}, states_[i].score});
        const DirectedEdge back = roads.directed_edge_of[vertex].reversed();
        if (costing_.allows(back))
            all.push_back(
                {i, {roads.first_vertex[back], roads.length(back) - at}, states_[i].score + metres(kUTurnPenalty)});
    }
    return all;
}

Cost Trellis::range_to(const Fix& fix) const {
    constexpr double kMostForDetours = 2000;
    constexpr double kLeastForDetours = 300;
    constexpr double kTopMetresPerSecond = 60;
    const double by_time =
        fix.time ? kLeastForDetours + kTopMetresPerSecond * (*fix.time - *last_fix_.time) : kMostForDetours;
    return metres(std::min(by_time, kMostForDetours) + 3 * metres_between(last_fix_.place(), fix.place()));
}

void Trellis::stay_on_road(std::span<const Origin> origins, const Fix& fix, std::span<State> next) const {
    for (State& state : next) {
        const State candidate = state;
        for (const Origin& origin : origins) {
            if (origin.departure.vertex != candidate.position.vertex) continue;
            State offered = candidate;
            offered.zone_exits.clear();
            if (!is_ahead(origin.departure, candidate.position)) {
                // Noise can make a slow vehicle seem to roll back. It is kept where it was, but the distance is scored
                // as if driven, or standing still would be so cheap that a short trace shrank to a point.
                offered.position = origin.departure;
                offered.snap = states_[origin.state].snap;
                offered.snap.input_location = fix.waypoint.location;
                offered.snap.metres_away = metres_between(offered.snap.input_location, offered.snap.location);
            }
            if (!drive_along(costing_, origin.departure, offered.position) ||
                offered.snap.metres_away > std::max(fix.waypoint.radius, candidate.snap.metres_away))
                continue;
            offered.score = origin.score +
                            effort_.along(origin.departure.vertex,
                                          Length{std::abs((candidate.position.at - origin.departure.at).count)}) +
                            emission_penalty(fix, offered.snap);
            offered.departure = origin.departure;
            offered.previous = origin.state;
            if (offered.score < state.score) state = offered;
        }
    }
}

std::optional<Corridor> Trellis::corridor_to(std::span<const Origin> origins, const Fix& fix,
                                             std::span<const State> next) {
    if (!method_.hierarchy || metres_between(last_fix_.place(), fix.place()) < Corridor::kLeastLength)
        return std::nullopt;
    std::vector<Seed> sources;
    std::vector<Seed> targets;
    for (const Origin& origin : origins) {
        for_each_source(costing_, origin.departure,
                        [&](VertexId vertex, Cost, const Quantities&) { sources.push_back({vertex}); });
    }
    for (const State& state : next) targets.push_back({state.position.vertex});
    if (sources.empty() || targets.empty()) return std::nullopt;
    return Corridor{effort_, finder_, method_, {sources, targets}, {last_fix_.place(), fix.place()}};
}

void Trellis::search(std::span<const Origin> origins, const Fix& fix, std::span<State> next) {
    const Graph& graph = costing_.graph();
    const Roads& roads = costing_.roads();
    std::vector<std::pair<Seed, const Origin*>> terminals;
    const std::optional<Corridor> corridor = corridor_to(origins, fix, next);
    tree_.reset(graph.vertex_count());
    for (const Origin& origin : origins) {
        for_each_source(costing_, origin.departure, [&](VertexId vertex, Cost, const Quantities& used) {
            const Cost cost = effort_.along(origin.departure.vertex, used.length) +
                              (origin.departure.at == Length{}
                                   ? 0
                                   : effort_.turning({vertex, graph.cost_of_arc(origin.departure.vertex, vertex)}));
            terminals.push_back({{vertex, origin.score + cost}, &origin});
            tree_.relax(vertex, origin.score + cost, {});
        });
    }
    const auto trace_back = [&](State& state) {
        state.zone_exits.clear();
        VertexId vertex = state.position.vertex;
        for (VertexId parent = tree_.parent(vertex); parent.valid(); parent = tree_.parent(vertex = parent)) {
            if (parent != vertex && roads.after_stop(parent) == vertex)
                state.zone_exits.insert(state.zone_exits.begin(), parent);
        }
        const Origin& origin = *std::ranges::min(terminals, {}, [&](const auto& terminal) {
                                    return terminal.first.vertex == vertex ? terminal.first.cost : kInfinity;
                                }).second;
        std::tie(state.previous, state.departure) = std::pair{origin.state, origin.departure};
    };

    Cost limit = std::ranges::min(origins, {}, &Origin::score).score + 2 * range_to(fix);
    const auto note_score = [&](Cost score) { limit = std::min(limit, score + metres(kBeamWidth)); };
    for (const Origin& origin : origins) {
        for (const State& state : next) {
            if (!is_ahead(origin.departure, state.position) || !drive_along(costing_, origin.departure, state.position))
                continue;
            note_score(origin.score + effort_.along(state.position.vertex, state.position.at - origin.departure.at) +
                       emission_penalty(fix, state.snap));
        }
    }
    const auto settle = [&](VertexId vertex, Cost cost) {
        tree_.relax(roads.after_stop(vertex), cost + metres(kZonePenalty), vertex);
        for (State& state : next) {
            if (state.position.vertex != vertex || !drive_into(costing_, state.position)) continue;
            const Cost score = cost + effort_.along(vertex, state.position.at) + emission_penalty(fix, state.snap);
            if (score >= state.score) continue;
            state.score = score;
            trace_back(state);
            note_score(score);
        }
    };
    corridor ? grow<Direction::forward>(tree_, graph, *corridor, limit, settle)
             : grow<Direction::forward>(tree_, graph, effort_, limit, settle);
}

std::vector<Trellis::State> Trellis::take_best() {
    std::vector<State> best;
    if (states_.empty()) return best;
    for (State& state : std::span{states_}.subspan(last_layer_))
        state.score += state.is_off_road ? metres(kOffRoadPenalty) : 0;
    best.push_back(best_of_last());
    while (best.back().fix != states_.front().fix) best.push_back(states_[best.back().previous]);
    std::ranges::reverse(best);
    states_.clear();
    last_layer_ = 0;
    return best;
}

}  // namespace chemin
