#pragma once

#include <functional>

#include "chemin/travellers.hpp"
#include "engine/transaction.hpp"
#include "planning/assignment/problem.hpp"
#include "routing/live/traffic.hpp"
#include "support/progress.hpp"

namespace chemin {

class Transaction;
using api::AssignOptions;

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

/// With what a report and a picture need besides.
struct AssignmentResult : api::Assignment {
    double wanted_gap = 0;
    std::size_t iterations = 0;
    std::vector<std::vector<Coordinate>> lines{};  ///< On roads, of each link.
};

/// The flows at which no driver gains by another route. Both throw `Refusal`.
AssignmentResult assign_traffic(const ZoneProblem& problem, const AssignOptions& options, Progress& progress);
/// `trips[i]` vehicles an hour go from place 2i to 2i + 1.
AssignmentResult assign_traffic(const Transaction& map, std::span<const Coordinate> places, const Request& request,
                                std::span<const double> trips, const AssignOptions& options, Progress& progress);

}  // namespace chemin
