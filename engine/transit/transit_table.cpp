#include "engine/transit/transit_table.hpp"

namespace chemin {

TransitTable::TransitTable(Query& query) : transit_{query} {
    if (transit_.direction() != Direction::forward)
        throw Refusal{Code::invalid_options, "A table by public transport takes depart_at, not arrive_by"};
    if (const WantedValues wanted = wanted_values(query.request()); wanted.length || wanted.price)
        throw Refusal{Code::invalid_options, "A table by public transport has only durations"};
}

void TransitTable::set_destinations(Router& router, std::span<const Waypoint> waypoints,
                                    std::span<const std::size_t> chosen) {
    const TransitQuery::Streets& walking = transit_.walking();
    std::vector<std::optional<transit::Doorstep>> doorsteps(chosen.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const Waypoint& waypoint = waypoints[chosen[i]];
        if (router.snapper().nearest(walking.costing, waypoint))
            doorsteps[i] = walking.doorstep(router.snapper(), waypoint);
    }
    destinations_.emplace(std::move(doorsteps), TransitQuery::Workspace{transit_, router}.rules);
}

void TransitTable::find_rows(Router& router, const TablePlaces& places, const RowSink& sink) const {
    TransitQuery::Workspace workspace{transit_, router};
    const std::shared_ptr<const transit::Runs> runs = transit_.runs_at(transit_.time(), Direction::forward);
    const std::vector<transit::Seconds> departures = transit_.departures(*runs);
    transit::Raptor raptor{*runs, workspace.rules};
    std::vector<Cell> cells;
    for (const std::size_t source : places.sources) {
        const transit::Doorstep start{places.candidates[source]};
        const std::optional<transit::Doorstep> on_foot =
            transit_.begins_on_foot() ? std::optional{start} : std::nullopt;
        cells.clear();
        for (const transit::Seconds time : destinations_->travel_times(
                 raptor, workspace.rules, departures, transit_.first_stops(workspace, start), on_foot)) {
            const Duration duration{Cost{time.count()} * Duration::kPerUnit};
            cells.push_back(time == transit::kNever ? Cell{} : Cell{duration.count, duration});
        }
        sink(cells);
    }
}

}  // namespace chemin
