#pragma once

#include "engine/request.hpp"
#include "engine/results.hpp"
#include "formats/json/json.hpp"

// The replies of OSRM's protocol, and Chemin's own in the same style.
namespace chemin {

struct JourneyResult;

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

inline void write_data_version(Json& json, const Roads& roads) {
    if (roads.data_version) json.member("data_version", roads.data_version->text);
}

// Each writes the members that follow `code`. A table has a writer of its own, which takes rows as they come.
void write_members(Json& json, const RouteResult& result, const RequestOptions& options);
void write_members(Json& json, const NearestResult& result, const RequestOptions& options);
void write_members(Json& json, const TripResult& result, const RequestOptions& options);
void write_members(Json& json, const MatchResult& result, const RequestOptions& options);
void write_members(Json& json, const IsochroneResult& result, const RequestOptions& options);
void write_members(Json& json, const CompareResult& result, const RequestOptions& options);
void write_members(Json& json, const JourneyResult& result, const RequestOptions& options);

/// Writes the members that describe a map.
void write_info_members(Json& json, const Snapshot& snapshot);

}  // namespace chemin
