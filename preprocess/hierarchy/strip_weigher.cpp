#include "preprocess/hierarchy/strip_weigher.hpp"

#include <cstring>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "preprocess/hierarchy/strip_weigher.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, Strip::kLanes>;
using Vec = hn::Vec<Tag>;

/// Spreads consecutive items over a set of lanes. Where a vector has fewer lanes than a strip, this is for the part
/// from `first_lane` on.
class Spread {
public:
    HWY_INLINE Spread(Strip::LaneSet lanes, std::size_t first_lane)
        : skipped_{first_lane == 0 ? 0U : kLanesBefore[lanes][first_lane]},
          own_{static_cast<Strip::LaneSet>(lanes >> first_lane)} {}

    HWY_INLINE hn::Mask<Tag> lanes() const { return hn::LoadMaskBits(Tag{}, std::array<std::uint8_t, 8>{own_}.data()); }
    /// For each lane, the index of its item.
    HWY_INLINE Vec indexes(std::uint32_t first) const { return hn::Add(before(), hn::Set(Tag{}, first + skipped_)); }

    /// Of items that have two words. It reads as many as a vector has lanes, and so may read some that another thread
    /// is writing. No lane of the set gets those.
    __attribute__((no_sanitize("thread"))) HWY_INLINE void load(const auto* items, Vec& first, Vec& second) const {
        hn::LoadInterleaved2(Tag{}, reinterpret_cast<const std::uint32_t*>(items + skipped_), first, second);
        first = hn::TableLookupLanes(first, hn::IndicesFromVec(Tag{}, before()));
        second = hn::TableLookupLanes(second, hn::IndicesFromVec(Tag{}, before()));
    }

private:
    HWY_INLINE Vec before() const {
        return hn::PromoteTo(Tag{}, hn::LoadU(hn::Rebind<std::uint8_t, Tag>{}, kLanesBefore[own_].data()));
    }

    std::uint32_t skipped_;
    Strip::LaneSet own_;
};

/// Where the shortcuts of one strip go. Each must have room for all lanes.
struct StripOutput {
    const Rank* upper_ends;
    Shortcut* shortcuts;
    Halves* halves;
};

__attribute__((no_sanitize("thread"))) HWY_INLINE void weigh_strip(Strip strip, const StripWeigher::WeighedArc* arcs,
                                                                   const Strip::Triangles* groups, const Shortcut* all,
                                                                   StripOutput output) {
    const Tag tag;
    const Vec none = hn::Set(tag, ShortcutId::kNone);
    const Vec farthest = hn::Set(tag, Hierarchy::kMaxDistance);
    for (std::size_t lane = 0; lane < Strip::kLanes; lane += hn::Lanes(tag)) {
        Vec shared = none;
        Vec onward;  // For an arc, its head.
        Vec least;
        const Spread of_arcs{strip.arcs, lane};
        of_arcs.load(arcs, onward, least);
        onward = hn::IfThenElseZero(of_arcs.lanes(), onward);
        least = hn::IfThenElse(of_arcs.lanes(), least, farthest);
        for (const Strip::Triangles group : std::span{groups, strip.group_count}) {
            const Spread spread{group.lanes(), lane};
            Vec uppers;
            Vec weights;
            spread.load(all + group.onward(), uppers, weights);
            const Vec sums = hn::Add(weights, hn::Set(tag, all[group.shared.value].weight));
            const Vec offered = hn::IfThenElse(spread.lanes(), sums, farthest);
            const auto is_better = hn::Lt(offered, least);
            // The next group waits for `least` alone, and a minimum is ready sooner than a comparison and a blend.
            least = hn::Min(least, offered);
            shared = hn::IfThenElse(is_better, hn::Set(tag, group.shared.value), shared);
            onward = hn::IfThenElse(is_better, spread.indexes(group.onward()), onward);
        }
        const auto swaps =
            hn::And(hn::Ne(shared, none), hn::FirstN(tag, strip.direction == Direction::backward ? hn::Lanes(tag) : 0));
        hn::StoreInterleaved2(hn::LoadU(tag, &output.upper_ends[lane].value), least, tag,
                              reinterpret_cast<std::uint32_t*>(output.shortcuts + lane));
        hn::StoreInterleaved2(hn::IfThenElse(swaps, onward, shared), hn::IfThenElse(swaps, shared, onward), tag,
                              reinterpret_cast<std::uint32_t*>(output.halves + lane));
    }
}

/// A strip writes all its lanes, and the next overwrites those that were not its own. The last ones take a detour.
__attribute__((no_sanitize("thread"))) void weigh_strips(const StripRange& range, const StripWeigher::WeighedArc* arcs,
                                                         const Rank* upper_ends, Shortcut* shortcuts, Halves* halves) {
    std::array<Rank, Strip::kLanes> last_upper_ends;
    std::array<Shortcut, Strip::kLanes> last_shortcuts;
    std::array<Halves, Strip::kLanes> last_halves;
    const Strip::Triangles* groups = range.triangles.data();
    const std::size_t last = range.last_shortcut;
    std::size_t id = range.first_shortcut;
    for (const Strip strip : range.strips) {
        if (id + Strip::kLanes <= last) {
            weigh_strip(strip, arcs, groups, shortcuts, {upper_ends + id, shortcuts + id, halves});
        } else {
            std::copy_n(upper_ends + id, strip.size, last_upper_ends.begin());
            weigh_strip(strip, arcs, groups, shortcuts,
                        {last_upper_ends.data(), last_shortcuts.data(), last_halves.data()});
            std::copy_n(last_shortcuts.begin(), strip.size, shortcuts + id);
            std::copy_n(last_halves.begin(), strip.size, halves);
        }
        arcs += kLanesBefore[strip.arcs].back();
        groups += strip.group_count;
        id += strip.size;
        halves += strip.size;
    }
}

}  // namespace chemin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(weigh_strips);

void StripWeigher::weigh(const StripRange& range, const Rank* upper_ends, Shortcut* shortcuts, Halves* halves) {
    if (arcs_.size() < range.arcs.size() + Strip::kLanes) arcs_.resize(range.arcs.size() + Strip::kLanes);
    // Vertices are not numbered by rank, so their weights miss the cache. In a loop of their own, the misses overlap.
    std::ranges::transform(range.arcs, arcs_.begin(), [&](const Link& arc) -> WeighedArc {
        const Cost weight = weights_.passing(arc.tail) + weights_.turning({arc.head, arc.cost});
        return {arc.head, static_cast<Weight>(std::min<Cost>(weight, Hierarchy::kMaxDistance))};
    });
    HWY_DYNAMIC_DISPATCH(weigh_strips)(range, arcs_.data(), upper_ends, shortcuts, halves);
}

}  // namespace chemin
#endif
