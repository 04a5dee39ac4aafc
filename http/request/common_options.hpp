#pragma once

#include "http/request/query.hpp"
#include "routing/search/method.hpp"
#include "routing/waypoint.hpp"

// The options that services and the command line share. All throw `Refusal`.
namespace chemin {

/// `metric`, the prices, `exclude`, `avoid` and the vehicle's size.
Wishes take_wishes(Query& query, const Limits& limits = {});

decltype(Wishes::tariff) take_prices(Options& options);
double take_inflate(Options& options);

/// `algorithm` and `inflate`.
Method take_method(Options& options, const Costing& costing);

/// The coordinates, with `radiuses`, `bearings`, `approaches`, `snapping` and `hints`.
std::vector<Waypoint> take_waypoints(Query& query, double default_radius = Waypoint::kDefaultRadius);

bool take_continue_straight(Options& options, const Vehicle& vehicle);

/// By the profile's name or one of OSRM's. Throws `Refusal` if there is none.
std::size_t find_network(const Map& map, std::string_view profile);

}  // namespace chemin
