#include "planning/fleet/mender.hpp"

#include "support/parallel.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// A tour that starts as late as it may has no second to spare. So by the clock it starts this much sooner: in the
/// first try, the second and the third. The second is for a day or a ride that may be no longer.
constexpr auto kHeadStarts = std::to_array<Duration>({{12'000}, {0}, {60'000}});

}  // namespace

Itinerary Mender::try_driving(Scheduler& scheduler, VehicleId id, std::span<const Stop> stops,
                              std::size_t failures) const {
    const Vehicle& vehicle = problem_.vehicles[id];
    Timing timing = scheduler.timing(id, stops);
    if (!problem_.tables[vehicle.table].hours.empty() && scheduler.rate_times(id, stops).waited > Duration{}) {
        const Duration earliest =
            std::max(vehicle.shift.open, timing.not_before.empty() ? Duration{} : timing.not_before[0]);
        timing.start =
            std::min(timing.start, std::max(earliest, timing.start - kHeadStarts[failures % kHeadStarts.size()]));
    }
    return follow(problem_, id, vehicle, stops, timing, driver_);
}

void Mender::learn(VehicleId id, const Itinerary& itinerary) {
    const Vehicle& vehicle = problem_.vehicles[id];
    for (const auto& [from, to, departure, leg] : itinerary.drives)
        correct(problem_.tables[vehicle.table], vehicle.use, {from, to}, departure, leg);
}

Itineraries Mender::drive(Plan plan) {
    dropped_.clear();
    Itineraries itineraries(plan.size());
    IdVector<VehicleId, std::size_t> failures(plan.size());
    std::vector<VehicleId> pending;
    for (const VehicleId id : plan.ids()) {
        if (!plan[id].empty()) pending.push_back(id);
    }
    while (!pending.empty()) {
        run_in_parallel(pending.size(), [&](auto next) {
            Scheduler scheduler{problem_};
            for (std::size_t i = next(); i < pending.size(); i = next())
                itineraries[pending[i]] = try_driving(scheduler, pending[i], plan[pending[i]], failures[pending[i]]);
        });
        std::erase_if(pending, [&](VehicleId id) {
            const Step* fault = itineraries[id].first_fault();
            if (fault != nullptr || scheduler_.rate(id, plan[id]).breach) learn(id, itineraries[id]);
            if (fault == nullptr) return true;
            const std::size_t size = plan[id].size();
            if (++failures[id] > kHeadStarts.size())
                drop_order(problem_, problem_.vehicles[id], plan[id], fault->visit, dropped_);
            scheduler_.trim(id, plan[id], dropped_);
            if (plan[id].size() < size) failures[id] = 0;
            itineraries[id] = {};
            return plan[id].empty();
        });
    }
    return itineraries;
}

void Mender::serve_again(Itineraries& itineraries, Search& search, const Model& model,
                         const std::function<bool()>& has_time) {
    constexpr std::size_t kLeastRounds = 3;
    constexpr std::size_t kMostRounds = 20;
    constexpr std::size_t kRuinsPerRound = 30;
    if (dropped_.empty()) return;
    Draft& draft = search.draft();
    draft.load(Solution::of(model, plan_of(itineraries)));
    for (std::size_t round = 0; round < kMostRounds && (round < kLeastRounds || has_time()); ++round) {
        for (const TaskId order : dropped_) {
            WorkLimit::spend(kRuinsPerRound);
            for (std::size_t ruins = 0; ruins < kRuinsPerRound * (round + 1) && draft.is_unserved(order); ++ruins) {
                const bool is_better = ruins == 0 ? search.try_to_serve(order) : search.make_room_for(order);
                is_better&& confirm(draft, itineraries) ? draft.commit() : draft.undo();
                if (is_better) break;
            }
        }
    }
}

/// If the changed tours keep all rules as they are driven, they become the itineraries.
bool Mender::confirm(Draft& draft, Itineraries& itineraries) {
    std::vector<std::pair<VehicleId, Itinerary>> changed;
    Stops stops;
    for (const Tour* tour : draft.touched()) {
        tour->list_stops(stops);
        if (stops == itineraries[tour->id()].stops) continue;
        auto& [id, itinerary] = changed.emplace_back(tour->id(), Itinerary{});
        for (std::size_t failures = 0; !stops.empty(); ++failures) {
            itinerary = try_driving(scheduler_, id, stops, failures);
            if (itinerary.first_fault() == nullptr) break;
            learn(id, itinerary);
            if (failures + 1 == kHeadStarts.size() || scheduler_.rate(id, stops).breach) return false;
        }
    }
    for (auto& [id, itinerary] : changed) itineraries[id] = std::move(itinerary);
    return true;
}

Plan plan_of(const Itineraries& itineraries) {
    Plan plan;
    for (const Itinerary& itinerary : itineraries) plan.push_back(itinerary.stops);
    return plan;
}

}  // namespace chemin::fleet
