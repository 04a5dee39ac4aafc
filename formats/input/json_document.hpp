#pragma once

#include <rapidjson/document.h>

#include <string_view>

// Reading JSON. Every complaint is a `Refusal`.
namespace chemin {

using JsonValue = rapidjson::Value;

/// `what` names the text in a complaint.
rapidjson::Document parse_json(std::string_view body, std::size_t deepest, std::string_view what);

/// `value` must be a string.
inline std::string_view string_of(const JsonValue& value) { return {value.GetString(), value.GetStringLength()}; }

/// Null unless `value` is an object with that member.
const JsonValue& member(const JsonValue& value, const char* name);

/// `meaning` names the value, should it be no array.
JsonValue::ConstArray items(const JsonValue& value, std::string_view meaning);

/// Of a GeoJSON object. Empty for any other value.
std::string_view type_of(const JsonValue& value);

}  // namespace chemin
