#include "routing/table/lane_kernel.hpp"

#include "routing/table/lane_search.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/table/lane_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE::timed {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, Lanes::kCount>;
constexpr Weight kUnreached = Hierarchy::kMaxDistance;

HWY_INLINE hn::Vec<Tag> load(const Lanes& lanes, std::size_t first) { return hn::Load(Tag{}, &lanes.of[first]); }
HWY_INLINE void store(hn::Vec<Tag> values, Lanes& lanes, std::size_t first) {
    hn::Store(values, Tag{}, &lanes.of[first]);
}
HWY_INLINE hn::Vec<Tag> plus(const Lanes& lanes, std::size_t first, std::uint32_t amount) {
    return hn::Min(hn::Add(load(lanes, first), hn::Set(Tag{}, amount)), hn::Set(Tag{}, kUnreached));
}

HWY_INLINE LaneSet lanes_below(const Lanes& lanes, Weight limit) {
    LaneSet below = 0;
    for (std::size_t first = 0; first < Lanes::kCount; first += hn::Lanes(Tag{})) {
        std::uint64_t bits = 0;
        hn::StoreMaskBits(Tag{}, hn::Lt(load(lanes, first), hn::Set(Tag{}, limit)),
                          reinterpret_cast<std::uint8_t*>(&bits));
        below |= static_cast<LaneSet>(bits << first);
    }
    return below;
}

/// In the lanes where `from` and an arc cost less than `to`, they become that. `amount(i)` is the arc's value `i`.
HWY_INLINE void relax(Lanes* to, const Lanes* from, std::size_t width, bool ends_with_conditions, auto amount) {
    const Tag tag;
    const auto weight = hn::Set(tag, amount(0));
    for (std::size_t first = 0; first < Lanes::kCount; first += hn::Lanes(tag)) {
        const auto offered = hn::Add(load(*from, first), weight);
        const auto known = load(*to, first);
        store(hn::Min(offered, known), *to, first);
        for (std::size_t i = 1; i < width; ++i) {
            const auto value = ends_with_conditions && i + 1 == width
                                   ? hn::Or(load(from[i], first), hn::Set(tag, amount(i)))
                                   : plus(from[i], first, amount(i));
            store(hn::IfThenElse(hn::Lt(offered, known), value, load(to[i], first)), to[i], first);
        }
    }
}

HWY_INLINE void relax_shortcut(const LaneDistances& distances, Lanes* to, const Lanes* from, std::size_t width,
                               Weight weight, std::size_t id) {
    relax(to, from, width, distances.ends_with_conditions, [&](std::size_t i) {
        return i == 0 ? weight : distances.columns[i - 1] != nullptr ? distances.columns[i - 1][id] : 0;
    });
}

void climb_up(LaneDistances& distances) {
    const Hierarchy& hierarchy = *distances.hierarchy;
    LaneMemory& labels = distances.labels;
    const std::size_t width = labels.width();
    for (std::size_t word = 0; word < distances.seeded.size(); ++word) {
        for (std::uint64_t& bits = distances.seeded[word]; bits != 0; bits &= bits - 1) {
            const Rank rank{64 * word + std::countr_zero(bits)};
            const Lanes* own = labels.at(labels.slot_of(rank.value));
            const std::size_t list = Hierarchy::list_of(rank, distances.direction);
            std::size_t id = hierarchy.shortcuts.first[list];
            for (const std::size_t ahead : {32, 64}) hierarchy.shortcuts.items.prefetch(id + ahead);
            for (const auto [upper, weight] :
                 hierarchy.shortcuts.items.slice(id, hierarchy.shortcuts.first[list + 1])) {
                distances.seeded[upper.value / 64] |= std::uint64_t{1} << upper.value % 64;
                relax_shortcut(distances, labels.at(labels.touch(upper.value)), own, width, weight, id++);
            }
        }
    }
    distances.sides.assign(labels.size(), {});
}

std::uint32_t descend(LaneDistances& distances, Rank rank) {
    const Hierarchy& hierarchy = *distances.hierarchy;
    LaneMemory& labels = distances.labels;
    const std::size_t width = labels.width();
    const std::uint32_t slot = labels.touch(rank.value);
    if (slot == distances.sides.size()) distances.sides.emplace_back();
    Lanes* own = labels.at(slot);
    const std::size_t list = Hierarchy::list_of(rank, opposite(distances.direction));
    std::size_t id = hierarchy.shortcuts.first[list];
    const auto shortcuts = hierarchy.shortcuts.items.slice(id, hierarchy.shortcuts.first[list + 1]);
    // Cells are read from the top down, and the lists of a rank's subtree lie just before its own.
    for (const std::size_t back : {32, 64}) hierarchy.shortcuts.items.prefetch(id - std::min(id, back));
    for (const auto [upper, weight] : shortcuts) {
        const std::uint32_t above = labels.slot_of(upper.value);
        if (above == LaneMemory::kNoSlot || !distances.sides[above].is_known) descend(distances, upper);
    }
    const auto pull = [&](std::size_t own_width) HWY_ATTR {
        for (const auto [upper, weight] : shortcuts)
            relax_shortcut(distances, own, labels.at(labels.slot_of(upper.value)), own_width, weight, id++);
    };
    width == 1 ? pull(1) : pull(width);
    const LaneSet early = lanes_below(*own, distances.limit + 1);
    distances.sides[slot] = {early, lanes_below(*own, kUnreached) & ~early, true};
    return slot;
}

