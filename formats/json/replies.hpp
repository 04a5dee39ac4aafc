#pragma once

#include "engine/snapshot.hpp"
#include "formats/json/json.hpp"

// The replies of OSRM's protocol, and Chemin's own in the same style.
namespace chemin {

/// Writes an object of `"code": "Ok"` and what `write_members(json)` adds.
void write_success(Buffer& body, auto write_members) {
    Json json{body};
    json.object([&] {
        json.member("code", "Ok");
        write_members(json);
    });
}

inline void write_failure(Buffer& body, std::string_view code, std::string_view message) {
    Json json{body};
    json.object([&] {
        json.member("code", code);
        json.member("message", message);
    });
}

/// Writes the members that describe a map.
void write_info_members(Json& json, const Snapshot& snapshot);

}  // namespace chemin
