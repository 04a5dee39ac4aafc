#include "formats/route_export.hpp"

#include <fmt/format.h>

#include "formats/json/geojson.hpp"
#include "formats/json/route_writer.hpp"
#include "formats/sentences/sentence.hpp"
#include "routing/climb.hpp"
#include "support/xml.hpp"

namespace chemin {
namespace {

constexpr std::string_view kCredit = "© OpenStreetMap contributors";

std::string attributes_of(Coordinate place) {
    return fmt::format(R"(lat="{:.7f}" lon="{:.7f}")", place.lat(), place.lon());
}

}  // namespace

std::string as_geojson(const Costing& costing, const Route& route) {
    Buffer body;
    Json json{body};
    json.object([&] {
        json.member("type", "Feature");
        json.key("properties").object([&] {
            write_totals(json, weighed_totals(costing, route));
            write_times_and_climb(json, costing, route);
            json.member("price", RoundedPrice{costing.tariff().price(route.used()).total()});
            json.member("currency", costing.roads().vehicle.currency());
            json.member("attribution", kCredit);
        });
        write_cut_line(json.key("geometry"), line_of(costing.roads(), route));
    });
    return fmt::format("{}\n", text_of(body));
}

std::string as_gpx(const Costing& costing, const Route& route, std::string_view language) {
    const Roads& roads = costing.roads();
    std::string gpx = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="Chemin" xmlns="http://www.topografix.com/GPX/1/1">
<metadata><copyright author="{}"/></metadata>
<rte>
)",
                                  kCredit);
    for_each_instruction(costing.network(), route, [&](const Step& /*step*/, const Instruction& told) {
        gpx += fmt::format("<rtept {}><name>{}</name></rtept>\n", attributes_of(told.line.front()),
                           xml_escaped(sentence_for(told, language)));
    });
    gpx += "</rte>\n<trk><trkseg>\n";
    const std::vector<Coordinate> line = line_of(roads, route);
    const std::vector<Height> heights = roads.heights ? heights_of(roads, route) : std::vector<Height>(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        gpx += heights.at(i) ? fmt::format("<trkpt {}><ele>{:.1f}</ele></trkpt>\n", attributes_of(line[i]), *heights[i])
                             : fmt::format("<trkpt {}/>\n", attributes_of(line[i]));
    }
    return gpx + "</trkseg></trk>\n</gpx>\n";
}

}  // namespace chemin
