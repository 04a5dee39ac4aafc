#pragma once

#include "graph/map.hpp"
#include "store/section_file.hpp"

namespace chemin {

/// Reads a map without copying its arrays: they point into the file, and keep it mapped. Each array is one section,
/// named by the path of `fields` that leads to it, such as `/networks/0/graph/out/items`. Throws `Error`.
Map read_map(const SectionFile& file);

/// Reads the whole file, and throws `Error` if a checksum differs or a packed array points outside its section.
void verify_map(const SectionFile& file);

}  // namespace chemin
