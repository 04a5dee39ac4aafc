#pragma once

#include "engine/fleet/fleet.hpp"
#include "formats/json/json.hpp"

// What all fronts do with a fleet.
namespace chemin {

/// In the order of `kFleetFormatNames`.
enum class FleetFormat : std::uint8_t { json, csv, geojson, gpx, svg, html, sol };

inline bool has_lines(FleetFormat format) { return format >= FleetFormat::geojson && format <= FleetFormat::html; }

/// JSON, which may hold spreadsheets, or VRPLIB. `map` may be null. Throws `Refusal`.
FleetRequest read_fleet_text(std::string_view text, std::string_view source, const Transaction* map);

/// `map` may be null. Throws `Refusal`.
std::string spell_fleet_plan(const FleetResult& result, FleetFormat format, const Transaction* map);

/// Reads, plans, and appends the plan in the format of the options, which go before the problem's own. Throws
/// `Refusal`.
FleetFormat write_fleet_answer(Buffer& body, const Transaction* map, std::string_view problem,
                               const FleetOptions& options, Progress& progress = Progress::unseen());

}  // namespace chemin
