#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

// What a program asks for. Include <chemin/chemin.hpp>.
namespace chemin::api {

/// In degrees.
struct Place {
    double lon = 0;
    double lat = 0;

    bool operator==(const Place&) const = default;
};

/// An outline and its holes.
struct Area {
    std::vector<Place> outline{};
    std::vector<std::vector<Place>> holes{};
};

/// An area to stay out of. A bare ring of places makes one.
struct AvoidedArea : Area {
    AvoidedArea(std::initializer_list<Place> ring) : Area{ring} {}
    AvoidedArea(std::vector<Place> ring) : Area{std::move(ring)} {}
    AvoidedArea(Area area) : Area{std::move(area)} {}
};

/// Multiplies the weight of what lies inside an area, by 0.1 to 100.
struct AreaFactor {
    Area area{};
    double factor = 1;
    std::vector<Area> more_parts{};  ///< Where parts overlap, the factor counts once.
};

/// In degrees: clockwise from north, and how far a road may stray from that to either side.
struct BearingRange {
    double bearing = 0;
    double range = 0;
};

enum class Metric : std::uint8_t { fastest, shortest, cheapest };

/// What is not given stays as the profile has it. Each means what the HTTP option of its name does, and words are
/// spelled as they are there. A service refuses an option that it does not read, unless that has its default.
struct Request {
    std::string profile{};  ///< Empty: the map's first.
    Metric metric = Metric::fastest;
    std::optional<double> fuel_price{};
    std::optional<double> consumption{};
    std::optional<double> toll_price{};
    std::optional<double> ferry_price{};
    std::optional<double> hour_price{};
    std::optional<double> height{};
    std::optional<double> width{};
    std::optional<double> length{};
    std::optional<double> weight{};
    std::vector<std::string> exclude{};
    std::vector<AvoidedArea> avoid{};

    std::string algorithm = "auto";
    double inflate = 1;

    // Empty, with one element for all places, or with one for each. For `table`, those are the sources and then the
    // destinations; for `batch`, each pair's two in turn.
    std::vector<std::optional<double>> radiuses{};  ///< Infinity is `unlimited`.
    std::vector<std::optional<BearingRange>> bearings{};
    std::vector<std::optional<std::string>> approaches{};
    std::string snapping = "default";

    // Of routes, trips and matches.
    bool steps = false;
    std::vector<std::string> annotations{};
    std::string overview = "full";

    // Of routes. Empty indexes stand for all places.
    std::size_t alternatives = 0;
    std::optional<bool> continue_straight{};
    std::vector<std::size_t> waypoints{};  ///< Of matches too.

    // Of nearest.
    std::size_t number = 1;

    // Of tables, whose cells always have all their values.
    std::vector<std::size_t> sources{};
    std::vector<std::size_t> destinations{};
    std::optional<double> fallback_speed{};
    std::string fallback_coordinate = "input";
    std::optional<double> scale_factor{};
    std::size_t nearest = 0;  ///< Keeps only so many destinations for each source; see `Matrix::indexes`. 0 keeps all.

    // Of trips.
    bool roundtrip = true;
    std::string source = "any";
    std::string destination = "any";

    // Of matches.
    std::vector<double> timestamps{};
    std::string gaps = "split";
    bool tidy = false;
    double min_stop = 120;

    // Of isochrones.
    std::vector<double> limits{};
    bool reverse = false;

    // Of comparisons.
    bool search_space = false;

    // Of all services: a liking for kinds of road, such as {{"primary", 2}, {"toll", 1.5}}, and for districts.
    std::map<std::string, double> factors{};
    std::vector<AreaFactor> areas{};

    // Of all services: the vehicle's load.
    std::optional<double> axle_load{};
    std::optional<bool> hazmat{};

    // With `steps`.
    std::string language{};

    // Of routes, tables, trips and isochrones: at most one, such as "2026-03-04T08:00" on the place's clock, or "now".
    std::string depart_at{};
    std::string arrive_by{};

    // Of journeys, and of tables and isochrones with `transit`, whose cells have no distance.
    bool transit = false;
    std::vector<std::string> stops{};
    std::optional<double> max_walk{};
    std::optional<double> max_access{};
    std::optional<double> transfer_seconds{};
    std::optional<double> max_transfers{};
    std::optional<double> window{};

