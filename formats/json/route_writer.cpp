#include "formats/json/route_writer.hpp"

#include "formats/polyline.hpp"
#include "routing/climb.hpp"
#include "routing/simplify.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

void write_price(Json& json, const Costing& costing, const Quantities& used) {
    const Price price = costing.tariff().price(used);
    json.object([&] {
        json.member("total", RoundedPrice{price.total()});
        json.member("fuel", RoundedPrice{price.fuel});
        json.member("toll", RoundedPrice{price.toll});
        json.member("ferry", RoundedPrice{price.ferry});
        json.member("time", RoundedPrice{price.time});
        json.member("currency", costing.roads().vehicle.currency());
    });
}

void write_times(Json& json, const Costing& costing, Instant departure, Duration duration) {
    if (costing.clock() == nullptr) return;
    json.member("departure", costing.clock()->spell(departure));
    json.member("arrival", costing.clock()->spell(departure + duration));
}

void write_leg(Json& json, const Costing& costing, const Route& route, std::size_t index,
               const RequestOptions& options) {
    const Leg& leg = route.legs[index];
    WorkLimit::spend(options.steps || !options.annotations.empty() ? 4 * leg.traversals.size() : 1);
    json.object([&] {
        write_totals(json, weighed_totals(costing, leg));
        write_times(json, costing, leg.departure, leg.used.duration);
        if (options.steps) {
            write_directions(json, costing, route, index, options);
        } else {
            json.member("summary", "");
            json.key("steps").array([] {});
        }
        if (options.overview == Overview::by_legs)
            write_line(json.key("geometry"), line_of_leg(costing.roads(), route, index), options.geometries);
        if (!options.annotations.empty()) write_annotation(json.key("annotation"), costing, leg, options.annotations);
    });
}

}  // namespace

void write_line(Json& json, std::span<const Coordinate> line, Geometries geometries) {
    if (geometries == Geometries::geojson) {
        json.object([&] {
            json.member("type", "LineString");
            json.key("coordinates").array([&] {
                for (const Coordinate point : line) json.value(point);
            });
        });
        return;
    }
    json.raw(line.size() * kPolylineBytesPerPoint + 2, [&](char* out) {
        *out = '"';
        out = write_polyline(out + 1, line, geometries == Geometries::polyline ? 5 : 6);
        *out = '"';
        return out + 1;
    });
}

void write_totals(Json& json, const WeighedTotals& totals) {
    json.member("distance", totals.used.length);
    json.member("duration", totals.used.duration);
    json.member("weight", RoundedPrice{totals.weight});
}

void write_times_and_climb(Json& json, const Costing& costing, const Route& route) {
    if (route.departure) write_times(json, costing, *route.departure, route.used().duration);
    if (!costing.roads().heights) return;
    const Climb climb = climb_of(costing.roads(), route);
    json.member("ascent", Rounded<1>{climb.ascent});
    json.member("descent", Rounded<1>{climb.descent});
}

void write_route_members(Json& json, const Costing& costing, const Route& route, const RequestOptions& options) {
    const WeighedTotals totals = weighed_totals(costing, route);
    write_totals(json, totals);
    write_times_and_climb(json, costing, route);
    json.member("weight_name", costing.value_name());
    write_price(json.key("price"), costing, totals.used);
    if (options.overview < Overview::none) {
        std::vector<Coordinate> line = line_of(costing.roads(), route);
        if (options.overview == Overview::simplified) line = simplify_for_overview(line);
        write_line(json.key("geometry"), line, options.geometries);
    }
    json.key("legs").array([&] {
        for (std::size_t i = 0; i < route.legs.size(); ++i) write_leg(json, costing, route, i, options);
    });
}

}  // namespace chemin
