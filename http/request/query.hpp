#pragma once

#include "http/limits.hpp"
#include "http/request/options.hpp"
#include "routing/avoided_areas.hpp"

namespace chemin {

/// A request to a service, the same whether it came by GET or by POST.
struct Query {
    std::string service;
    std::string profile;
    std::vector<Coordinate> coordinates;
    Options options;
    std::vector<Polygon> avoided;  ///< From GeoJSON in a body. In a URL they are one of the `options`.
};

/// Takes apart `/{service}/v1/{profile}[/{coordinates}[.json]][?options]`. Throws `Refusal`.
Query parse_url(std::string_view target);

/// What follows the question mark of a URL. Throws `Refusal`.
Options parse_options(std::string_view text);

/// Adds what a JSON body holds. Throws `Refusal`.
void parse_body(std::string_view body, Query& query, const Limits& limits);

/// Throw `Refusal` for what is no place on Earth.
Coordinate checked_coordinate(double lon, double lat);
Coordinate parse_coordinate(std::string_view lon_lat);

}  // namespace chemin
