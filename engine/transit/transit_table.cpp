#include "engine/transit/transit_table.hpp"

#include "engine/transit/transit_row.hpp"

namespace chemin {

using transit::Doorstep;

TransitTable::TransitTable(Query& query) : transit_{query, Service::table} {
    constexpr std::size_t kMostPercentiles = 100;
    if (transit_.direction() != Direction::forward)
        throw Refusal{Code::invalid_options, "A table by public transport takes depart_at, not arrive_by"};
    if (wanted_values(query.request()).length)
        throw Refusal{Code::invalid_options,
                      "A table by public transport has durations, prices and parts, but no distances"};
    if (query.request().percentiles.size() > kMostPercentiles)
        throw Refusal{Code::too_big, "percentiles may have at most 100 elements"};
}

void TransitTable::set_destinations(WorkspacePool::Lease& lease, std::span<const Waypoint> waypoints,
                                    std::span<const std::size_t> chosen) {
    constexpr std::size_t kPlacesAtOnce = 64;
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    for (std::size_t i = 0; i < chosen.size(); ++i) order.emplace_back(hilbert_key(waypoints[chosen[i]].location), i);
    std::ranges::sort(order);
    for (const auto& [key, column] : order) columns_.push_back(column);

    TransitQuery::Workspace workspace{transit_, lease};
    for (const Streets* streets :
         {&transit_.at_end(Direction::backward), &transit_.at_end(Direction::forward), &transit_.walking()}) {
        if (std::ranges::any_of(direct_, [&](const Direct& known) { return &known.streets == streets; })) continue;
        Direct& direct = direct_.emplace_back(Direct{*streets});
        for (const std::size_t column : columns_)
            direct.doorsteps.push_back(streets->doorstep_if_any(lease.router().snapper(), waypoints[chosen[column]]));
        if (transit_.linked().stand_for(*streets))
            direct.index.emplace(workspace.streets, direct.doorsteps, Direction::forward,
                                 streets->limit_at_own_speed());
    }

    const std::vector<std::optional<Doorstep>>& doorsteps = direct_.front().doorsteps;
    std::vector<std::vector<transit::Walk>> last_walks(doorsteps.size());
    for (std::size_t next = 0; next < doorsteps.size();) {
        std::vector<std::size_t> places;
        std::vector<Doorstep> some;
        for (; next < doorsteps.size() && places.size() < kPlacesAtOnce; ++next) {
            if (!doorsteps[next]) continue;
            places.push_back(next);
            some.push_back(*doorsteps[next]);
        }
        std::vector<std::vector<transit::Walk>> found = transit_.stops_near(workspace, some, Direction::backward);
        for (std::size_t i = 0; i < places.size(); ++i) last_walks[places[i]] = std::move(found[i]);
    }
    destinations_.emplace(last_walks, transit_.timetable().stops.size());
}

void TransitTable::add_direct_legs(TransitQuery::Workspace& workspace, const Direct& direct,
                                   std::span<const Doorstep> starts, Legs& legs) const {
    const Streets& streets = direct.streets;
    std::vector<std::optional<Doorstep>> own(starts.begin(), starts.end());
    for (std::size_t i = 0; i < own.size() && &streets != &transit_.at_end(Direction::forward); ++i)
        own[i] = streets.doorstep_if_any(workspace.lease.router().snapper(), {starts[i].snap.input_location});
    BothWays<std::vector<const Doorstep*>> ends;
    BothWays<std::vector<std::uint32_t>> numbers;
    for (std::uint32_t row = 0; row < own.size(); ++row) {
        if (!own[row]) continue;
        if (direct.index) {
            for (const auto& [place, time] :
                 direct.index->near(workspace.streets, *own[row], streets.limit_at_own_speed()))
                legs[row].push_back({place, streets.as_travelled(time)});
            continue;
        }
        ends.forward.push_back(&*own[row]);
        numbers.forward.push_back(row);
    }
    for (std::uint32_t place = 0; place < direct.doorsteps.size() && !direct.index; ++place) {
        const std::optional<Doorstep>& end = direct.doorsteps[place];
        const auto is_near = [&, reach = streets.reach_in_metres()](const Doorstep* start) {
            return metres_between(start->snap.input_location, end->snap.input_location) <= reach;
        };
        if (!end || std::ranges::none_of(ends.forward, is_near)) continue;
        ends.backward.push_back(&*end);
        numbers.backward.push_back(place);
    }
    streets.find_legs(workspace.lease, ends,
                      [&](std::size_t from, std::size_t to, transit::Seconds time, double /*price*/) {
                          legs[numbers.forward[from]].push_back({numbers.backward[to], streets.as_travelled(time)});
                      });
}

void TransitTable::find_rows(WorkspacePool::Lease& lease, const TablePlaces& places, const Sink& sink) const {
    constexpr std::size_t kRowsAtOnce = 16;
    TransitQuery::Workspace workspace{transit_, lease};
    TransitRow row{transit_, workspace, *destinations_, columns_};
    for (std::size_t next = 0; next < places.sources.size();) {
        std::vector<Doorstep> starts;
        for (; next < places.sources.size() && starts.size() < kRowsAtOnce; ++next)
            starts.emplace_back(places.candidates[places.sources[next]]);
        const std::vector<std::vector<transit::Walk>> first_stops =
            transit_.stops_near(workspace, starts, Direction::forward);
        Legs legs(starts.size());
        for (const Direct& direct : direct_) add_direct_legs(workspace, direct, starts, legs);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            row.find(first_stops[i], legs[i]);
            sink(row.cells(), row.details());
        }
    }
}

}  // namespace chemin
