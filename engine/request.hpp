#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "routing/search/algorithm.hpp"
#include "routing/snapping/waypoint.hpp"
#include "routing/table/cell.hpp"
#include "routing/weights/weight_options.hpp"
#include "support/enum_set.hpp"

namespace chemin {

/// What takes options. `batch` stands for every command that works through a file of places, and `prices` sets the
/// standing prices.
enum class Service : std::uint8_t { route, nearest, table, trip, match, isochrone, compare, journey, batch, prices };
inline constexpr auto kServiceNames = std::to_array<std::string_view>(
    {"route", "nearest", "table", "trip", "match", "isochrone", "compare", "journey", "batch", "prices"});
constexpr std::string_view name_of(Service service) { return kServiceNames[static_cast<std::size_t>(service)]; }

enum class Snapping : std::uint8_t { usual, any };
enum class Geometries : std::uint8_t { polyline, polyline6, geojson };
enum class Overview : std::uint8_t { simplified, full, none, by_legs };
enum class Annotation : std::uint8_t { nodes, distance, duration, weight, speed, datasources, price, elevation };
enum class FallbackCoordinate : std::uint8_t { input, snapped };
enum class TripSource : std::uint8_t { any, first };
enum class TripDestination : std::uint8_t { any, last };
enum class Gaps : std::uint8_t { ignore, split };

using Annotations = EnumSet<Annotation>;

/// In degrees: clockwise from north, and how far a road may stray from that to either side.
struct BearingRange {
    double bearing = 0;
    double range = 0;
};

/// Indexes into a request's coordinates. Nothing stands for all of them.
using Selection = std::optional<std::vector<std::size_t>>;

/// Every option of every service, with its default. `engine/option_table.hpp` says what each means, and which services
/// read it. A list with one element for each coordinate may also be empty.
struct RequestOptions : WeightOptions {
    Algorithm algorithm = Algorithm::automatic;
    double inflate = 1;

    std::vector<std::optional<double>> radiuses{};
    std::vector<std::optional<BearingRange>> bearings{};
    std::vector<std::optional<Approach>> approaches{};
    Snapping snapping = Snapping::usual;

    bool steps = false;
    std::string language{};
    Annotations annotations{};
    Overview overview = Overview::simplified;

    std::size_t alternatives = 0;
    std::optional<bool> continue_straight{};
    Selection waypoints{};
    std::size_t number = 1;
    Selection sources{};
    Selection destinations{};
    std::optional<double> fallback_speed{};
    FallbackCoordinate fallback_coordinate = FallbackCoordinate::input;
    std::optional<double> scale_factor{};
    bool roundtrip = true;
    TripSource source = TripSource::any;
    TripDestination destination = TripDestination::any;
    std::vector<double> timestamps{};
    Gaps gaps = Gaps::split;
    bool tidy = false;
    std::vector<double> limits{};
    bool reverse = false;
    bool search_space = false;

    bool transit = false;
    std::vector<std::string> stops{};
    std::optional<double> max_walk{};
    std::optional<double> max_access{};
    std::optional<double> transfer_seconds{};
    std::optional<double> max_transfers{};
    std::optional<double> window{};

    Geometries geometries = Geometries::polyline;
    bool skip_waypoints = false;
    bool generate_hints = true;
    std::string hints{};
};

/// The values that a table works out, by its `annotations`.
inline WantedValues wanted_values(const RequestOptions& options) {
    const Annotations wanted = options.annotations.empty() ? Annotation::duration : options.annotations;
    return {wanted.has(Annotation::duration), wanted.has(Annotation::distance), wanted.has(Annotation::price)};
}

struct Request {
    std::string profile{};  ///< Empty: the map's first.
    std::vector<Coordinate> coordinates{};
    RequestOptions options{};
};

}  // namespace chemin
