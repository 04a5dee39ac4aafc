#pragma once

#include <array>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "engine/snapshot.hpp"
#include "routing/isochrone/raster.hpp"
#include "routing/route_weight.hpp"
#include "support/refusal.hpp"

namespace chemin {

/// What every result starts with. Routes and snaps name roads by their ids, so a result keeps the snapshot on which it
/// was found, whatever updates come after.
struct Result {
    std::shared_ptr<const Snapshot> snapshot;
    Costing costing;
};

/// The work that a search took.
struct SearchReport {
    Algorithm algorithm = Algorithm::dijkstra;
    std::size_t settled = 0;
    double microseconds = 0;
};

struct RouteResult : Result {
    std::vector<Route> routes{};  ///< The best, and then the alternatives.
    SearchReport search{};
};

struct NearestResult : Result {
    struct Found {
        Snap snap;
        std::array<OsmId, 2> nodes;  ///< Of its segment, in a direction in which that may be driven.
    };

    std::vector<Found> found{};  ///< The nearest first; at least one.
};

/// All of a table but its cells.
struct TableResult : Result {
    std::vector<Snap> sources{};
    std::vector<Snap> destinations{};
    std::vector<std::array<std::uint32_t, 2>> fallback_cells{};  ///< By row and column: those from `fallback_speed`.
};

struct TripResult : Result {
    Route route{};
    std::vector<std::size_t> visits{};  ///< For each coordinate, which of the route's snaps it is.
};

struct MatchResult : Result {
    struct Matching {
        Route route;
        double confidence = 0;
    };

    struct Tracepoint {
        Snap snap;
        std::size_t matching = 0;
        std::optional<std::size_t> waypoint{};  ///< Which of the matching's snaps it is, if a leg ends here.
        std::size_t alternatives = 0;           ///< How many other roads were about as likely.
    };

    std::vector<Matching> matchings{};
    std::vector<std::optional<Tracepoint>> tracepoints{};  ///< For each coordinate; nothing for one that fits no road.
};

struct IsochroneResult : Result {
    struct Area {
        double limit = 0;
        std::vector<Outline> outlines;  ///< In degrees.
    };

    std::vector<Snap> centres{};
    std::vector<Area> areas{};
};

struct CompareResult : Result {
    struct Run {
        WeighedTotals totals;
        SearchReport search;
        std::vector<EdgeId> search_space{};  ///< Sorted; empty unless it was asked for.
    };

    struct Missing {
        Algorithm algorithm;
        std::string_view reason;  ///< A sentence for the user of a map.
    };

    std::vector<Snap> snaps{};
    std::vector<Run> runs{};
    std::vector<Missing> missing{};
};

struct BatchResult : Result {
    struct Found : WeighedTotals {
        std::array<double, 2> offsets{};  ///< How many metres its two places lie from their roads.
    };

    std::vector<std::variant<Found, Refusal>> routes{};  ///< For each pair.
};

struct TileResult : Result {
    std::vector<EdgeId> edges{};              ///< Sorted.
    std::vector<FeaturePartId> background{};  ///< Sorted.
};

/// On a graph or a grid.
struct PathResult : Result {
    Cost cost = kInfinity;
    std::vector<VertexId> vertices{};  ///< Empty if there is no path.
    SearchReport search{};
};

}  // namespace chemin
