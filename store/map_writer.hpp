#pragma once

#include <map>

#include "graph/network.hpp"
#include "store/section_file.hpp"

namespace chemin {

/// Writes a map file while the map is still being built, so that the finished parts need no memory.
class MapWriter {
public:
    /// Throws `Error` if `path` cannot be written. What lies there stays until `commit`.
    explicit MapWriter(const std::filesystem::path& path) : file_{path} {}

    /// Writes the arrays that are not yet in the file, and swaps them for views of it.
    void spill(Network& network);

    void commit(const Map& map);

private:
    SectionWriter file_;
    std::map<const std::byte*, SectionWriter::Extent> spilled_;  ///< By where their views start.
    std::vector<std::shared_ptr<const MappedFile>> views_;
};

}  // namespace chemin
