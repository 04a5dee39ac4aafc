#include "routing/table/rphast_kernel.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/table/rphast_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, Lanes::kCount / 2>;

/// Caps a sum at `Hierarchy::kMaxDistance`. Two capped values add up without wrapping, so it is enough to cap what is
/// stored.
HWY_INLINE hn::Vec<Tag> saturated(hn::Vec<Tag> sum) { return hn::Min(sum, hn::Set(Tag{}, Hierarchy::kMaxDistance)); }

HWY_INLINE hn::Vec<Tag> combined(hn::Vec<Tag> used, hn::Vec<Tag> amount, bool are_bits) {
    return are_bits ? hn::Or(used, amount) : hn::Add(used, amount);
}

/// Relaxes the upward arcs of one step, for the cost and one carried quantity; quantity 0 is the cost alone. Vector
/// stores may alias anything, so all that the loop reads is copied to locals first.
HWY_INLINE void push(const SweepPlan& plan, SweepLabels& labels, std::size_t step, std::size_t quantity) {
    const Tag tag;
    const std::size_t width = labels.width;
    const std::size_t first = plan.steps[step - 1].arcs_end;
    const std::span<const SweepPlan::Arc> arcs = plan.arcs_of(step);
    const std::uint32_t* amounts = quantity == 0 ? nullptr : plan.amounts[quantity - 1].data() + first;
    const bool are_bits = plan.ends_with_bits && quantity + 1 == width;
    Lanes* const all = labels.at(0);
    const Lanes* own = labels.at(plan.steps[step].slot);
    for (std::size_t arc = 0; arc < arcs.size(); ++arc) {
        Lanes* upper = all + arcs[arc].upper_slot * width;
        const auto weight = hn::Set(tag, arcs[arc].weight);
        const auto amount = hn::Set(tag, quantity == 0 ? 0 : amounts[arc]);
        for (std::size_t lane = 0; lane < Lanes::kCount; lane += hn::Lanes(tag)) {
            const auto offered = hn::Add(hn::Load(tag, &own->of[lane]), weight);
            const auto least = hn::Min(offered, hn::Load(tag, &upper->of[lane]));
            hn::Store(least, tag, &upper->of[lane]);
            if (quantity == 0) continue;
            std::uint32_t* kept = &upper[quantity].of[lane];
            hn::Store(hn::IfThenElse(hn::Eq(offered, least),
                                     saturated(combined(hn::Load(tag, &own[quantity].of[lane]), amount, are_bits)),
                                     hn::Load(tag, kept)),
                      tag, kept);
        }
    }
}

void push_up(const SweepPlan& plan, SweepLabels& labels) {
    for (std::size_t step = plan.steps.size() - 1; step > 0; --step) {
        if (labels.reached[plan.steps[step].slot] == 0) continue;
        for (const SweepPlan::Arc arc : plan.arcs_of(step)) labels.reach(arc.upper_slot);
        if (labels.width == 1) push(plan, labels, step, 0);
        for (std::size_t quantity = 1; quantity < labels.width; ++quantity) push(plan, labels, step, quantity);
    }
}

/// Relaxes the arcs down into one step, for the cost and one carried quantity; quantity 0 is the cost alone. Computing
/// the costs again for each quantity keeps both in registers. Two vectors of lanes, from `left` on, are done together,
/// so that each arc is read once for both.
HWY_INLINE void pull(const SweepPlan& plan, SweepLabels& labels, std::size_t step, std::size_t quantity,
                     std::size_t left) {
    const Tag tag;
    const std::size_t right = left + hn::Lanes(tag);
    const auto [slot, arcs_end] = plan.steps[step];
    Lanes* own = labels.at(slot);
    const bool are_bits = plan.ends_with_bits && quantity + 1 == labels.width;
    const bool is_reached = labels.reached[slot] != 0;
    auto least_left = is_reached ? hn::Load(tag, &own->of[left]) : hn::Set(tag, Hierarchy::kMaxDistance);
    auto least_right = is_reached ? hn::Load(tag, &own->of[right]) : least_left;
    auto used_left = is_reached ? hn::Load(tag, &own[quantity].of[left]) : hn::Zero(tag);
    auto used_right = is_reached ? hn::Load(tag, &own[quantity].of[right]) : used_left;
    for (std::size_t arc = plan.steps[step - 1].arcs_end; arc < arcs_end; ++arc) {
        const Lanes* upper = labels.at(plan.arcs[arc].upper_slot);
        const auto relax = [&](auto& least, auto& used, std::size_t lane) HWY_ATTR {
            const auto offered = hn::Add(hn::Load(tag, &upper->of[lane]), hn::Set(tag, plan.arcs[arc].weight));
            least = hn::Min(least, offered);
            if (quantity == 0) return;
            const auto amount = combined(hn::Load(tag, &upper[quantity].of[lane]),
                                         hn::Set(tag, plan.amounts[quantity - 1][arc]), are_bits);
            used = hn::IfThenElse(hn::Eq(offered, least), amount, used);
        };
        relax(least_left, used_left, left);
        relax(least_right, used_right, right);
    }
    hn::Store(saturated(used_left), tag, &own[quantity].of[left]);
    hn::Store(saturated(used_right), tag, &own[quantity].of[right]);
    if (quantity + 1 < labels.width) return;
    hn::Store(least_left, tag, &own->of[left]);
    hn::Store(least_right, tag, &own->of[right]);
}

void pull_down(const SweepPlan& plan, SweepLabels& labels) {
    for (std::size_t step = 1; step < plan.steps.size(); ++step) {
        for (std::size_t lane = 0; lane < Lanes::kCount; lane += 2 * hn::Lanes(Tag{})) {
            if (labels.width == 1) pull(plan, labels, step, 0, lane);
            for (std::size_t quantity = 1; quantity < labels.width; ++quantity)
                pull(plan, labels, step, quantity, lane);
        }
    }
}

}  // namespace chemin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(push_up);
HWY_EXPORT(pull_down);

void sweep_up(const SweepPlan& plan, SweepLabels& labels) { HWY_DYNAMIC_DISPATCH(push_up)(plan, labels); }
void sweep_down(const SweepPlan& plan, SweepLabels& labels) { HWY_DYNAMIC_DISPATCH(pull_down)(plan, labels); }

}  // namespace chemin
#endif
