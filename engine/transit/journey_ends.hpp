#pragma once

#include "chemin/results.hpp"
#include "engine/transit/transit_query.hpp"
#include "graph/timetable.hpp"

namespace chemin {

/// Where a journey begins or ends: at a place on the streets, or at any of some platforms.
struct JourneyEnd {
    api::JourneyStop point;
    std::optional<transit::Doorstep> doorstep{};
    std::vector<transit::StopId> platforms{};
};

api::JourneyStop point_of(const transit::Timetable& timetable, transit::StopId id);

/// The stop or the station with an id, which may begin with its feed's name and a colon. Throws `Refusal`.
JourneyEnd end_at_stop(const transit::Timetable& timetable, std::string_view name);

}  // namespace chemin
