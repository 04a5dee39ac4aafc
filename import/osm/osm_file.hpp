#pragma once

#include <filesystem>

#include "import/osm/element.hpp"
#include "support/enum_set.hpp"
#include "support/progress.hpp"

namespace chemin {

/// One OpenStreetMap file, which can be read several times: XML, PBF, o5m or OPL, also packed by gzip or bzip2. Its
/// content tells which, whatever its name. Failures throw `Error`.
class OsmFile {
public:
    enum class Part : std::uint8_t { nodes, ways, relations };

    explicit OsmFile(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }

    /// Returns when the data was current, or an empty text if the file does not say.
    std::string read(EnumSet<Part> parts, Progress& progress, const ElementVisitor& visit) const;

private:
    void translate_errors(const std::function<void()>& work) const;
    std::string read_xml(EnumSet<Part> parts, Progress& progress, const ElementVisitor& visit) const;
    std::string read_by_osmium(EnumSet<Part> parts, Progress& progress, const ElementVisitor& visit) const;

    std::filesystem::path path_;
    // As libosmium names them.
    std::string packing_;  ///< `.gz`, `.bz2` or empty.
    std::string format_ = "xml";
};

}  // namespace chemin
