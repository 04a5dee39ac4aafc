#pragma once

#include <string_view>

#include "formats/input/request_text.hpp"

namespace chemin {

/// Adds to `request` the coordinates and the options of a JSON object. Throws `Refusal`, also if the JSON is nested
/// deeper than `deepest`.
void add_json_request(std::string_view body, std::size_t deepest, RequestText& request);

}  // namespace chemin
