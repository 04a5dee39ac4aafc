#pragma once

#include <deque>

#include "engine/transit/transit_query.hpp"
#include "routing/table/table_finder.hpp"

namespace chemin {

/// The cells of a table with `transit=true`. Threads may share it. Every complaint is a `Refusal`.
class TransitTable {
public:
    /// Takes a row's cells, and for each the values of `details_of_table`.
    using Sink = std::function<void(std::span<Cell>, std::span<const double>)>;

    /// The query must outlive it.
    explicit TransitTable(Query& query);

    /// By which the sources are snapped.
    const Method& method() const { return transit_.at_end(Direction::forward).method(); }

    /// Call this once, before any rows.
    void set_destinations(WorkspacePool::Lease& lease, std::span<const Waypoint> waypoints,
                          std::span<const std::size_t> chosen);
    /// Hands `sink` a row for each of the sources of `places`.
    void find_rows(WorkspacePool::Lease& lease, const TablePlaces& places, const Sink& sink) const;

private:
    /// The destinations on streets along which one may go all the way. Nothing stands for a place without a road.
    struct Direct {
        const Streets& streets;
        std::vector<std::optional<transit::Doorstep>> doorsteps{};
        std::optional<transit::SnapIndex> index{};
    };

    using Legs = std::vector<std::vector<transit::SnapIndex::Found>>;

    /// For each start, the destinations that it reaches without a ride.
    void add_direct_legs(TransitQuery::Workspace& workspace, const Direct& direct,
                         std::span<const transit::Doorstep> starts, Legs& legs) const;

    TransitQuery transit_;
    /// The destinations are numbered along a Hilbert curve. This has the column of each.
    std::vector<std::size_t> columns_;
    std::deque<Direct> direct_;
    std::optional<transit::Destinations> destinations_;
};

}  // namespace chemin
