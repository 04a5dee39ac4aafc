#include "http/reply/route_writer.hpp"

#include "routing/simplify.hpp"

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

void write_leg(Json& json, const Costing& costing, const Route& route, std::size_t index, const RouteFormat& format) {
    const Leg& leg = route.legs[index];
    Effort::spend(format.steps || format.annotations.any() ? 4 * leg.stretches.size() : 1);
    json.object([&] {
        write_totals(json, costing, leg.used);
        if (format.steps) {
            write_directions(json, costing, route, index, format.geometries);
        } else {
            json.member("summary", "");
            json.key("steps").array([] {});
        }
        if (format.annotations.any()) write_annotation(json.key("annotation"), costing, leg, format);
    });
}

}  // namespace

void write_totals(Json& json, const Costing& costing, const Quantities& used) {
    json.member("distance", used.length);
    json.member("duration", used.duration);
    json.member("weight", RoundedPrice{costing.value(used)});
}

void write_route_members(Json& json, const Costing& costing, const Route& route, const RouteFormat& format) {
    const Quantities used = route.used();
    write_totals(json, costing, used);
    json.member("weight_name", costing.value_name());
    write_price(json.key("price"), costing, used);
    if (format.overview != Overview::none) {
        std::vector<Coordinate> line = line_of(costing.roads(), route);
        if (format.overview == Overview::simplified) line = simplify_for_overview(line);
        write_line(json.key("geometry"), line, format.geometries);
    }
    json.key("legs").array([&] {
        for (std::size_t i = 0; i < route.legs.size(); ++i) write_leg(json, costing, route, i, format);
    });
}

}  // namespace chemin
