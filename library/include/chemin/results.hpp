#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chemin/fields.hpp"
#include "chemin/journeys.hpp"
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
    double distance = 0;                ///< From the place that was asked for, in metres.
    std::optional<std::string> hint{};  ///< For clients of OSRM. It says nothing.

    static void fields(auto& self, auto visit) {
        visit("location", self.location);
        visit("name", self.name);
        visit("distance", self.distance, field::decimals<2>);
        visit("hint", self.hint, field::if_any);
    }
};

struct NearbyRoad : SnappedPlace {
    std::array<std::int64_t, 2> nodes{};

    static void fields(auto& self, auto visit) {
        SnappedPlace::fields(self, visit);
        visit("nodes", self.nodes);
    }
};

struct NamedPlace {
    std::string name{};
    std::string kind{};
    std::string town{};  ///< Empty if none is near.
    Place location{};
    std::string label{};  ///< The whole address in one line.
    std::string street{};
    std::string housenumber{};
    std::string postcode{};
    std::string country{};
    double confidence = 1;             ///< From 0 to 1. Below 0.5 it is a guess.
    std::optional<double> distance{};  ///< From the point of a reverse search, in metres.

    const Place& feature_geometry() const { return location; }
    static void fields(auto& self, auto visit) {
        visit("name", self.name);
        visit("kind", self.kind);
        visit("town", self.town, field::if_any);
        visit("label", self.label);
        visit("street", self.street, field::if_any);
        visit("housenumber", self.housenumber, field::if_any);
        visit("postcode", self.postcode, field::if_any);
        visit("country", self.country, field::if_any);
        visit("confidence", self.confidence, field::decimals<2>);
        visit("distance", self.distance, field::decimals_if_any<1>);
    }
};

/// What to say on the way to the next step's maneuver.
struct VoiceInstruction {
    double distance_along_geometry = 0;  ///< When: so many metres before the end of its step.
    std::string announcement{};
    std::string ssml_announcement{};

    static void fields(auto& self, auto visit) {
        visit("distanceAlongGeometry", self.distance_along_geometry, field::decimals<1>);
        visit("announcement", self.announcement);
        visit("ssmlAnnouncement", self.ssml_announcement);
    }
};

/// What to show on the way to the next step's maneuver.
struct BannerInstruction {
    struct Component {
        std::string type{};  ///< `text`, `icon` for a road's number, `delimiter`, `exit`, `exit-number` or `lane`.
        std::string text{};
        // Of a lane.
        std::vector<std::string> directions{};
        std::optional<bool> active{};
        std::string active_direction{};

        static void fields(auto& self, auto visit) {
            visit("type", self.type);
            visit("text", self.text);
            visit("directions", self.directions, field::if_any);
            visit("active", self.active, field::if_any);
            visit("active_direction", self.active_direction, field::if_any);
        }
    };

    struct Content {
        std::string text{};
        std::vector<Component> components{};
        std::string type{};
        std::string modifier{};
        std::optional<int> degrees{};  ///< Driven round a roundabout: 180 is straight on.
        std::string driving_side{};    ///< With `degrees`.

        static void fields(auto& self, auto visit) {
            visit("text", self.text);
            visit("components", self.components);
            visit("type", self.type, field::if_any);
            visit("modifier", self.modifier, field::if_any);
            visit("degrees", self.degrees, field::if_any);
            visit("driving_side", self.driving_side, field::if_any);
        }
    };

    double distance_along_geometry = 0;  ///< From when: so many metres before the end of its step.
    Content primary{};
    std::optional<Content> secondary{};  ///< What the signs point to.
    std::optional<Content> sub{};        ///< The lanes, or a maneuver that follows at once.

    static void fields(auto& self, auto visit) {
        visit("distanceAlongGeometry", self.distance_along_geometry, field::decimals<1>);
        visit("primary", self.primary);
        visit("secondary", self.secondary, field::if_any);
        visit("sub", self.sub, field::if_any);
    }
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

