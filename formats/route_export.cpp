#include "formats/route_export.hpp"

#include <fmt/format.h>

#include "formats/json/geojson.hpp"
#include "support/xml.hpp"

namespace chemin {
namespace {

constexpr std::string_view kCredit = "© OpenStreetMap contributors";

}  // namespace

std::string gpx_attributes(api::Place place) {
    return fmt::format(R"(lat="{:.7f}" lon="{:.7f}")", place.lat, place.lon);
}

std::string gpx_file(std::string_view content) {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="Chemin" xmlns="http://www.topografix.com/GPX/1/1">
<metadata><copyright author="{}"/></metadata>
{}</gpx>
)",
                       kCredit, content);
}

std::string as_geojson(const api::DetailedRoute& route) {
    Buffer body;
    Json json{body};
    const auto write_properties = [&] {
        json.member("distance", Rounded<1>{route.totals.distance});
        json.member("duration", Rounded<2>{route.totals.duration});
        json.member("weight", Rounded<4>{route.weight});
        if (!route.departure.empty()) json.member("departure", route.departure);
        if (!route.arrival.empty()) json.member("arrival", route.arrival);
        if (route.ascent) json.member("ascent", Rounded<1>{*route.ascent});
        if (route.descent) json.member("descent", Rounded<1>{*route.descent});
        json.member("price", Rounded<4>{route.price.total});
        json.member("currency", route.price.currency);
        json.member("attribution", kCredit);
    };
    write_feature(json, write_properties, [&] { write_geometry(json, route.line); });
    return fmt::format("{}\n", text_of(body));
}

std::string as_gpx(const api::DetailedRoute& route) {
    std::string gpx = "<rte>\n";
    std::vector<std::optional<double>> heights;
    for (const api::RouteLeg& leg : route.legs) {
        for (const api::RouteStep& step : leg.steps)
            gpx += fmt::format("<rtept {}><name>{}</name></rtept>\n", gpx_attributes(step.maneuver.location),
                               xml_escaped(step.maneuver.instruction));
        if (!heights.empty()) heights.pop_back();  // The next leg starts there.
        std::ranges::copy(leg.annotation.elevation, std::back_inserter(heights));
    }
    gpx += "</rte>\n<trk><trkseg>\n";
    const std::vector<api::Place>& line = route.line;
    heights.resize(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        gpx += heights.at(i)
                   ? fmt::format("<trkpt {}><ele>{:.1f}</ele></trkpt>\n", gpx_attributes(line[i]), *heights[i])
                   : fmt::format("<trkpt {}/>\n", gpx_attributes(line[i]));
    }
    return gpx_file(gpx + "</trkseg></trk>\n");
}

}  // namespace chemin
