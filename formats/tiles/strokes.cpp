#include "formats/tiles/strokes.hpp"

#include <algorithm>
#include <tuple>

#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// `2 * i` is the start of edge `i`, and `2 * i + 1` its end.
using EdgeEnd = Id<struct EdgeEndTag>;

EdgeEnd other_end(EdgeEnd end) { return EdgeEnd{end.value ^ 1U}; }

DirectedEdge leaving_from(std::span<const DirectedEdge> edges, EdgeEnd end) {
    return end.value % 2 == 0 ? edges[end.value / 2] : edges[end.value / 2].reversed();
}

/// For each end, the one that its stroke goes on with, if any.
IdVector<EdgeEnd, EdgeEnd> pair_ends(const Roads& roads, std::span<const DirectedEdge> edges, bool keeps_directions) {
    // Any sharper, and a stroke would double back where two carriageways meet.
    constexpr int kSharpestTurn = 100;
    std::vector<std::tuple<JunctionId, EdgeEnd, Bearing>> ends;
    ends.reserve(2 * edges.size());
    for (const EdgeEnd end : IdRange<EdgeEnd>{2 * edges.size()})
        ends.emplace_back(roads.start(leaving_from(edges, end)), end, roads.start_bearing(leaving_from(edges, end)));
    std::ranges::sort(ends);

    IdVector<EdgeEnd, EdgeEnd> partners(ends.size());
    std::vector<std::tuple<int, EdgeEnd, EdgeEnd>> turns;
    for (std::size_t first = 0, last = 0; first < ends.size(); first = last) {
        turns.clear();
        for (; last < ends.size() && get<JunctionId>(ends[last]) == get<JunctionId>(ends[first]); ++last) {
            WorkLimit::spend(1 + last - first);
            const auto& [junction, to, bearing] = ends[last];
            for (std::size_t i = first; i < last; ++i) {
                const EdgeEnd from = get<EdgeEnd>(ends[i]);
                const int angle = std::abs(turn_angle(opposite(get<Bearing>(ends[i])), bearing));
                if (angle <= kSharpestTurn && (!keeps_directions || from.value % 2 != to.value % 2))
                    turns.emplace_back(angle, from, to);
            }
        }
        std::ranges::sort(turns);
        for (const auto& [angle, from, to] : turns) {
            if (partners[from].valid() || partners[to].valid()) continue;
            partners[from] = to;
            partners[to] = from;
        }
    }
    return partners;
}

}  // namespace

std::vector<Stroke> join_strokes(const Roads& roads, std::span<const DirectedEdge> edges, bool keeps_directions) {
    const IdVector<EdgeEnd, EdgeEnd> partners = pair_ends(roads, edges, keeps_directions);
    std::vector<Stroke> strokes;
    std::vector<bool> is_drawn(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (is_drawn[i]) continue;
        // Back to where the stroke starts, or once round if it is a loop.
        EdgeEnd start{2 * i};
        while (partners[start].valid() && partners[start].value / 2 != i) start = other_end(partners[start]);
        Stroke& stroke = strokes.emplace_back();
        for (EdgeEnd at = start; at.valid() && !is_drawn[at.value / 2]; at = partners[other_end(at)]) {
            is_drawn[at.value / 2] = true;
            stroke.push_back(leaving_from(edges, at));
        }
    }
    return strokes;
}

}  // namespace chemin
