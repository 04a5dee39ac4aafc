#pragma once

#include "routing/transit/fare_calculator.hpp"
#include "routing/transit/journey_search.hpp"

namespace chemin::transit {

/// The journeys with known fares that no other beats in both price and time. `price_per_second` counts from the
/// question's time.
///
/// It is McRAPTOR (Delling, Pajor and Werneck, 2012). What a further ride costs depends on the ticket in hand, so only
/// labels with the same kind of ticket compete.
std::vector<Itinerary> find_cheapest(const JourneyQuestion& question, const Runs& runs, const ChangeRules& rules,
                                     Payer payer, double price_per_second);

}  // namespace chemin::transit
