#include "planning/agents/space_time_search.hpp"

namespace chemin::agents {

SpaceTimeSearch::SpaceTimeSearch(const Problem& problem, const Reservations& reservations)
    : problem_{problem},
      blocks_{problem.blocks()},
      reservations_{reservations},
      reached_(1),
      shown_(blocks_.size()),
      candidates_(blocks_.size() + 1),
      is_candidate_(blocks_.size()) {}

bool SpaceTimeSearch::find(AgentId agent, Step latest, const Path& former, Random& random, Path& path) {
    const VertexId goal = problem_.tasks()[agent].goal;
    const Step earliest = std::max(reservations_.free_from(goal), problem_.steps_alone(agent));
    if (earliest > latest) return false;
    // The later the deadline, the wider the search. So it first tries one by which most agents arrive.
    const Step usual = earliest + static_cast<Step>(2 * usual_wait_) + 1;
    std::optional<Step> arrival;
    if (2 * (usual - problem_.steps_alone(agent)) < latest - problem_.steps_alone(agent))
        arrival = flood(agent, earliest, usual);
    if (!arrival) arrival = flood(agent, earliest, latest);
    if (!arrival) return false;
    usual_wait_ += (*arrival - earliest - usual_wait_) / 32;
    trace(goal, *arrival, former, random, path);
    return true;
}

std::optional<Step> SpaceTimeSearch::flood(AgentId agent, Step earliest, Step latest) {
    const auto [start, goal] = problem_.tasks()[agent];
    reached_[0] = {blocks_[start].block, blocks_[start].set()};
    layer_starts_.assign({0, 1});
    for (Step step = 0; !layer(step).empty(); ++step) {
        show(step);
        const bool has_arrived = step >= earliest && is_shown(goal);
        if (!has_arrived) advance(step, problem_.distances(agent).from_blocks, latest - step - 1);
        hide(step);
        if (has_arrived) return step;
    }
    return std::nullopt;
}

/// Lists are written without branches, which the processor could not predict: an entry counts only if the end moves on.
void SpaceTimeSearch::advance(Step step, const IdVector<BlockId, std::uint16_t>& distances, Step steps_left) {
    std::size_t count = 0;
    const auto consider = [&](BlockId block, bool is_touched) {
        const std::uint32_t is_new =
            std::uint32_t{is_touched} & std::uint32_t{distances[block] <= steps_left} & ~is_candidate_[block];
        candidates_[count] = block;
        count += is_new;
        is_candidate_[block] |= is_new;
    };
    for (const auto [block, cells] : layer(step)) {
        consider(block, true);
#pragma GCC unroll 4
        for (const Side side : kSides) consider(blocks_[block].beside[side], (cells & kBorders[side]) != 0);
    }

    std::size_t end = layer_starts_.back();
    if (reached_.size() < end + count) reached_.resize(2 * (end + count));
    for (const BlockId id : std::span{candidates_}.first(count)) {
        is_candidate_[id] = 0;
        const auto& [open, beside] = blocks_[id];
        const auto& [taken, left_by] = reservations_.at(id, step + 1);
        CellSet cells = shown_[id];
#pragma GCC unroll 4
        for (const Side from : kSides) {
            const Side towards = opposite(from);
            const CellSet within = shifted(shown_[id] & ~kBorders[towards], kShiftWithin[towards]);
            const CellSet across = shifted(shown_[beside[from]] & kBorders[towards], kShiftAcross[towards]);
            cells |= (within | across) & ~left_by[from];
        }
        cells &= open & ~taken;
        reached_[end] = {id, cells};
        end += cells != 0 ? 1 : 0;
    }
    layer_starts_.push_back(end);
}

void SpaceTimeSearch::trace(VertexId goal, Step arrival, const Path& former, Random& random, Path& path) {
    path.assign(arrival + 1, goal);
    // The former path leaves room for the others' former paths. A random one finds new ways.
    const bool keeps = random.chance(0.4);
    for (Step step = arrival - 1; step >= 0; --step) {
        const VertexId next = path[step + 1];
        show(step);
        Moves options;
        for (const VertexId cell : problem_.moves(next)) {
            if (is_shown(cell) && reservations_.allows(cell, next, step + 1)) options.add(cell);
        }
        hide(step);
        const VertexId usual = cell_at(former, step);
        path[step] = keeps && std::ranges::find(options, usual) != options.end() ? usual : random.pick(options);
    }
}

inline void SpaceTimeSearch::show(Step step) {
    for (const auto [block, cells] : layer(step)) shown_[block] = cells;
}

inline void SpaceTimeSearch::hide(Step step) {
    for (const Reached& reached : layer(step)) shown_[reached.block] = 0;
}

}  // namespace chemin::agents
