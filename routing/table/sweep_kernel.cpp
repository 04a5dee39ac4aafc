#include "routing/table/sweep_kernel.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/table/sweep_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, Lanes::kCount>;

void push_up(const SweepPlan& plan, SweepLabels& labels) {
    const Tag tag;
    for (std::size_t step = plan.steps.size() - 1; step > 0; --step) {
        if (labels.reached[plan.steps[step].slot] == 0) continue;
        const Lanes* own = labels.at(plan.steps[step].slot);
        for (std::size_t arc = plan.steps[step - 1].arcs_end; arc < plan.steps[step].arcs_end; ++arc) {
            Lanes* upper = labels.reach(plan.arcs[arc].upper_slot);
            for (std::size_t lane = 0; lane < Lanes::kCount; lane += hn::Lanes(tag)) {
                const auto offered = hn::Add(hn::Load(tag, &own->of[lane]), hn::Set(tag, plan.arcs[arc].weight));
                const auto known = hn::Load(tag, &upper->of[lane]);
                hn::Store(hn::Min(offered, known), tag, &upper->of[lane]);
                for (std::size_t i = 1; i < labels.width; ++i) {
                    const auto used = hn::Add(hn::Load(tag, &own[i].of[lane]), hn::Set(tag, plan.amounts[i - 1][arc]));
                    std::uint32_t* kept = &upper[i].of[lane];
                    hn::Store(hn::IfThenElse(hn::Lt(offered, known), used, hn::Load(tag, kept)), tag, kept);
                }
            }
        }
    }
}

/// Finds the least costs anew for each quantity, which keeps both in registers. Quantity 0 is the cost alone.
HWY_INLINE void pull(const SweepPlan& plan, SweepLabels& labels, std::size_t step, std::size_t quantity,
                     std::size_t lane) {
    const Tag tag;
    const auto [slot, arcs_end] = plan.steps[step];
    Lanes* own = labels.at(slot);
    auto least = hn::Set(tag, Hierarchy::kBeyond);
    auto used = hn::Zero(tag);
    if (labels.reached[slot] != 0) {
        least = hn::Load(tag, &own->of[lane]);
        used = hn::Load(tag, &own[quantity].of[lane]);
    }
    for (std::size_t arc = plan.steps[step - 1].arcs_end; arc < arcs_end; ++arc) {
        const Lanes* upper = labels.at(plan.arcs[arc].upper_slot);
        const auto offered = hn::Add(hn::Load(tag, &upper->of[lane]), hn::Set(tag, plan.arcs[arc].weight));
        if (quantity > 0) {
            const auto amount = hn::Set(tag, plan.amounts[quantity - 1][arc]);
            used =
                hn::IfThenElse(hn::Lt(offered, least), hn::Add(hn::Load(tag, &upper[quantity].of[lane]), amount), used);
        }
        least = hn::Min(least, offered);
    }
    hn::Store(used, tag, &own[quantity].of[lane]);
    if (quantity + 1 == labels.width) hn::Store(least, tag, &own->of[lane]);
}

void pull_down(const SweepPlan& plan, SweepLabels& labels) {
    for (std::size_t step = 1; step < plan.steps.size(); ++step) {
        for (std::size_t lane = 0; lane < Lanes::kCount; lane += hn::Lanes(Tag{})) {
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
