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

HWY_INLINE void clear(Lanes* label, std::size_t width) {
    for (std::size_t first = 0; first < Lanes::kCount; first += hn::Lanes(Tag{})) {
        for (std::size_t i = 0; i < width; ++i) store(hn::Set(Tag{}, i == 0 ? kUnreached : 0), label[i], first);
    }
}

HWY_INLINE void copy(const Lanes* from, Lanes* to, std::size_t width) {
    for (std::size_t first = 0; first < Lanes::kCount; first += hn::Lanes(Tag{})) {
        for (std::size_t i = 0; i < width; ++i) store(load(from[i], first), to[i], first);
    }
}

HWY_INLINE auto mask_of(LaneSet lanes, std::size_t first) {
    const std::uint64_t bits = lanes >> first;
    return hn::LoadMaskBits(Tag{}, reinterpret_cast<const std::uint8_t*>(&bits));
}

LaneSet find_within(const Lanes& values, Weight limit) { return lanes_below(values, limit + 1); }

void improve_some(Lanes* to, const Lanes* from, std::span<const std::uint32_t> amounts, bool ends_with_conditions,
                  LaneSet lanes) {
    std::array<Lanes, std::tuple_size_v<LaneTable::Values>> chosen;
    copy(from, chosen.data(), amounts.size());
    for (std::size_t first = 0; first < Lanes::kCount; first += hn::Lanes(Tag{}))
        store(hn::IfThenElse(mask_of(lanes, first), load(*from, first), hn::Set(Tag{}, kUnreached)), chosen[0], first);
    relax(to, chosen.data(), amounts.size(), ends_with_conditions, [&](std::size_t i) { return amounts[i]; });
}

void find_sides(std::span<const Lanes> labels, std::size_t index_of_time, Weight limit, std::span<LaneSides> sides) {
    const std::size_t width = labels.size() / sides.size();
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const LaneSet reached = lanes_below(labels[i * width], kUnreached);
        const LaneSet early = reached & lanes_below(labels[i * width + index_of_time], limit + 1);
        sides[i] = {early, reached & ~early};
    }
}

HWY_INLINE void enter_with_width(LaneSearch& search, VertexId vertex, Lanes* entry, std::size_t width) {
    clear(entry, width);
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
    clear(exit, width);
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
            const auto mask = mask_of(within, first);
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
using timed::find_within, timed::improve_some, timed::find_sides, timed::enter, timed::relax_below;
}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(find_within);
HWY_EXPORT(improve_some);
HWY_EXPORT(find_sides);
HWY_EXPORT(enter);
HWY_EXPORT(relax_below);

LaneSet lanes_within(const Lanes& values, Weight limit) { return HWY_DYNAMIC_DISPATCH(find_within)(values, limit); }

void improve_lanes(Lanes* to, const Lanes* from, std::span<const std::uint32_t> amounts, bool ends_with_conditions,
                   LaneSet lanes) {
    HWY_DYNAMIC_DISPATCH(improve_some)(to, from, amounts, ends_with_conditions, lanes);
}

void sort_into_sides(std::span<const Lanes> labels, std::size_t index_of_time, Weight limit,
                     std::span<LaneSides> sides) {
    HWY_DYNAMIC_DISPATCH(find_sides)(labels, index_of_time, limit, sides);
}

void enter_lanes(LaneSearch& search, VertexId vertex, Lanes* entry) {
    HWY_DYNAMIC_DISPATCH(enter)(search, vertex, entry);
}

void relax_lanes(LaneSearch& search, Weight key) { HWY_DYNAMIC_DISPATCH(relax_below)(search, key); }

}  // namespace chemin
#endif