        static void fields(auto& self, auto visit) {
            visit("type", self.type);
            visit("modifier", self.modifier, field::if_any);
            visit("exit", self.exit, field::if_any);
            visit("location", self.location);
            visit("bearing_before", self.bearing_before);
            visit("bearing_after", self.bearing_after);
            visit("instruction", self.instruction, field::if_any);
        }
    };

    struct Lane {
        std::vector<std::string> indications{};
        bool valid = false;

        static void fields(auto& self, auto visit) {
            visit("indications", self.indications);
            visit("valid", self.valid);
        }
    };

    struct Intersection {
        Place location{};
        std::vector<int> bearings{};
        std::vector<bool> entry{};
        std::optional<std::size_t> in{};
        std::optional<std::size_t> out{};
        std::vector<std::string> classes{};
        std::vector<Lane> lanes{};

        static void fields(auto& self, auto visit) {
            visit("location", self.location);
            visit("bearings", self.bearings);
            visit("entry", self.entry);
            visit("in", self.in, field::if_any);
            visit("out", self.out, field::if_any);
            visit("classes", self.classes, field::if_any);
            visit("lanes", self.lanes, field::if_any);
        }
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
    std::optional<std::vector<VoiceInstruction>> voice_instructions{};
    std::optional<std::vector<BannerInstruction>> banner_instructions{};

    static void fields(auto& self, auto visit) {
        visit("distance", self.totals.distance, field::decimals<1>);
        visit("duration", self.totals.duration, field::decimals<2>);
        visit("weight", self.weight, field::decimals<4>);
        visit("geometry", self.line);
        visit("name", self.name);
        visit("ref", self.ref, field::if_any);
        visit("pronunciation", self.pronunciation, field::if_any);
        visit("destinations", self.destinations, field::if_any);
        visit("exits", self.exits, field::if_any);
        visit("rotary_name", self.rotary_name, field::if_any);
        visit("rotary_pronunciation", self.rotary_pronunciation, field::if_any);
        visit("mode", self.mode);
        visit("driving_side", self.driving_side);
        visit("maneuver", self.maneuver);
        visit("intersections", self.intersections);
        visit("voiceInstructions", self.voice_instructions, field::if_any);
        visit("bannerInstructions", self.banner_instructions, field::if_any);
    }
};

/// The limit on a road's signs.
struct MaxSpeed {
    int speed = 0;
    std::string unit{};  ///< `km/h` or `mph`.
    bool none = false;
    bool unknown = false;

    static void fields(auto& self, auto visit) {
        visit("speed", self.speed, field::if_any);
        visit("unit", self.unit, field::if_any);
        visit("none", self.none, field::if_any);
        visit("unknown", self.unknown, field::if_any);
    }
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
        struct Metadata {
            std::vector<std::string> datasource_names{};

            static void fields(auto& self, auto visit) {
                visit("datasource_names", self.datasource_names, field::if_any);
            }
        } metadata{};
        std::vector<MaxSpeed> maxspeed{};
        std::vector<std::string> congestion{};
        std::vector<std::int64_t> ways{};

        static void fields(auto& self, auto visit) {
            visit("nodes", self.nodes, field::if_any);
            visit("distance", self.distance, field::decimals_if_any<1>);
            visit("duration", self.duration, field::decimals_if_any<2>);
            visit("weight", self.weight, field::decimals_if_any<6>);
            visit("speed", self.speed, field::decimals_if_any<1>);
            visit("datasources", self.datasources, field::if_any);
            visit("metadata", self.metadata, field::if_any);
            visit("price", self.price, field::decimals_if_any<6>);
            visit("elevation", self.elevation, field::decimals_if_any<1>);
            visit("maxspeed", self.maxspeed, field::if_any);
            visit("congestion", self.congestion, field::if_any);
            visit("ways", self.ways, field::if_any);
        }
    };

    Totals totals{};
    double weight = 0;
    std::string summary{};
    std::vector<RouteStep> steps{};
    Annotation annotation{};
    std::vector<Place> line{};  ///< Only with the overview `by_legs`.
    std::string departure{};    ///< In ISO 8601. Empty unless the request has a time.
    std::string arrival{};
    // Only in a match, as those of its `Matching`.
    std::optional<double> observed_duration{};
    double off_road_distance = 0;

    static void fields(auto& self, auto visit) {
        visit("distance", self.totals.distance, field::decimals<1>);
        visit("duration", self.totals.duration, field::decimals<2>);
        visit("observed_duration", self.observed_duration, field::decimals_if_any<2>);
        visit("off_road_distance", self.off_road_distance, field::decimals_if_any<1>);
        visit("weight", self.weight, field::decimals<4>);
        visit("departure", self.departure, field::if_any);
        visit("arrival", self.arrival, field::if_any);
        visit("summary", self.summary);
        visit("steps", self.steps);
        visit("geometry", self.line, field::if_any);
        visit("annotation", self.annotation, field::if_any);
    }
};

struct DetailedRoute {
    struct Price {
        double fuel = 0;
        double toll = 0;
        double ferry = 0;
        double time = 0;
        std::string currency{};
        double total = 0;

