#pragma once

#include <variant>

#include "chemin/travellers.hpp"
#include "engine/options/service.hpp"
#include "engine/options/types.hpp"
#include "routing/geocoding/geocoder.hpp"
#include "routing/search/algorithm.hpp"
#include "routing/snapping/waypoint.hpp"
#include "routing/table/cell.hpp"

// What the engine and the fronts ask of the table of options, which is in `engine/options/table.hpp`.
namespace chemin::option {

struct Row {
    std::string_view name;
    Services services;  ///< Those that read it, if it is of a `Request`.
    std::string_view help;
    /// Those that accept the name all the same: they read it by another row or, as OSRM does, pass over it.
    Services tolerant{};
};

/// A struct of options and, for a `Request`, the service that it is for.
struct Target {
    std::variant<api::Request*, api::Prices*, SearchRequest*, api::FleetOptions*, api::AgentOptions*,
                 api::CrowdOptions*, api::AssignOptions*, api::ImportOptions*>
        options;
    std::optional<Service> service{};

    bool has(const Row& row) const { return !service || row.services.has(*service); }
};

/// What a front needs to offer an option.
struct Description {
    enum class Form : std::uint8_t { value, flag, list, file, files, content_of_file };

    Row row;
    Form form;
    bool is_set;  ///< Whether a flag is true in the target as it stands.
    Words words;  ///< Of a `Choice`.
};

std::vector<Description> describe(const Target& target);

/// Throws `Refusal` unless each option has a value that its type allows, and those that `service` does not read have
/// their defaults.
void check(Service service, const api::Request& request, std::size_t coordinate_count);

/// The same for any other struct of a `Target`.
template <class Options>
void check(const Options& options);
/// The same for either, before the coordinates are known.
void check(const Target& target);

/// Throws `Refusal` if a request has an option of public transport.
void expect_no_transit(const api::Request& request);

/// Throws `Refusal` if a list has one element for all coordinates, as OSRM does.
void expect_full_lists(const api::Request& request, std::size_t coordinate_count);

[[noreturn]] void refuse_unknown(std::string_view name);

}  // namespace chemin::option

namespace chemin {

/// Of a fleet's plan.
inline constexpr auto kFleetFormatNames =
    std::to_array<std::string_view>({"json", "csv", "geojson", "gpx", "svg", "html", "sol"});

/// The member `stop` of some options, which may be empty, as a function that can always be called.
std::function<bool()> stop_of(const auto& options) {
    return options.stop ? options.stop : [] { return false; };
}

// The words of a request as the engine's enumerators. They throw `Refusal` for a word that is not in the table.

enum class Overview : std::uint8_t { simplified, full, none, by_legs };
enum class Geometries : std::uint8_t { polyline, polyline6, geojson };
enum class VoiceUnits : std::uint8_t { metric, imperial, british_imperial };
enum class Annotation : std::uint8_t {
    nodes,
    distance,
    duration,
    weight,
    speed,
    datasources,
    price,
    elevation,
    maxspeed,
    congestion,
    ways,
    parts  ///< Only of a table.
};
using Annotations = EnumSet<Annotation>;

Algorithm algorithm_of(const api::Request& request);
Overview overview_of(const api::Request& request);
Geometries geometries_of(const api::Request& request);
/// Nothing for `local`.
std::optional<VoiceUnits> voice_units_of(const api::Request& request);
Approach approach_named(std::string_view word);
/// `true` means all that OSRM has.
Annotations annotations_of(const api::Request& request);
/// The values that a table works out, by its `annotations`.
WantedValues wanted_values(const api::Request& request);
/// The names of the further values that each cell of a table by public transport has.
std::vector<std::string> details_of_table(const api::Request& request);
/// Asks for all values that the request's table can have.
void want_all_values(api::Request& request);

}  // namespace chemin
