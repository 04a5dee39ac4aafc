#pragma once

#include <unordered_map>

#include "graph/timetable.hpp"
#include "routing/search/path_finder.hpp"
#include "routing/snapping/waypoint.hpp"

namespace chemin::transit {

/// Where a stop or a place meets the streets.
struct Doorstep {
    /// Takes the candidate that is joined to the most streets.
    explicit Doorstep(const SnapCandidates& candidates)
        : snap{candidates.back()}, approach{Duration::nearest(snap.metres_away / kMetresPerSecondOffStreets)} {}

    Snap snap;
    Duration approach;  ///< Between the place and that.
};

/// What searches along the streets need. The method's cost must be the duration.
/// One thread at a time may use it.
struct StreetSearch {
    const Method& method;
    PathFinder& finder;
    std::vector<Cost> least{};  ///< For each doorstep of an index. All are infinite between two queries.
};

/// Finds which of many doorsteps lie within some time of another, with buckets (Knopp, Sanders, Schultes, Schulz and
/// Wagner, 2007): each doorstep leaves its distance at the ranks above it, and a query climbs and collects those.
/// Without a hierarchy, the buckets are at the doorsteps, and a query is Dijkstra's search.
class SnapIndex {
public:
    struct Found {
        std::uint32_t index;
        Seconds time;  ///< Rounded up.
    };

    /// Forward, queries lead to `doorsteps`, which must outlive the index. All must use the weights and the hierarchy
    /// of `search`.
    SnapIndex(StreetSearch& search, std::span<const std::optional<Doorstep>> doorsteps, Direction direction,
              Seconds radius);

    /// In any order. `limit` must not exceed the radius.
    std::vector<Found> near(StreetSearch& search, const Doorstep& centre, Seconds limit) const;

private:
    struct Entry {
        std::uint32_t index;
        Weight cost;
    };

    std::span<const std::optional<Doorstep>> doorsteps_;
    Direction direction_;
    std::unordered_map<std::uint32_t, std::vector<Entry>> buckets_;  ///< By rank or vertex; the cheapest first.
    std::unordered_multimap<std::uint32_t, std::uint32_t> by_edge_;
};

}  // namespace chemin::transit
