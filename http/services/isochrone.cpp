#include <fmt/format.h>

#include "http/reply/format.hpp"
#include "http/request/common_options.hpp"
#include "http/services/service.hpp"
#include "routing/isochrone/isochrone.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

std::vector<double> take_limits(Options& options, std::size_t most) {
    const std::optional<std::string_view> list = options.take("limits");
    if (!list) throw Refusal{Code::invalid_options, "The isochrone service needs limits, such as limits=300,600"};
    std::vector<double> limits;
    for (const std::string_view text : split(*list, ','))
        limits.push_back(read_number("An element of limits", text, 0, 1e12));
    if (limits.size() > most) throw Refusal{Code::too_big, fmt::format("limits may have at most {} elements", most)};
    return limits;
}

void write_outline(Json& json, const Outline& outline) {
    json.array([&] {
        for (const std::vector<Vector>& ring : outline) {
            json.array([&] {
                for (const Vector point : ring) {
                    json.array([&] {
                        json.value(Rounded<6>{point.x});
                        json.value(Rounded<6>{point.y});
                    });
                }
            });
        }
    });
}

void write_geometry(Json& json, std::span<const Outline> outlines) {
    json.object([&] {
        json.member("type", outlines.size() == 1 ? "Polygon" : "MultiPolygon");
        json.key("coordinates");
        if (outlines.size() == 1) return write_outline(json, outlines.front());
        json.array([&] {
            for (const Outline& outline : outlines) write_outline(json, outline);
        });
    });
}

}  // namespace

void serve_isochrone(const Call& call) {
    call.expect_coordinates(1, 1);
    Options& options = call.query.options;
    const Costing costing = call.costing.impartial();
    const Waypoint waypoint = take_waypoints(call.query).front();
    const std::vector<double> limits = take_limits(options, call.limits.isochrone_limits);
    const Direction direction = options.flag("reverse", false) ? Direction::backward : Direction::forward;
    const WaypointFormat format = WaypointFormat::take(options);
    options.refuse_leftovers();

    const auto cost_of = [&](double limit) {
        return static_cast<Cost>(std::min(limit * costing.cost_per_unit(), static_cast<double>(kInfinity) / 2));
    };
    const Spot centre = isochrone_centre(call.workspace.router, costing, waypoint, direction);
    const Reach reach{call.workspace.tree, costing, centre, direction, cost_of(std::ranges::max(limits))};

    Json& json = call.json;
    json.member("type", "FeatureCollection");
    json.key("features").array([&] {
        for (const double limit : limits) {
            json.object([&] {
                json.member("type", "Feature");
                json.key("properties").object([&] {
                    json.member("limit", Rounded<6>{limit});
                    json.member("weight_name", costing.value_name());
                });
                write_geometry(json.key("geometry"),
                               outline_reach(costing.network(), centre.location, reach.within(cost_of(limit))));
            });
        }
    });
    format.write_all(json, "waypoints", costing.roads(), {&centre, 1});
}

}  // namespace chemin
