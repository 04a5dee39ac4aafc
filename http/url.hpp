#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/input/option_reader.hpp"
#include "formats/tiles/tile_frame.hpp"

// These throw `Refusal`.
namespace chemin {

struct ServiceUrl {
    std::string service;
    std::string profile;
    std::vector<Coordinate> places;
    std::string_view options;  ///< What follows the question mark.
};

/// Takes apart `/{service}/v1/{profile}[/{coordinates}[.json]][?options]`.
ServiceUrl parse_service_url(std::string_view target);

/// Calls `read(name, value)` for each of the options that follow the question mark of a URL.
void for_each_url_option(std::string_view options, const std::function<void(std::string_view, std::string_view)>& read);
void read_url_options(std::string_view options, OptionReader& reader);

/// Reads `/reverse/v1/{lon,lat}`.
Coordinate parse_reverse_path(std::string_view path);

/// Reads `/tiles/{z}/{x}/{y}.mvt`.
TileFrame parse_tile_path(std::string_view path);

/// A target without the scheme and the host that a client of a proxy puts before it (RFC 9112, 3.2.2).
std::string_view origin_form(std::string_view target);

}  // namespace chemin
