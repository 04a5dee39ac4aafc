#pragma once

#include "engine/fleet/request.hpp"
#include "planning/fleet/reasons.hpp"
#include "planning/fleet/schedule.hpp"

namespace chemin {

/// A plan in whole seconds and metres, whose sums are those of its parts.
struct FleetResult {
    struct Step {
        std::string_view type;  ///< `start`, `job`, `pickup`, `delivery`, `break` or `end`.
        std::optional<FleetLabel> label{};
        FleetLocation location{};
        std::optional<double> offset{};  ///< On a map, the metres to its road.
        std::int64_t arrival = 0;
        std::int64_t waiting_time = 0;
        std::int64_t setup = 0;
        std::int64_t service = 0;
        std::int64_t duration = 0;  ///< Of all travel so far.
        std::int64_t distance = 0;  ///< Likewise.
        fleet::Amount load{};
    };

    struct Totals {
        std::int64_t cost = 0;
        std::int64_t setup = 0;
        std::int64_t service = 0;
        std::int64_t duration = 0;
        std::int64_t waiting_time = 0;
        std::int64_t priority = 0;
        std::int64_t distance = 0;
        fleet::Amount delivery{};
        fleet::Amount pickup{};
        std::optional<double> price{};  ///< Of the travel, under `cheapest`.
    };

    struct Route : Totals {
        FleetLabel vehicle{};
        std::vector<Step> steps{};
        std::vector<api::Place> line{};  ///< If it was asked for.
    };

    struct Unassigned {
        std::string_view type;
        FleetLabel label;
        FleetLocation location;
        std::string_view reason;
        std::string_view detail;
    };

    std::vector<Route> routes{};  ///< Of the vehicles that have tasks.
    std::vector<Unassigned> unassigned{};
    Totals summary{};
    bool has_distances = false;
    std::int64_t parts_of_unit = 1;
    double loading_seconds = 0;
    double solving_seconds = 0;
    double routing_seconds = 0;
};

}  // namespace chemin
