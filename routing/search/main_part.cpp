#include "routing/search/main_part.hpp"

#include <tuple>
#include <utility>

namespace chemin {

// The core's table tells which of its ranks are joined to one of them. Any other rank is joined if a shortcut leads to
// one that is, so one sweep down the ranks finds them all.
MainPart::MainPart(const Hierarchy& hierarchy) : is_joined_(hierarchy.size()) {
    const IdRange<Rank> core{hierarchy.core_start().value, hierarchy.size()};
    if (core.empty()) return;
    const auto leads = [&](Rank from, Rank to) { return hierarchy.core_distance(from, to) < Hierarchy::kMaxDistance; };
    Rank centre;
    for (std::size_t most = 0; const Rank rank : core) {
        std::size_t count = 0;
        for (const Rank other : core) count += leads(rank, other) && leads(other, rank) ? 1 : 0;
        if (count > most) std::tie(centre, most) = std::pair{rank, count};
        if (2 * most > hierarchy.core_size) break;
    }

    IdVector<Rank, BothWays<bool>> by_rank(hierarchy.size());
    for (const Rank rank : core) by_rank[rank] = {leads(rank, centre), leads(centre, rank)};
    for (std::size_t i = hierarchy.core_start().value; i-- > 0;) {
        for (const Direction direction : kDirections) {
            by_rank[Rank{i}][direction] =
                std::ranges::any_of(hierarchy.upward_shortcuts(Rank{i}, direction), [&](const Shortcut& shortcut) {
                    return shortcut.weight < Hierarchy::kMaxDistance && by_rank[shortcut.upper][direction];
                });
        }
    }
    for (const Rank rank : by_rank.ids()) {
        is_joined_[hierarchy.vertex_of[rank]] = by_rank[rank];
        vertex_count_ += by_rank[rank].forward && by_rank[rank].backward ? 1 : 0;
    }
}

}  // namespace chemin
