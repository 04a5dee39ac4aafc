#pragma once

#include "graph/network.hpp"
#include "graph/section_file.hpp"

namespace chemin {

/// Each array becomes a section, named by the path of `fields` that leads to it. Commits the file.
void write_map(const Map& map, AtomicFile& file);

/// The arrays of the result lie in the file, and keep it mapped.
Map read_map(const SectionFile& file);

}  // namespace chemin
