#include "routing/transit/berths.hpp"

#include "support/sorted.hpp"

namespace chemin::transit {

Berths::Berths(const Timetable& timetable) : ranges_(timetable.stops.size()) {
    std::vector<std::pair<std::uint64_t, StopId>> order;
    for (const StopId stop : timetable.stops.ids())
        order.emplace_back(hilbert_key(timetable.stops[stop].location), stop);
    std::ranges::sort(order);
    for (const auto& [key, stop] : order) {
        std::vector<Vehicles> all{{}};
        if (timetable.details) {
            for (const auto* rules : {&timetable.details->transfers_from, &timetable.details->transfers_to})
                std::ranges::transform((*rules)[stop], std::back_inserter(all), &SpecificTransfer::here);
        }
        sort_unique(all);
        ranges_[stop] = {berths_.size(), berths_.size() + all.size()};
        for (const Vehicles vehicles : all) berths_.push_back({stop, vehicles});
    }
}

BerthId Berths::find(StopId stop, Vehicles trip) const {
    const auto [first, end] = ranges_[stop];
    const std::span<const Berth> specific{berths_.data() + first, end - first - 1};
    for (const Vehicles wanted : {trip, Vehicles{trip.line}}) {
        const auto found = std::ranges::lower_bound(specific, wanted, {}, &Berth::vehicles);
        if (found != specific.end() && found->vehicles == wanted) return BerthId{&*found - berths_.data()};
    }
    return BerthId{end - 1};
}

}  // namespace chemin::transit