HWY_INLINE void enter_with_width(LaneSearch& search, VertexId vertex, Lanes* entry, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) entry[i].of.fill(i == 0 ? kUnreached : 0);
    if (search.enter_irregular(vertex, entry)) return;
    const std::size_t time = search.table().index_of_time();
    for (const Arc arc : search.graph().in[vertex]) {
        const std::uint32_t slot = search.exits().slot_of(arc.other.value);
        if (slot == LaneMemory::kNoSlot) continue;
        const auto cost = static_cast<Weight>(search.costing().turning(arc));
        relax(entry, search.exits().at(slot), width, false, [&](std::size_t i) {
            return i == 0 ? cost : i == time ? arc.cost : 0;
        });
    }
}

void enter(LaneSearch& search, VertexId vertex, Lanes* entry) {
    enter_with_width(search, vertex, entry, search.table().width());
}

/// From the start of a vertex to its end. Only the lanes that are on it as a phase ends are driven one by one.
HWY_INLINE void pass(LaneSearch& search, VertexId vertex, const Lanes* entry, Lanes* exit, std::size_t width) {
    const Tag tag;
    LaneTable& table = search.table();
    const Lanes& times = entry[table.index_of_time()];
    for (std::size_t i = 0; i < width; ++i) exit[i].of.fill(i == 0 ? kUnreached : 0);
    for (LaneSet rest = lanes_below(*entry, kUnreached); rest != 0;) {
        const std::size_t phase = table.phase_at(times.of[std::countr_zero(rest)]);
        const std::uint32_t* amounts = search.passing(vertex, phase);
        const Weight end = table.end_of(phase);
        const LaneSet in_phase =
            rest & ~lanes_below(times, table.start_of(phase)) & (lanes_below(times, end) | (rest & -rest));
        const bool may_fit = amounts != nullptr && amounts[table.index_of_time()] <= end;
        const LaneSet within = may_fit ? in_phase & lanes_below(times, end - amounts[table.index_of_time()] + 1) : 0;
        for (std::size_t first = 0; first < Lanes::kCount && within != 0 && amounts[0] < kUnreached;
             first += hn::Lanes(tag)) {
            const std::uint64_t bits = within >> first;
            const auto mask = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
            for (std::size_t i = 0; i < width; ++i)
                store(hn::IfThenElse(mask, plus(entry[i], first, amounts[i]), load(exit[i], first)), exit[i], first);
        }
        if (in_phase != within) search.pass_one_by_one(vertex, entry, in_phase & ~within, exit);
        rest &= ~in_phase;
    }
}

/// Stores a label if it differs, and then returns the least cost that it has or had.
HWY_INLINE std::optional<Weight> replace(Lanes* label, const Lanes* by, std::size_t width) {
    const Tag tag;
    auto difference = hn::Zero(tag);
    auto least = hn::Set(tag, kUnreached);
    for (std::size_t first = 0; first < Lanes::kCount; first += hn::Lanes(tag)) {
        least = hn::Min(least, hn::Min(load(*label, first), load(*by, first)));
        for (std::size_t i = 0; i < width; ++i) {
            difference = hn::Or(difference, hn::Xor(load(label[i], first), load(by[i], first)));
            store(load(by[i], first), label[i], first);
        }
    }
    if (hn::AllTrue(tag, hn::Eq(difference, hn::Zero(tag)))) return std::nullopt;
    return hn::GetLane(hn::MinOfLanes(tag, least));
}

HWY_INLINE void relax_with_width(LaneSearch& search, Weight key, std::size_t width) {
    std::array<Lanes, std::tuple_size_v<LaneTable::Values>> entry;
    std::array<Lanes, std::tuple_size_v<LaneTable::Values>> exit;
    for (VertexId vertex; (vertex = search.pop_below(key)).valid();) {
        enter_with_width(search, vertex, entry.data(), width);
        pass(search, vertex, entry.data(), exit.data(), width);
        LaneMemory& exits = search.exits();
        if (const std::optional<Weight> least = replace(exits.at(exits.touch(vertex.value)), exit.data(), width)) {
            for (const Arc arc : search.graph().out[vertex]) search.push(arc.other, *least);
        }
    }
}

void relax_below(LaneSearch& search, Weight key) {
    const std::size_t width = search.table().width();
    // The usual width gets loops of its own, which the compiler unrolls.
    width == 2 ? relax_with_width(search, key, 2) : relax_with_width(search, key, width);
}

}  // namespace chemin::HWY_NAMESPACE::timed

namespace chemin::HWY_NAMESPACE {
using timed::climb_up, timed::descend, timed::enter, timed::relax_below;
}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(climb_up);
HWY_EXPORT(descend);
HWY_EXPORT(enter);
HWY_EXPORT(relax_below);

void climb(LaneDistances& distances) { HWY_DYNAMIC_DISPATCH(climb_up)(distances); }

std::uint32_t descend_to(LaneDistances& distances, Rank rank) { return HWY_DYNAMIC_DISPATCH(descend)(distances, rank); }

void enter_lanes(LaneSearch& search, VertexId vertex, Lanes* entry) {
    HWY_DYNAMIC_DISPATCH(enter)(search, vertex, entry);
}

void relax_lanes(LaneSearch& search, Weight key) { HWY_DYNAMIC_DISPATCH(relax_below)(search, key); }

}  // namespace chemin
#endif
