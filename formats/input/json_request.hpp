#pragma once

#include <string_view>

#include "formats/input/json_document.hpp"
#include "formats/input/request_text.hpp"

namespace chemin {

/// Adds to `request` the coordinates and the options of a JSON object. Throws `Refusal`, also if the JSON is nested
/// deeper than `deepest`.
void add_json_request(std::string_view body, std::size_t deepest, RequestText& request);

/// Adds one member of such an object. Throws `Refusal`.
void add_json_option(std::string_view name, const JsonValue& value, RequestText& request);

/// Adds the value of `areas`: an array of objects with a `geometry` and a `factor`, or GeoJSON whose features have a
/// `factor` among their properties. Throws `Refusal`.
void add_json_areas(std::string_view json, std::vector<FactorArea>& areas);

}  // namespace chemin
