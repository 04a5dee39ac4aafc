#include "http/services/service.hpp"

namespace chemin {
namespace {

void write_roads_members(Json& json, const Network& network) {
    const Roads& roads = *network.roads;
    const Box& bounds = network.segments->bounds();
    json.member("edges", roads.edges.size());
    json.member("junctions", roads.exits.size());
    json.member("traffic_segments", roads.traffic_count);
    json.key("bounds").array([&] {
        for (const double degrees : {bounds.min.lon(), bounds.min.lat(), bounds.max.lon(), bounds.max.lat()})
            json.value(Rounded<7>{degrees});
    });
    json.member("currency", roads.vehicle.currency());
    json.member("driving_side", roads.vehicle.drives_on_left ? "left" : "right");
    for (const auto& [name, field] : kTariffFields) json.member(name, roads.vehicle.tariff.*field);
    for (const Dimension dimension : kDimensions) json.member(name_of(dimension), roads.vehicle.size[dimension]);
}

void write_metric(Json& json, std::string_view name, const MetricIndex& index) {
    json.object([&] {
        json.member("name", name);
        json.member("ch", index.hierarchy.has_value());
        json.member("alt", index.landmarks.has_value());
        if (index.hierarchy) json.member("shortcuts", index.hierarchy->halves.size());
    });
}

}  // namespace

void write_info_members(Json& json, const Map& map) {
    json.member("version", CHEMIN_VERSION);
    if (map.networks.front().roads) json.member("attribution", "© OpenStreetMap contributors, ODbL 1.0");
    json.key("profiles").array([&] {
        for (const Network& network : map.networks) {
            json.object([&] {
                json.member("name", network.name);
                json.member("vertices", network.graph.vertex_count());
                json.member("arcs", network.graph.arc_count());
                json.member("components", network.components.condensation.vertex_count());
                json.member("cch", network.dissection.has_value());
                if (network.roads) write_roads_members(json, network);
                json.key("metrics").array([&] {
                    for (std::size_t i = 0; i < network.metrics.size(); ++i)
                        write_metric(json, network.metric_name(i), network.metrics[i]);
                });
            });
        }
    });
}

}  // namespace chemin
