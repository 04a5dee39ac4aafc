#include "engine/transit/streets.hpp"

#include "engine/transit/transit_cache.hpp"
#include "routing/clock/conditions.hpp"
#include "routing/table/table_finder.hpp"
#include "support/sorted.hpp"

namespace chemin {

using transit::DoorId;
using transit::Doorstep;

Costing at_one_time(const Costing& timed, transit::Time time, bool shuts_gates) {
    if (!timed.varies()) return timed;
    const Interval moment{instant_of(time), instant_of(time) + kSecond};
    Period period = Period::during(timed.roads(), *timed.clock(), moment, Direction::forward);
    if (shuts_gates) {
        period.closure_dates = timed.roads().rows.widened(moment);
        period.shut_gates = gates_shut_during(timed.roads(), *timed.clock(), moment);
    }
    return timed.during(std::move(period));
}

Streets::Streets(const Transaction& transaction, const LiveProfile& profile, Costing costing, Habits habits,
                 bool is_bulk, Snapper& snapper)
    : profile_{profile},
      costing_{std::move(costing)},
      habits_{habits},
      choice_{profile, costing_, transaction.weight_cache()},
      method_{choice_.choose(Algorithm::automatic, 1, {is_bulk ? SIZE_MAX : 0})} {
    const Snapshot& snapshot = transaction.snapshot();
    const WeightsVersion version = profile.has_closures() ? profile.version({}) : WeightsVersion{};
    doors_ = snapshot.transit_cache->doors.get({profile.name(), version, habits.has_wheelchair}, [&] {
        const Costing plain{profile.network(), Weighting{}};
        return std::make_shared<const transit::Doors>(*snapshot.timetable, Method{plain, Algorithm::bidirectional},
                                                      snapper, habits.has_wheelchair);
    });
}

transit::Seconds Streets::as_travelled(transit::Seconds time) const {
    if (time >= transit::kNever) return transit::kNever;
    time = transit::at_pace(time, habits_.pace);
    return time <= habits_.limit ? time + habits_.parking : transit::kNever;
}

double Streets::reach_in_metres() const {
    // Slopes and short ferries are faster than the profile's top speed.
    constexpr double kMargin = 1.5;
    return kMargin * top_speed_on(costing_.roads()) / 3.6 * habits_.limit.count() / habits_.pace;
}

double Streets::price_of(const Quantities& used) const {
    const Price price = costing_.tariff().price(used);
    return price.total() - price.time;
}

std::optional<Route> Streets::route(Router& router, const Doorstep& from, const Doorstep& to,
                                    transit::Time departure) const {
    return router.join(method_, std::array{from.snap, to.snap}, false, instant_of(departure));
}

transit::Seconds Streets::time_of(Duration on_streets, const Doorstep& from, const Doorstep& to) {
    if (from.snap.input_location == to.snap.input_location) return {};
    const std::int64_t count = (on_streets + from.approach + to.approach).count;
    return transit::Seconds{
        std::min<std::int64_t>((count + Duration::kPerUnit - 1) / Duration::kPerUnit, transit::kNever.count())};
}

void Streets::find_legs(WorkspacePool::Lease& lease, const BothWays<std::vector<const Doorstep*>>& ends,
                        const LegSink& sink) const {
    if (ends.forward.empty() || ends.backward.empty()) return;
    std::vector<SnapCandidates> candidates;
    TablePlaces places;
    for (const Direction side : kDirections) {
        for (const Doorstep* doorstep : ends[side]) {
            (side == Direction::forward ? places.sources : places.targets).push_back(candidates.size());
            candidates.push_back({doorstep->snap, doorstep->snap});
        }
    }
    places.candidates = candidates;
    const WantedValues wanted{.duration = true, .price = costing_.metric() == Metric::cheapest};
    // Asking for the hierarchy makes a large request build it, and a small one count towards it.
    if (method_.periods != nullptr) method_.periods->hierarchy(fixed_->weighting().period.value());
    std::size_t row = 0;
    const RowSink take_row = [&](std::span<const Cell> cells) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const Cell& cell = cells[column];
            if (!cell.has_route()) continue;
            const transit::Seconds taken = time_of(cell.duration, *ends.forward[row], *ends.backward[column]);
            const double price =
                wanted.price ? cell.price - costing_.tariff().price({.duration = cell.duration}).total() : 0;
            if (as_travelled(taken) != transit::kNever) sink(row, column, taken, price);
        }
        ++row;
    };
    find_table(costing_.varies() ? method_during(method_, fixed_.value()) : method_, lease.router(), lease.rphast(),
               places, wanted, take_row);
}

std::vector<std::vector<transit::Walk>> Streets::find_stops(WorkspacePool::Lease& lease,
                                                            std::span<const Doorstep> places,
                                                            Direction direction) const {
    BothWays<std::vector<const Doorstep*>> ends;
    std::vector<DoorId> near;
    for (const Doorstep& place : places) {
        ends[direction].push_back(&place);
        std::ranges::copy_if(doors_->within(place.snap.input_location, reach_in_metres()), std::back_inserter(near),
                             [&](DoorId door) { return doors_->doorsteps()[door].has_value(); });
    }
    sort_unique(near);
    for (const DoorId door : near) ends[opposite(direction)].push_back(&*doors_->doorsteps()[door]);
    std::vector<std::vector<transit::Walk>> walks(places.size());
    find_legs(lease, ends, [&](std::size_t from, std::size_t to, transit::Seconds taken, double price) {
        const bool is_forward = direction == Direction::forward;
        doors_->go_in({.time = taken,
                       .door = near[is_forward ? to : from],
                       .is_on_streets = true,
                       .price = static_cast<float>(price)},
                      direction, transit::kNever, walks[is_forward ? from : to]);
    });
    for (std::vector<transit::Walk>& own : walks) transit::keep_quickest(own);
    return walks;
}

}  // namespace chemin
