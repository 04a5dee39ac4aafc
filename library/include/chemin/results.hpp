#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chemin/request.hpp"

#pragma GCC visibility push(default)

// What a program gets. Each field means what the member of its name does in a reply over HTTP. Include
// <chemin/chemin.hpp>.
namespace chemin::api {

struct Totals {
    double distance = 0;  ///< In metres.
    double duration = 0;  ///< In seconds.
    double price = 0;     ///< In the profile's currency.
};

struct Route {
    Totals totals;
    std::vector<Totals> legs;
    std::vector<Place> line;
};

/// A row for each source, with nothing where there is no route.
using Table = std::vector<std::vector<std::optional<Totals>>>;

/// Where a place lies on the roads.
struct SnappedPlace {
    Place location{};
    std::string name{};
    double distance = 0;  ///< From the place that was asked for, in metres.
};

struct NearbyRoad : SnappedPlace {
    std::array<std::int64_t, 2> nodes{};
};

struct NamedPlace {
    std::string name{};
    std::string kind{};
    std::string town{};  ///< Empty if none is near.
    Place location{};
};

struct RouteStep {
    struct Maneuver {
        std::string type{};
        std::string modifier{};  ///< Empty if there is none.
        int exit = 0;            ///< Of a roundabout, from 1.
        Place location{};
        int bearing_before = 0;
        int bearing_after = 0;
        std::string instruction{};  ///< Empty without `Request::language`.
    };

    struct Lane {
        std::vector<std::string> indications{};
        bool valid = false;
    };

    struct Intersection {
        Place location{};
        std::vector<int> bearings{};
        std::vector<bool> entry{};
        std::optional<std::size_t> in{};
        std::optional<std::size_t> out{};
        std::vector<std::string> classes{};
        std::vector<Lane> lanes{};
    };

    Totals totals{};
    double weight = 0;
    std::vector<Place> line{};
    std::string name{};
    std::string ref{};
    std::string pronunciation{};
    std::string destinations{};
    std::string exits{};
    std::string rotary_name{};
    std::string rotary_pronunciation{};
    std::string mode{};
    std::string driving_side{};
    Maneuver maneuver{};
    std::vector<Intersection> intersections{};
};

struct RouteLeg {
    /// The lists that `Request::annotations` names. Each has a value for each segment, and `nodes` one more.
    struct Annotation {
        std::vector<std::int64_t> nodes{};
        std::vector<double> distance{};
        std::vector<double> duration{};
        std::vector<double> weight{};
        std::vector<double> speed{};
        std::vector<int> datasources{};  ///< 1 where traffic gives the speed.
        std::vector<double> price{};
        std::vector<std::optional<double>> elevation{};  ///< Of each node, in metres, where it is known.
    };

    Totals totals{};
    double weight = 0;
    std::string summary{};
    std::vector<RouteStep> steps{};
    Annotation annotation{};
    std::vector<Place> line{};  ///< Only with the overview `by_legs`.
    std::string departure{};    ///< In ISO 8601. Empty unless the request has a time.
    std::string arrival{};
};

struct DetailedRoute {
    struct Price {
        double fuel = 0;
        double toll = 0;
        double ferry = 0;
        double time = 0;
        std::string currency{};
    };

    Totals totals{};
    double weight = 0;  ///< What the metric minimises.
    std::string weight_name{};
    Price price{};
    std::vector<Place> line{};
    std::vector<RouteLeg> legs{};
    std::string departure{};  ///< In ISO 8601. Empty unless the request has a time.
    std::string arrival{};
    std::optional<double> ascent{};  ///< In metres, if the map has heights.
    std::optional<double> descent{};
};

/// The work that a search took.
struct SearchWork {
    std::string algorithm{};
    std::size_t settled = 0;
    double microseconds = 0;
};

struct Routes {
    std::vector<DetailedRoute> routes{};  ///< The best, and then the alternatives.
    std::vector<SnappedPlace> waypoints{};
    SearchWork search{};
};

struct Matrix {
    Table cells{};
    std::vector<SnappedPlace> sources{};
    std::vector<SnappedPlace> destinations{};
    std::vector<std::array<std::size_t, 2>> fallback_speed_cells{};
};

struct Trip {
    struct Stop : SnappedPlace {
        std::size_t waypoint_index = 0;  ///< When it is visited.
    };

    DetailedRoute route{};
    std::vector<Stop> waypoints{};  ///< In the order of the request.
};

struct Match {
    struct Matching : DetailedRoute {
        double confidence = 0;
    };

    struct Tracepoint : SnappedPlace {
        std::size_t matchings_index = 0;
        std::optional<std::size_t> waypoint_index{};
        std::size_t alternatives_count = 0;
    };

    std::vector<Matching> matchings{};
    std::vector<std::optional<Tracepoint>> tracepoints{};
};

struct Isochrone {
    double limit = 0;
    std::vector<Area> areas{};  ///< Each ring repeats its first place.
};

struct AlgorithmRun {
    Totals totals{};
    double weight = 0;
    SearchWork search{};
    std::vector<std::vector<Place>> search_space{};  ///< The line of every road that it settled.
};

struct ProfileInfo {
    std::string name{};
    std::string currency{};
    Prices prices{};  ///< All of those in force.
    Place south_west{};
    Place north_east{};
    std::size_t edges = 0;
    std::size_t junctions = 0;
    std::size_t traffic_segments = 0;
    std::string data_version{};  ///< Empty if the map has none.
};

/// A stop, or a place that was asked for, which has no id. Times are in ISO 8601.
struct JourneyStop {
    std::string id{};
    std::string name{};
    std::string platform{};
    Place location{};
    std::string arrival{};  ///< These two are only set among a leg's `stops`.
    std::string departure{};
};

struct JourneyLeg {
    std::string mode{};
    JourneyStop from{};
    JourneyStop to{};
    std::string departure{};
    std::string arrival{};
    double duration = 0;
    double distance = 0;
    std::vector<Place> geometry{};

    // Only on a vehicle.
    std::vector<JourneyStop> stops{};
    std::string line{};
    std::string long_name{};
    std::string headsign{};
    std::string agency{};
    std::string colour{};
    std::string route_id{};
    std::string trip_id{};
};

struct Journey {
    std::string departure{};
    std::string arrival{};
    double duration = 0;
    std::size_t transfers = 0;
    std::vector<JourneyLeg> legs{};
};

}  // namespace chemin::api

#pragma GCC visibility pop