        static void fields(auto& self, auto visit) {
            visit("total", self.total, field::decimals<4>);
            visit("fuel", self.fuel, field::decimals<4>);
            visit("toll", self.toll, field::decimals<4>);
            visit("ferry", self.ferry, field::decimals<4>);
            visit("time", self.time, field::decimals<4>);
            visit("currency", self.currency);
        }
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
    std::vector<std::string> countries{};  ///< Each once, in the order in which they are entered.
    std::vector<std::string> low_emission_zones{};
    std::string voice_locale{};

    static void fields(auto& self, auto visit) {
        visit("distance", self.totals.distance, field::decimals<1>);
        visit("duration", self.totals.duration, field::decimals<2>);
        visit("weight", self.weight, field::decimals<4>);
        visit("departure", self.departure, field::if_any);
        visit("arrival", self.arrival, field::if_any);
        visit("ascent", self.ascent, field::decimals_if_any<1>);
        visit("descent", self.descent, field::decimals_if_any<1>);
        visit("countries", self.countries, field::if_any);
        visit("low_emission_zones", self.low_emission_zones, field::if_any);
        visit("voiceLocale", self.voice_locale, field::if_any);
        visit("weight_name", self.weight_name);
        visit("price", self.price);
        visit("geometry", self.line, field::if_any);
        visit("legs", self.legs);
    }
};

/// The work that a search took.
struct SearchWork {
    std::string algorithm{};
    std::size_t settled = 0;
    double microseconds = 0;

    static void fields(auto& self, auto visit) {
        visit("algorithm", self.algorithm);
        visit("settled", self.settled);
        visit("microseconds", self.microseconds, field::decimals<1>);
    }
};

struct Routes {
    std::vector<DetailedRoute> routes{};  ///< The best, and then the alternatives.
    std::vector<SnappedPlace> waypoints{};
    SearchWork search{};
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.

