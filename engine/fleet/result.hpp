#pragma once

#include "engine/fleet/request.hpp"

namespace chemin {

/// The day of a problem that goes by the clock.
struct FleetDate {
    std::string day;              ///< Such as `2026-03-04`.
    std::int64_t midnight = 0;    ///< In seconds since 1970.
    bool has_timestamps = false;  ///< Otherwise the problem's times count from that midnight.

    std::int64_t timestamp(std::int64_t time) const { return has_timestamps ? time : midnight + time; }
    std::int64_t time_of_day(std::int64_t time) const { return timestamp(time) - midnight; }
};

/// A plan in whole seconds and metres, whose sums are those of its parts.
struct FleetResult {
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
        std::optional<double> price{};             ///< Of the travel, under `cheapest`.
        std::vector<FleetViolation> violations{};  ///< Each cause once, with the sum of its durations.
    };

    struct Route : Totals {
        FleetLabel vehicle{};
        std::vector<FleetStep> steps{};
        std::vector<api::Place> line{};  ///< If it was asked for.
    };

    struct Unassigned {
        FleetStep::Type type;
        FleetLabel label;
        FleetLocation location;
        std::string_view reason;
        std::string_view detail;
        std::optional<FleetLabel> holder{};  ///< The vehicle that has its goods on board.
    };

    std::vector<Route> routes{};  ///< Of the vehicles that have tasks.
    std::vector<Unassigned> unassigned{};
    Totals summary{};
    double objective = 0;
    std::optional<FleetDate> date{};
    bool has_distances = false;
    std::int64_t parts_of_unit = 1;
    std::vector<std::string> columns{};  ///< The names of the labels' `cells`.
    std::vector<std::string> unread_columns{};
    double loading_seconds = 0;
    double solving_seconds = 0;
    double routing_seconds = 0;

    double in_units(std::int64_t parts) const {
        return static_cast<double>(parts) / static_cast<double>(parts_of_unit);
    }
};

}  // namespace chemin