    // Of replies in JSON. `skip_waypoints` also spares the library the work.
    std::string geometries = "polyline";
    bool skip_waypoints = false;
    bool generate_hints = true;
    std::string hints{};

    // Of routes, trips and matches. Either flag gives steps.
    bool voice_instructions = false;
    bool banner_instructions = false;
    std::string voice_units = "local";

    // Of tables. With false, a place without a road has empty cells; see `Matrix::sources_without_road`.
    bool fail_fast = true;

    // Of public transport too.
    std::optional<double> max_duration{};
    std::optional<double> walk_speed{};
    std::optional<double> parking_seconds{};
    bool carry_bike = false;
    bool wheelchair = false;
    std::vector<std::string> modes{};
    std::vector<std::string> exclude_lines{};
    std::vector<std::string> exclude_stops{};
    std::map<std::string, double> headways{};
    std::string rider_category{};
    std::string fare_media{};
    std::vector<double> percentiles{};

    // Of accessibility, with `limits`. Empty, or one for each destination.
    std::vector<double> opportunities{};
};

/// For the segment between two neighbouring OSM nodes, in that direction. 0 closes it.
struct SegmentSpeed {
    std::int64_t from_osm_node = 0;
    std::int64_t to_osm_node = 0;
    double km_per_hour = 0;
    /// When it holds, in ISO 8601. Without either, a closure holds at all times, and a speed for the hour round now.
    std::string from{};
    std::string until{};
};

/// The same, where nothing gives the segment its stored speed back.
struct SegmentChange {
    std::int64_t from_osm_node = 0;
    std::int64_t to_osm_node = 0;
    std::optional<double> km_per_hour{};
    std::string from{};
    std::string until{};
};

struct Prices {
    std::optional<double> fuel_price{};
    std::optional<double> consumption{};
    std::optional<double> toll_price{};
    std::optional<double> ferry_price{};
    std::optional<double> hour_price{};
};

struct SearchOptions {
    std::optional<Place> near{};
    std::size_t limit = 5;
    std::string kind{};          ///< If given, only places of this kind are found. With an empty text, all of them are.
    std::vector<double> bbox{};  ///< If given, only places within west, south, east and north are found.
    std::string language{};      ///< Such as `de`. Names that the map lacks in it stay the local ones.
};

/// Each goes before the problem's own.
struct FleetOptions {
    std::optional<double> seconds{};          ///< For the whole call; by default 10.
    std::optional<std::size_t> iterations{};  ///< In place of a time: the same plan on every call.
    std::optional<std::uint64_t> seed{};
    std::optional<bool> geometry{};
    std::optional<std::size_t> threads{};
    /// The calling thread asks this many times a second. Once it holds, the best plan so far is returned.
    std::function<bool()> stop{};
    std::string date{};              ///< Such as "2026-03-04", or "today". The problem's times count from its midnight.
    std::optional<double> radius{};  ///< How many metres a place may lie from its road; by default 1000.
    std::optional<double> balance{};  ///< What the square of a tour's busy hours costs.
    std::optional<double> finish{};   ///< What each hour costs until the last vehicle has ended.
    std::optional<double> change{};   ///< When planning again, what it costs to give an order to another vehicle.
    std::optional<bool> check{};      ///< VROOM's plan mode: the vehicles' `steps` only get their times.
    std::string format{};             ///< "json" by default; or "csv", "geojson", "gpx", "svg", "html" or "sol".
};

/// Each means what the flag of `chemin import` does.
struct ImportOptions {
    std::vector<std::string> profiles{"car"};  ///< Built-in names, or TOML files.
    std::vector<Metric> metrics{Metric::fastest, Metric::shortest, Metric::cheapest};
    std::vector<std::string> set{};  ///< `KEY=VALUE`.
    bool preprocess = true;
    bool squares = true;
    bool hub_labels = false;
    std::filesystem::path report{};
    /// Is told of each word in a profile that OpenStreetMap does not know.
    std::function<void(const std::string& warning)> warn{};
    std::string data_version{};
    std::filesystem::path speeds{};
    std::vector<std::filesystem::path> elevation{};
    bool background = true;
    std::vector<std::filesystem::path> gtfs{};

    // Of a grid.
    std::size_t neighbours = 8;
    bool integer_costs = false;
    std::vector<std::string> teleport{};
};

}  // namespace chemin::api

#pragma GCC visibility pop
