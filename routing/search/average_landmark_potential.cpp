#include "routing/search/average_landmark_potential.hpp"
#include "routing/weights/bound_mix.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/search/average_landmark_potential.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

Cost average_potential(std::span<const AverageLandmarkPotential::Term> terms, VertexId vertex) {
    const hn::CappedTag<std::int32_t, Landmarks::kLanes> tag;
    double sum = 0;
    for (const AverageLandmarkPotential::Term& term : terms) {
        auto ahead = hn::Zero(tag);
        auto behind = hn::Zero(tag);
        for (std::size_t lane = 0; lane < Landmarks::kLanes; lane += hn::Lanes(tag)) {
            const auto own = hn::Load(tag, &term.landmarks->rows[vertex].lanes[lane]);
            ahead = hn::Max(ahead, hn::Sub(own, hn::Load(tag, &term.goal.lanes[lane])));
            behind = hn::Max(behind, hn::Sub(hn::Load(tag, &term.start.lanes[lane]), own));
        }
        sum += term.factor * (hn::GetLane(hn::MaxOfLanes(tag, ahead)) - hn::GetLane(hn::MaxOfLanes(tag, behind)));
    }
    return static_cast<Cost>(sum / 2);
}

}  // namespace chemin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(average_potential);

void AverageLandmarkPotential::aim(const Method& method, Endpoints ends) {
    const Costing& costing = method.costing;
    terms_.clear();
    const auto has_landmarks = [&](Metric metric) { return method.landmarks_of(metric) != nullptr; };
    for (const auto [metric, factor, share] : metric_bounds(costing, has_landmarks)) {
        const LiveMetric& index = costing.network().metric(static_cast<Metric>(metric));
        const Landmarks& landmarks = *method.landmarks.at(metric);
        // A lower factor is as valid, and keeps every key far below infinity.
        Term& term = terms_.emplace_back(Term{&landmarks, std::min(factor * index.bound_share, 0x1p25), {}, {}});
        auto& start = term.start.lanes;
        auto& goal = term.goal.lanes;
        start.fill(Landmarks::kMaxDistance);
        for (const Seed& source : ends.sources)
            std::ranges::transform(start, landmarks.rows[source.vertex].lanes, start.begin(), std::ranges::min);
        for (const Seed& target : ends.targets)
            std::ranges::transform(goal, landmarks.rows[target.vertex].lanes, goal.begin(), std::ranges::max);
    }
}

Cost AverageLandmarkPotential::operator()(VertexId vertex) const {
    return HWY_DYNAMIC_DISPATCH(average_potential)(terms_, vertex);
}

}  // namespace chemin
#endif
