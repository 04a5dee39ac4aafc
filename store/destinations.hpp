#pragma once

#include <filesystem>
#include <span>

#include "support/enum_set.hpp"

namespace chemin {

enum class FileFormat : std::uint8_t { map, csv, geojson, json, gpx, svg, osm, html, sol };

/// A file that a job is going to write. An empty path and `-` stand for none.
struct Destination {
    std::filesystem::path path;
    EnumSet<FileFormat> formats;  ///< Those that the job can write there.
};

/// The one place that decides where results may go. Call it before the work. It throws `Error` if a destination
///
/// - is one of the `inputs`, by any name, or another destination;
/// - holds a map, and is to get something else; or
/// - is named like a file of another format, such as `plan.pdf`.
void check_destinations(std::span<const Destination> destinations, std::span<const std::filesystem::path> inputs);

}  // namespace chemin
