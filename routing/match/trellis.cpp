#include "routing/match/trellis.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {
namespace {

// Scores are negative log-likelihoods, scaled to metres of driving. So are these constants.
constexpr double kMetresPerNat = 8;  ///< This much more driving makes a transition e times less likely.
constexpr double kUTurnPenalty = 150;
constexpr double kBeamWidth = 400;   ///< A state this much worse than the best is dropped.
constexpr double kRivalMargin = 20;  ///< A state less than this much worse than another is its rival.
/// A transition may be this long, plus `kMaxDetour` times the straight line.
constexpr double kLeastRange = 2000;
constexpr double kMaxDetour = 3;

Cost metres(double count) { return Length::nearest(count).count; }

/// The score for the distance between a fix and its snap. The error is taken to be Gaussian near the fix and
/// exponential further out, since GPS errors have a long tail.
Cost emission_penalty(const Fix& fix, const Snap& snap) {
    constexpr double kKnee = 2;
    const double deviations = snap.metres_away / fix.accuracy;
    return metres(kMetresPerNat *
                  (deviations < kKnee ? deviations * deviations / 2 : kKnee * (deviations - kKnee / 2)));
}

}  // namespace

bool Trellis::extend(std::size_t number, const Fix& fix, std::span<const Snap> snaps) {
    assert(!snaps.empty() && fix.accuracy > 0);
    const Roads& roads = costing_.roads();
    std::vector<State> next;
    for (Snap snap : snaps) {
        snap.junction = {};  // The other roads there have snaps of their own.
        for (const Position position : states_.empty() ? departures(roads, snap) : arrivals(roads, snap)) {
            next.push_back({number, snap, position, {}, states_.empty() ? emission_penalty(fix, snap) : kInfinity});
        }
    }
    if (!states_.empty()) {
        const std::vector<Origin> from = origins();
        search(from, fix, next);
        stay_on_road(from, fix, next);
    }
    const Cost least = std::ranges::min(next, {}, &State::score).score;
    if (least == kInfinity) return false;
    std::erase_if(next, [&](const State& state) { return state.score > least + metres(kBeamWidth); });
    for (State& state : next) {
        state.alternatives = static_cast<std::size_t>(std::ranges::count_if(next, [&](const State& other) {
            return other.snap.edge != state.snap.edge && other.score < state.score + metres(kRivalMargin);
        }));
    }
    last_layer_ = states_.size();
    states_.insert(states_.end(), next.begin(), next.end());
    return true;
}

std::vector<Trellis::Origin> Trellis::origins() const {
    const Roads& roads = costing_.roads();
    std::vector<Origin> all;
    for (std::size_t i = last_layer_; i < states_.size(); ++i) {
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

void Trellis::stay_on_road(std::span<const Origin> origins, const Fix& fix, std::span<State> next) const {
    for (State& state : next) {
        const State candidate = state;
        for (const Origin& origin : origins) {
            if (origin.departure.vertex != candidate.position.vertex) continue;
            State offered = candidate;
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
            offered.score = origin.score + std::abs((candidate.position.at - origin.departure.at).count) +
                            emission_penalty(fix, offered.snap);
            offered.departure = origin.departure;
            offered.previous = origin.state;
            if (offered.score < state.score) state = offered;
        }
    }
}

void Trellis::search(std::span<const Origin> origins, const Fix& fix, std::span<State> next) {
    const Graph& graph = costing_.graph();
    std::vector<std::pair<Seed, const Origin*>> terminals;
    tree_.reset(graph.vertex_count());
    for (const Origin& origin : origins) {
        for_each_source(costing_, origin.departure, [&](VertexId vertex, Cost cost, const Quantities&) {
            terminals.push_back({{vertex, origin.score + cost}, &origin});
            tree_.relax(vertex, origin.score + cost, {});
        });
    }
    const auto origin_of = [&](VertexId vertex) {
        while (tree_.parent(vertex).valid()) vertex = tree_.parent(vertex);
        return std::ranges::min(terminals, {},
                                [&](const auto& terminal) {
                                    return terminal.first.vertex == vertex ? terminal.first.cost : kInfinity;
                                })
            .second;
    };

    const double beeline = metres_between(states_.back().snap.input_location, fix.waypoint.location);
    Cost limit = std::ranges::min(origins, {}, &Origin::score).score + metres(kLeastRange + kMaxDetour * beeline);
    const auto note_score = [&](Cost score) { limit = std::min(limit, score + metres(kBeamWidth)); };
    for (const Origin& origin : origins) {
        for (const State& state : next) {
            if (!is_ahead(origin.departure, state.position) || !drive_along(costing_, origin.departure, state.position))
                continue;
            note_score(origin.score + (state.position.at - origin.departure.at).count +
                       emission_penalty(fix, state.snap));
        }
    }
    grow<Direction::forward>(tree_, graph, costing_, limit, [&](VertexId vertex, Cost cost) {
        for (State& state : next) {
            if (state.position.vertex != vertex || !drive_into(costing_, state.position)) continue;
            const Cost score = cost + state.position.at.count + emission_penalty(fix, state.snap);
            if (score >= state.score) continue;
            const Origin& origin = *origin_of(vertex);
            std::tie(state.score, state.previous, state.departure) = std::tuple{score, origin.state, origin.departure};
            note_score(score);
        }
    });
}

std::vector<Trellis::State> Trellis::take_best() {
    std::vector<State> best;
    if (states_.empty()) return best;
    best.push_back(std::ranges::min(std::span{states_}.subspan(last_layer_), {}, &State::score));
    while (best.back().fix != states_.front().fix) best.push_back(states_[best.back().previous]);
    std::ranges::reverse(best);
    states_.clear();
    last_layer_ = 0;
    return best;
}

}  // namespace chemin
