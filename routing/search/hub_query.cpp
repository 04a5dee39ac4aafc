#include "routing/search/hub_query.hpp"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/search/hub_query.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE Weight least_sum(const Weight* to_hubs, const Weight* from_hubs, std::size_t count) {
    const hn::CappedTag<Weight, HubLabels::kLine> tag;
    auto least = hn::Set(tag, Hierarchy::kMaxDistance);
    for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
        const auto sums = hn::Add(hn::LoadU(tag, to_hubs + i), hn::LoadU(tag, from_hubs + i));
        least = hn::IfThenElse(hn::FirstN(tag, std::min(count - i, hn::Lanes(tag))), hn::Min(least, sums), least);
    }
    return hn::GetLane(hn::MinOfLanes(tag, least));
}

Cost least_over_hubs(const HubLabels& labels, Endpoints ends) {
    Cost best = Hierarchy::kMaxDistance;
    for (const Seed& source : ends.sources) {
        const HubLabels::Header& from = labels.headers[source.vertex];
        const Weight* to_hubs = labels.label(from, Direction::forward);
        for (const Seed& target : ends.targets) {
            const HubLabels::Header& to = labels.headers[target.vertex];
            const Weight* from_hubs = labels.label(to, Direction::backward);
            // Their first lines are on their way while the shared hubs are counted.
            __builtin_prefetch(to_hubs);
            __builtin_prefetch(from_hubs);
            best =
                std::min(best, source.cost + least_sum(to_hubs, from_hubs, labels.shared_hubs(from, to)) + target.cost);
        }
    }
    return best < Hierarchy::kMaxDistance ? best : kInfinity;
}

}  // namespace chemin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(least_over_hubs);

Cost hub_distance(const HubLabels& labels, Endpoints ends) {
    return HWY_DYNAMIC_DISPATCH(least_over_hubs)(labels, ends);
}

}  // namespace chemin
#endif
