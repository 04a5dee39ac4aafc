#pragma once

#include "engine/transit/transit_query.hpp"
#include "routing/table/table_finder.hpp"
#include "routing/transit/travel_times.hpp"

namespace chemin {

/// The durations of a table with `transit=true`. Threads may share it. Every complaint is a `Refusal`.
class TransitTable {
public:
    /// The query must outlive it.
    explicit TransitTable(Query& query);

    /// By which the sources are snapped.
    const Method& method() const { return transit_.first_leg().method; }

    /// Call this once, before any rows.
    void set_destinations(Router& router, std::span<const Waypoint> waypoints, std::span<const std::size_t> chosen);
    /// Hands `sink` a row for each of the sources of `places`.
    void find_rows(Router& router, const TablePlaces& places, const RowSink& sink) const;

private:
    TransitQuery transit_;
    std::optional<transit::Destinations> destinations_;
};

}  // namespace chemin
