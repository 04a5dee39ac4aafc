#pragma once

#include <map>

#include "graph/map.hpp"
#include "store/section_file.hpp"

namespace chemin {

/// Gives all arrays the form that they have in a map file: on roads, packed where they can be.
void pack(Network& network);

/// Writes a map file while the map is still being built, so that the finished parts need no memory.
class MapWriter {
public:
    /// Throws `Error` if `path` cannot be written. An existing file stays as it is until `commit`.
    explicit MapWriter(const std::filesystem::path& path) : file_{path} {}
    /// For a map that is only spilled, and never committed.
    explicit MapWriter(const AtomicFile::Unnamed& unnamed) : file_{unnamed} {}

    /// Packs and writes the arrays that are not yet in the file, and replaces them in `network` with mapped views of
    /// it.
    void spill(Network& network);
    /// Likewise for what all profiles share, before the map has any: its own parts, and the points of `tables`.
    void spill_shared(Map& map, Roads& tables);

    /// Writes the rest of the map as it is, and replaces the file atomically. This must be the last call.
    void commit(const Map& map);

private:
    void spill_arrays(auto& whole);
    template <class T, class I>
    Array<T, I> spilled(const Array<T, I>& array);

    SectionWriter file_;
    std::map<const std::byte*, SectionWriter::Extent> spilled_;  ///< Keyed by the address of each array's view.
    std::vector<std::shared_ptr<const MappedFile>> views_;
};

}  // namespace chemin
