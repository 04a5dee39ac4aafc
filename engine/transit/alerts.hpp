#pragma once

#include "chemin/journeys.hpp"
#include "routing/transit/itinerary.hpp"

namespace chemin {

/// Those of the messages that concern a ride, in a language if they have it.
std::vector<api::JourneyAlert> alerts_for(const transit::Timetable& timetable,
                                          std::span<const std::shared_ptr<const transit::Realtime>> messages,
                                          const transit::Ride& ride, std::string_view language);

}  // namespace chemin
