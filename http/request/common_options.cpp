#include "http/request/common_options.hpp"

#include <fmt/format.h>

namespace chemin {
namespace {

constexpr double kRoundTheWorld = 4.1e7;

Traits read_exclusions(std::string_view list) {
    std::array<std::string_view, kRoadKinds.size() + 1> words{};
    std::ranges::transform(kRoadKinds, words.begin(), [](const auto& kind) { return kind.first; });
    words.back() = "none";
    Traits excluded;
    for (const std::string_view word : split(list, ',')) {
        const std::size_t kind = read_word("exclude", word.empty() ? "none" : word, words);
        if (kind < kRoadKinds.size()) excluded.set(kRoadKinds[kind].second);
    }
    return excluded;
}

Ring read_ring(std::string_view text) {
    const std::vector<std::string_view> numbers = split(text, ',');
    if (numbers.size() % 2 != 0)
        throw Refusal{Code::invalid_value, "A polygon of avoid must list longitude,latitude pairs"};
    Ring ring;
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        ring.push_back(Coordinate::degrees(read_number("A longitude of avoid", numbers[i], -180, 180),
                                           read_number("A latitude of avoid", numbers[i + 1], -90, 90)));
    }
    return ring;
}

void check_polygons(const std::vector<Polygon>& polygons, std::size_t most_corners) {
    std::size_t corners = 0;
    for (const Polygon& rings : polygons) {
        const auto is_flat = [](const Ring& ring) {
            return ring.size() < 3 || (ring.size() == 3 && ring.front() == ring.back());
        };
        if (rings.empty() || std::ranges::any_of(rings, is_flat))
            throw Refusal{Code::invalid_value, "A polygon of avoid needs at least three corners"};
        for (const Ring& ring : rings) corners += ring.size();
    }
    if (corners > most_corners)
        throw Refusal{Code::too_big, fmt::format("avoid has {} corners; the limit is {}", corners, most_corners)};
}

Heading read_heading(std::string_view text) {
    const auto [bearing, range] = cut(text, ',');
    return {static_cast<Bearing>(std::lrint(read_number("A value of bearings", bearing, 0, 360)) % 360),
            static_cast<int>(std::lrint(read_number("A range of bearings", range, 0, 180)))};
}

}  // namespace

Wishes take_wishes(Query& query, const Limits& limits) {
    Options& options = query.options;
    Wishes wishes{.metric = options.choice("metric", kMetricNames, Metric::fastest),
                  .avoided = std::move(query.avoided)};
    wishes.tariff = take_prices(options);
    for (std::size_t i = 0; i < kDimensions.size(); ++i)
        wishes.size[i] = options.number(kDimensionNames[i], 0, Size::kMost);
    if (const auto list = options.take("exclude")) wishes.excluded = read_exclusions(*list);
    if (const auto list = options.take("avoid")) {
        for (const std::string_view ring : split(*list, ';')) {
            if (!ring.empty()) wishes.avoided.push_back({read_ring(ring)});
        }
    }
    check_polygons(wishes.avoided, limits.polygon_corners);
    return wishes;
}

decltype(Wishes::tariff) take_prices(Options& options) {
    decltype(Wishes::tariff) prices;
    for (std::size_t i = 0; i < prices.size(); ++i)
        prices[i] = options.number(kTariffFields[i].first, 0, Tariff::kMost);
    return prices;
}

double take_inflate(Options& options) { return options.number("inflate", 1, 1000).value_or(1); }

Method take_method(Options& options, const Costing& costing) {
    return Method{costing, options.choice("algorithm", kAlgorithmNames, Algorithm::automatic), take_inflate(options)};
}

std::vector<Waypoint> take_waypoints(Query& query, double default_radius) {
    constexpr std::array<std::string_view, 2> kSnappings{"default", "any"};
    constexpr std::array<std::string_view, 3> kApproaches{"unrestricted", "curb", "opposite"};
    Options& options = query.options;
    const bool snaps_to_any = options.choice("snapping", kSnappings, false);
    std::vector<Waypoint> waypoints;
    waypoints.reserve(query.coordinates.size());
    for (const Coordinate location : query.coordinates)
        waypoints.push_back({.location = location, .radius = default_radius, .snaps_to_any = snaps_to_any});

    const auto for_each_given = [&](std::string_view name, auto read) {
        const std::vector<std::string_view> elements = options.per_coordinate(name, waypoints.size());
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if (!elements[i].empty()) read(waypoints[i], elements[i]);
        }
    };
    for_each_given("radiuses", [](Waypoint& waypoint, std::string_view text) {
        waypoint.radius = text == "unlimited" ? kRoundTheWorld : read_number("An element of radiuses", text, 0, 1e12);
    });
    for_each_given("bearings",
                   [](Waypoint& waypoint, std::string_view text) { waypoint.heading = read_heading(text); });
    for_each_given("approaches", [&](Waypoint& waypoint, std::string_view text) {
        waypoint.approach = static_cast<Approach>(read_word("An element of approaches", text, kApproaches));
    });
    options.take("hints");  // Snapping is as quick as checking a hint would be.
    return waypoints;
}

bool take_continue_straight(Options& options, const Vehicle& vehicle) {
    constexpr std::array<std::string_view, 3> kWords{"false", "true", "default"};
    const int word = options.choice("continue_straight", kWords, 2);
    return word == 2 ? vehicle.continue_straight : word == 1;
}

std::size_t find_network(const Map& map, std::string_view profile) {
    const std::string name = lower_case(profile);
    const std::string_view alias = name == "driving"                         ? "car"
                                   : name == "walking"                       ? "foot"
                                   : is_one_of(name, {"cycling", "bicycle"}) ? "bike"
                                                                             : "";
    std::vector<std::string_view> names;
    for (const Network& network : map.networks) names.emplace_back(network.name);
    for (const std::string_view candidate : {std::string_view{name}, alias}) {
        if (const auto index = named<std::size_t>(names, candidate)) return *index;
    }
    throw Refusal{Code::invalid_value,
                  fmt::format("The map has no profile {}; it has {}", quote(profile), fmt::join(names, ", "))};
}

}  // namespace chemin
