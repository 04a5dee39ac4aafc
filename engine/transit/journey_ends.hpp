#pragma once

#include "engine/transit/journey.hpp"
#include "engine/transit/transit_query.hpp"

namespace chemin {

/// Where a journey begins or ends: at a place on the streets, or at any of some platforms.
struct JourneyEnd {
    JourneyResult::Point point;
    std::optional<transit::Doorstep> doorstep{};
    std::vector<transit::StopId> platforms{};
};

JourneyResult::Point point_of(const transit::Timetable& timetable, transit::StopId id);

/// The stop or the station with an id, which may begin with its feed's name and a colon. Throws `Refusal`.
JourneyEnd end_at_stop(const transit::Timetable& timetable, std::string_view name);

}  // namespace chemin
