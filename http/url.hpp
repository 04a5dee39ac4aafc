#pragma once

#include <string>
#include <string_view>

#include "formats/input/request_text.hpp"
#include "formats/tiles/tile_frame.hpp"

// These throw `Refusal`.
namespace chemin {

struct ServiceUrl {
    std::string service;
    RequestText request;
};

/// Takes apart `/{service}/v1/{profile}[/{coordinates}[.json]][?options]`.
ServiceUrl parse_service_url(std::string_view target);

/// Adds the options that follow the question mark of a URL.
void add_url_options(std::string_view text, RequestText& request);

/// Reads `/tiles/{z}/{x}/{y}.mvt`.
TileFrame parse_tile_path(std::string_view path);

/// A target without the scheme and the host that a client of a proxy puts before it (RFC 9112, 3.2.2).
std::string_view origin_form(std::string_view target);

}  // namespace chemin
