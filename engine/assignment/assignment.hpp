#pragma once

#include <functional>

#include "engine/request.hpp"
#include "planning/assignment/problem.hpp"
#include "routing/live/traffic.hpp"
#include "support/progress.hpp"

namespace chemin {

class Engine;

struct AssignmentOptions {
    std::optional<double> gap{};  ///< By default 1e-6 on a planner's network, and 1e-4 on roads.
    /// What a unit of length and of toll add to a link's cost, on a planner's network.
    double distance_factor = 0;
    double toll_factor = 0;
    std::size_t threads = 1;
    /// Once this holds, the flows so far are the result.
    std::function<bool()> is_interrupted = [] { return false; };
};

inline constexpr std::size_t kMostAssignedLinks = 5'000'000;
inline constexpr std::size_t kMostZonePairs = 20'000'000;
inline constexpr std::size_t kMostRoadPairs = 1'000'000;

/// A planner's network and its trips. Nodes have the numbers of the user's files.
struct ZoneProblem {
    struct Link {
        std::int64_t from = 0;
        std::int64_t to = 0;
        assignment::CostFunction time;
        double length = 0;
        double toll = 0;
    };
    struct Trips {
        std::int64_t from = 0;  ///< Each is a node of some link.
        std::int64_t to = 0;
        double count = 0;
    };

    std::vector<Link> links;
    std::int64_t first_through_node = 0;  ///< Trips may only begin and end at those below it.
    std::vector<Trips> trips;
};

struct AssignmentResult {
    struct Link {
        std::int64_t from = 0;  ///< On roads, OSM nodes.
        std::int64_t to = 0;
        double flow = 0;
        double cost = 0;       ///< On roads, in seconds.
        double free_cost = 0;  ///< Without any flow.
        double capacity = 0;
    };

    std::vector<Link> links;
    double gap = 0;
    double wanted_gap = 0;
    double total_cost = 0;
    std::size_t iterations = 0;
    std::vector<std::size_t> unserved;  ///< The indexes of the trips that have no path, and are left out.

    // Only on roads.
    std::vector<std::vector<Coordinate>> lines{};  ///< Of each link.
    std::vector<SegmentSpeed> speeds{};            ///< Of the roads that carry any flow.
};

/// The flows at which no driver gains by another route. Both throw `Refusal`.
AssignmentResult assign_traffic(const ZoneProblem& problem, const AssignmentOptions& options, Progress& progress);
/// `trips[i]` vehicles an hour go from the request's coordinate 2i to 2i + 1.
AssignmentResult assign_traffic(const Engine& engine, const Request& request, std::span<const double> trips,
                                const AssignmentOptions& options, Progress& progress);

}  // namespace chemin
