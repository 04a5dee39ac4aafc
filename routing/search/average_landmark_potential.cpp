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
    const hn::CappedTag<std::uint16_t, Landmarks::kLanes> tag;
    double sum = 0;
    for (const AverageLandmarkPotential::Term& term : terms) {
        auto ahead = hn::Zero(tag);
        auto behind = hn::Zero(tag);
        for (std::size_t lane = 0; lane < Landmarks::kLanes; lane += hn::Lanes(tag)) {
            const auto own = hn::Load(tag, &term.landmarks->rows[vertex].lanes[lane]);
            ahead = hn::Max(ahead, hn::SaturatedSub(own, hn::Load(tag, &term.goal.lanes[lane])));
            behind = hn::Max(behind, hn::SaturatedSub(hn::Load(tag, &term.start.lanes[lane]), own));
        }
        sum += term.cost_per_quantum *
               (hn::GetLane(hn::MaxOfLanes(tag, ahead)) - hn::GetLane(hn::MaxOfLanes(tag, behind)));
    }
    return static_cast<Cost>(sum / 2);
}

}  // namespace chemin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(average_potential);

void AverageLandmarkPotential::aim(const Costing& costing, Endpoints ends) {
    terms_.clear();
    slack_ = 2;
    const auto has_landmarks = [&](Metric metric) { return costing.network().has_landmarks(metric); };
    for (const auto [metric, factor, share] : metric_bounds(costing, has_landmarks)) {
        const LiveMetric& index = costing.network().metric(static_cast<Metric>(metric));
        const Landmarks& landmarks = costing.network().landmarks(static_cast<Metric>(metric));
        // A lower factor is as valid, and keeps every key far below infinity.
        const double cost_per_quantum =
            std::min(factor * index.bound_share * static_cast<double>(landmarks.quantum), 0x1p40);
        Term& term = terms_.emplace_back(Term{&landmarks, cost_per_quantum, {}, {}});
        auto& start = term.start.lanes;
        auto& goal = term.goal.lanes;
        start.fill(Landmarks::kMaxDistance);
        for (const Seed& source : ends.sources)
            std::ranges::transform(start, landmarks.rows[source.vertex].lanes, start.begin(), std::ranges::min);
        for (const Seed& target : ends.targets)
            std::ranges::transform(goal, landmarks.rows[target.vertex].lanes, goal.begin(), std::ranges::max);
        slack_ += static_cast<Cost>(cost_per_quantum) + 1;
    }
}

Cost AverageLandmarkPotential::operator()(VertexId vertex) const {
    return HWY_DYNAMIC_DISPATCH(average_potential)(terms_, vertex);
}

}  // namespace chemin
#endif
