#include "routing/search/landmark_potential.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/search/landmark_potential.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

Cost landmark_bound(const Landmarks& landmarks, double share, VertexId vertex, std::span<const Seed> targets) {
    const hn::CappedTag<std::int32_t, Landmarks::kLanes> tag;
    const auto& own = landmarks.rows[vertex].lanes;
    Cost least = kInfinity;
    for (const Seed& target : targets) {
        const auto& goal = landmarks.rows[target.vertex].lanes;
        auto widest = hn::Zero(tag);
        for (std::size_t lane = 0; lane < own.size(); lane += hn::Lanes(tag)) {
            widest = hn::Max(widest, hn::Sub(hn::Load(tag, &own[lane]), hn::Load(tag, &goal[lane])));
        }
        least = std::min(least, static_cast<Cost>(hn::GetLane(hn::MaxOfLanes(tag, widest)) * share) + target.cost);
    }
    return least;
}

}  // namespace chemin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(landmark_bound);

Cost LandmarkPotential::operator()(VertexId vertex) const {
    return HWY_DYNAMIC_DISPATCH(landmark_bound)(*landmarks_, share_, vertex, targets_);
}

}  // namespace chemin
#endif