    static void fields(auto& self, auto visit) {
        visit("routes", self.routes);
        visit("waypoints", self.waypoints, field::if_any);
        visit("search", self.search);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct Matrix {
    Table cells{};
    std::vector<SnappedPlace> sources{};
    std::vector<SnappedPlace> destinations{};
    std::vector<std::array<std::size_t, 2>> fallback_speed_cells{};
    /// With `Request::nearest`: for each row, the destinations of its first cells. The other cells are empty.
    std::vector<std::vector<std::size_t>> indexes{};
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.
    /// Without `Request::fail_fast`: the rows and columns whose places have no road. Their waypoints are as given.
    std::vector<std::size_t> sources_without_road{};
    std::vector<std::size_t> destinations_without_road{};
    /// By public transport, the matrices of `Request::percentiles` and of the annotation `parts`, by their names over
    /// HTTP. They have NaN where there is no route, as does the price of a cell whose fare is unknown.
    std::map<std::string, std::vector<std::vector<double>>> details{};

    /// Those that follow the cells.
    static void fields(auto& self, auto visit) {
        visit("sources", self.sources, field::if_any);
        visit("destinations", self.destinations, field::if_any);
        visit("sources_without_road", self.sources_without_road, field::if_any);
        visit("destinations_without_road", self.destinations_without_road, field::if_any);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct Accessibility {
    /// For each source, a sum for each limit and, within that, for each percentile. Empty for one without a road.
    std::vector<std::vector<double>> opportunities{};
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.

    static void fields(auto& self, auto visit) {
        visit("opportunities", self.opportunities, field::decimals<4>);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct Trip {
    struct Stop : SnappedPlace {
        std::size_t waypoint_index = 0;  ///< When it is visited.

        static void fields(auto& self, auto visit) {
            SnappedPlace::fields(self, visit);
            visit("trips_index", 0);
            visit("waypoint_index", self.waypoint_index);
        }
    };

    DetailedRoute route{};
    std::vector<Stop> waypoints{};  ///< In the order of the request.
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.

    static void fields(auto& self, auto visit) {
        visit("trips", std::span{&self.route, 1});
        visit("waypoints", self.waypoints, field::if_any);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct Match {
    struct Matching : DetailedRoute {
        double confidence = 0;
        std::optional<double> observed_duration{};  ///< By the timestamps, if there are any.
        double off_road_distance = 0;               ///< The metres that follow the trace, and no legal road.

        static void fields(auto& self, auto visit) {
            visit("confidence", self.confidence, field::decimals<3>);
            visit("observed_duration", self.observed_duration, field::decimals_if_any<2>);
            visit("off_road_distance", self.off_road_distance, field::decimals_if_any<1>);
            DetailedRoute::fields(self, visit);
        }
    };

    struct Tracepoint : SnappedPlace {
        std::size_t matchings_index = 0;
        std::optional<std::size_t> waypoint_index{};
        std::size_t alternatives_count = 0;
        std::optional<double> timestamp{};
        bool off_road = false;

        static void fields(auto& self, auto visit) {
            SnappedPlace::fields(self, visit);
            visit("matchings_index", self.matchings_index);
            visit("waypoint_index", self.waypoint_index);
            visit("alternatives_count", self.alternatives_count);
            visit("timestamp", self.timestamp, field::decimals_if_any<3>);
            visit("off_road", self.off_road, field::if_any);
        }
    };

    /// Where the trace stands still for `Request::min_stop` or longer.
    struct Stop {
        Place location{};
        std::size_t first_point = 0;  ///< The indexes of its points in the trace.
        std::size_t last_point = 0;
        double timestamp = 0;  ///< Of its first point.
        double duration = 0;

        static void fields(auto& self, auto visit) {
            visit("location", self.location);
            visit("first_point", self.first_point);
            visit("last_point", self.last_point);
            visit("timestamp", self.timestamp, field::decimals<3>);
            visit("duration", self.duration, field::decimals<2>);
        }
    };

    std::vector<Matching> matchings{};
    std::vector<std::optional<Tracepoint>> tracepoints{};
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.
    std::vector<Stop> stops{};

    static void fields(auto& self, auto visit) {
        visit("matchings", self.matchings);
        visit("tracepoints", self.tracepoints, field::if_any);
        visit("stops", self.stops, field::if_any);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct Isochrone {
    double limit = 0;
    std::vector<Area> areas{};  ///< Each ring repeats its first place. They are cut at 180°.
    std::string weight_name{};

    const std::vector<Area>& feature_geometry() const { return areas; }
    static void fields(auto& self, auto visit) {
        visit("limit", self.limit, field::decimals<6>);
        visit("weight_name", self.weight_name);
    }
};

struct AlgorithmRun {
    Totals totals{};
    double weight = 0;
    SearchWork search{};
    std::vector<std::vector<Place>> search_space{};  ///< The line of every road that it settled.
    std::optional<std::size_t> roads{};              ///< How many those are. A server gives only some of their lines.

    static void fields(auto& self, auto visit) {
        visit("name", self.search.algorithm);
        visit("distance", self.totals.distance, field::decimals<1>);
        visit("duration", self.totals.duration, field::decimals<2>);
        visit("weight", self.weight, field::decimals<4>);
        visit("settled", self.search.settled);
        visit("microseconds", self.search.microseconds, field::decimals<1>);
        if (!self.roads) return;
        visit("roads", self.roads);
        visit("search_space", self.search_space);
    }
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

// The whole replies, of which `Map` returns only the first member.

struct NearbyRoads {
    std::vector<NearbyRoad> waypoints{};
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.

    static void fields(auto& self, auto visit) {
        visit("waypoints", self.waypoints, field::if_any);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct NamedPlaces {
    std::vector<NamedPlace> features{};

    static void fields(auto& self, auto visit) {
        visit("type", std::string_view{"FeatureCollection"});
        visit("features", self.features);
    }
};

struct Isochrones {
    std::vector<Isochrone> features{};
    std::vector<SnappedPlace> waypoints{};
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.

    static void fields(auto& self, auto visit) {
        visit("type", std::string_view{"FeatureCollection"});
        visit("features", self.features);
        visit("waypoints", self.waypoints, field::if_any);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct Comparison {
    struct Missing {
        std::string name{};
        std::string reason{};  ///< A sentence for the user of a map.

        static void fields(auto& self, auto visit) {
            visit("name", self.name);
            visit("reason", self.reason);
        }
    };

    std::vector<AlgorithmRun> algorithms{};
    std::vector<Missing> missing{};
    std::vector<SnappedPlace> waypoints{};
    std::string data_version{};     ///< Empty if the map has none.
    std::string traffic_version{};  ///< Empty without traffic. Equal wherever the rows are.

    static void fields(auto& self, auto visit) {
        visit("algorithms", self.algorithms);
        visit("missing", self.missing);
        visit("waypoints", self.waypoints, field::if_any);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
    }
};

struct Journeys {
    std::vector<Journey> journeys{};
    std::vector<SnappedPlace> waypoints{};
    std::string data_version{};      ///< Empty if the map has none.
    std::string traffic_version{};   ///< Empty without traffic. Equal wherever the rows are.
    std::string realtime_version{};  ///< Likewise for the messages of GTFS-Realtime.

    static void fields(auto& self, auto visit) {
        visit("journeys", self.journeys);
        visit("waypoints", self.waypoints);
        visit("data_version", self.data_version, field::if_any);
        visit("traffic_version", self.traffic_version, field::if_any);
        visit("realtime_version", self.realtime_version, field::if_any);
    }
};

}  // namespace chemin::api

#pragma GCC visibility pop
