#pragma once

#include "chemin/journeys.hpp"
#include "routing/transit/fare_calculator.hpp"
#include "routing/transit/line_runs.hpp"

// From the words of a request to the ids of a timetable, and back. A name may begin with its feed's and a colon. Every
// complaint is a `Refusal`.
namespace chemin {

api::JourneyStop point_of(const transit::Timetable& timetable, transit::StopId id);

/// The stop or the station with an id, and then the station's platforms.
std::vector<transit::StopId> stops_named(const transit::Timetable& timetable, std::string_view name);

/// By the options `modes`, `exclude_lines`, `exclude_stops`, `headways` and `carry_bike`.
transit::Selection selection_of(const transit::Timetable& timetable, const api::Request& request, bool has_wheelchair);

/// It refers to the request.
transit::Payer payer_of(const transit::Timetable& timetable, const api::Request& request);

}  // namespace chemin
