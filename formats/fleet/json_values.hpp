#pragma once

#include "engine/fleet/request.hpp"
#include "formats/input/json_node.hpp"

// The values that several parts of a fleet's JSON have. Every complaint is a `Refusal`.
namespace chemin::fleet_json {

inline constexpr std::uint64_t kLargestId = std::numeric_limits<std::uint64_t>::max();
inline constexpr std::uint64_t kLargestValue = std::numeric_limits<std::uint32_t>::max();
inline constexpr std::uint64_t kLargestAmount = 100'000'000'000'000;
inline constexpr std::size_t kMostDimensions = 64;

/// `usual` if it is missing.
Duration read_seconds(const JsonNode& node, Duration usual = {});
/// Likewise.
double read_cost(const JsonNode& node, double usual = 0);
fleet::Window read_window(const JsonNode& node);
fleet::Windows read_windows(const JsonNode& node);
fleet::Skills read_skills(const JsonNode& node);
FleetLocation read_location(const JsonNode& holder, const char* key = "location",
                            const char* index_key = "location_index");
FleetLabel read_label(const JsonNode& node, const char* key = "id");

/// Null, as OSRM's tables have it, and what does not fit 31 bits both mean that there is no way.
fleet::Matrix read_matrix(const JsonNode& node);
/// The `durations`, `distances` and `costs` of one profile.
fleet::TravelTable read_matrices(const JsonNode& node);

}  // namespace chemin::fleet_json
