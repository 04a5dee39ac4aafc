#include "planning/agents/pibt.hpp"

#include <algorithm>

namespace chemin::agents {

Pibt::Pibt(const Problem& problem, Random& random)
    : problem_{problem}, random_{random}, standing_(problem.cell_count()), coming_(problem.cell_count()) {}

std::optional<Configuration> Pibt::step(const Configuration& from, std::span<const AgentId> order,
                                        std::span<const VertexId> forced) {
    from_ = from;
    to_.assign(from.size(), {});
    for (const AgentId agent : from.ids()) standing_[from[agent]] = agent;
    bool is_sound = true;
    for (std::size_t i = 0; i < forced.size() && is_sound; ++i) {
        is_sound = is_open(order[i], forced[i]);
        if (is_sound) claim(order[i], forced[i]);
    }
    for (std::size_t i = 0; i < order.size() && is_sound; ++i) {
        // Each agent has distances of its own, so each would miss the cache.
        const AgentId later = order[std::min(i + 16, order.size() - 1)];
        __builtin_prefetch(&problem_.distances(later).upper_bits[problem_.blocks()[from[later]].block]);
        is_sound = to_[order[i]].valid() || move(order[i]);
    }
    for (const AgentId agent : from.ids()) {
        standing_[from[agent]] = {};
        if (to_[agent].valid()) coming_[to_[agent]] = {};
    }
    return is_sound ? std::optional{to_} : std::nullopt;
}

bool Pibt::is_open(AgentId agent, VertexId cell) const {
    const AgentId other = standing_[cell];
    return !coming_[cell].valid() && !(other.valid() && to_[other] == from_[agent]);
}

void Pibt::claim(AgentId agent, VertexId cell) {
    to_[agent] = cell;
    coming_[cell] = agent;
}

bool Pibt::move(AgentId agent) {
    const VertexId here = from_[agent];
    if (here == problem_.tasks()[agent].goal && !coming_[here].valid()) {
        claim(agent, here);
        return true;
    }
    Moves moves = ranked_moves(agent);
    const AgentId partner = partner_to_pass(agent, *moves.begin());
    if (partner.valid()) std::ranges::reverse(moves);
    for (const VertexId cell : moves) {
        if (!is_open(agent, cell)) continue;
        claim(agent, cell);
        const AgentId other = standing_[cell];
        if (other.valid() && !to_[other].valid() && !move(other)) continue;
        if (partner.valid() && cell == *moves.begin() && !to_[partner].valid() && is_open(partner, here))
            claim(partner, here);
        return true;
    }
    claim(agent, here);
    return false;
}

Moves Pibt::ranked_moves(AgentId agent) {
    Moves moves = problem_.moves(from_[agent]);
    random_.shuffle(moves);
    // One who is pushed steps aside, rather than along the way of the one who pushes.
    const AgentId pusher = coming_[from_[agent]];
    const VertexId here = from_[agent];
    std::array<Step, 5> ranks{};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        VertexId* const cells = moves.begin();
        const bool hinders = pusher.valid() && problem_.leads_nearer(pusher, here, cells[i]);
        ranks[i] = 2 * problem_.distance_change(agent, here, cells[i]) + (hinders ? 1 : 0);
        for (std::size_t j = i; j > 0 && ranks[j] < ranks[j - 1]; --j) {
            std::swap(ranks[j], ranks[j - 1]);
            std::swap(cells[j], cells[j - 1]);
        }
    }
    return moves;
}

/// Pushing cannot change the order of two agents in a corridor. So one backs away to a junction, and pulls the other
/// after it (Okumura, 2023).
AgentId Pibt::partner_to_pass(AgentId agent, VertexId wanted) const {
    const VertexId here = from_[agent];
    if (wanted == here) return {};
    const auto if_possible = [&](AgentId other) { return leads_to_junction(wanted, here) ? other : AgentId{}; };
    const AgentId ahead = standing_[wanted];
    if (ahead.valid() && !to_[ahead].valid() && pushes_in_vain(agent, ahead, here, wanted)) return if_possible(ahead);
    for (const VertexId cell : problem_.moves(here).neighbours()) {
        const AgentId follower = standing_[cell];
        if (follower.valid() && cell != wanted && pushes_in_vain(follower, agent, here, wanted))
            return if_possible(follower);
    }
    return {};
}

/// Whether the agent in `cell` would find no place to step aside, and would then have to come back.
bool Pibt::pushes_in_vain(AgentId pusher, AgentId pushed, VertexId behind, VertexId cell) const {
    const auto advances = [&] { return problem_.leads_nearer(pusher, behind, cell); };
    while (advances()) {
        const Exits ways = exits(behind, cell);
        if (ways.count > 1) return false;
        if (ways.count == 0) break;
        behind = std::exchange(cell, ways.last);
    }
    return problem_.leads_nearer(pushed, cell, behind) && (advances() || problem_.tasks()[pusher].goal == behind);
}

bool Pibt::leads_to_junction(VertexId behind, VertexId cell) const {
    for (const VertexId origin = behind; cell != origin;) {
        const Exits ways = exits(behind, cell);
        if (ways.count != 1) return ways.count > 1;
        behind = std::exchange(cell, ways.last);
    }
    return false;
}

Pibt::Exits Pibt::exits(VertexId behind, VertexId cell) const {
    Exits ways;
    for (const VertexId next : problem_.moves(cell).neighbours()) {
        const AgentId other = standing_[next];
        const bool is_filled_niche =
            other.valid() && problem_.tasks()[other].goal == next && problem_.moves(next).neighbours().size() == 1;
        if (next != behind && !is_filled_niche) ways = {ways.count + 1, next};
    }
    return ways;
}

}  // namespace chemin::agents
