#pragma once

#include <map>
#include <string>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {
class Engine;
}

namespace chemin::test {

/// The vector tile that holds a place, read back from its bytes.
class DecodedTile {
public:
    struct Feature {
        std::map<std::string, std::string> properties;
        std::vector<std::vector<Vector>> parts;  ///< In tile units. A ring repeats its first point.
        bool is_polygon = false;
    };

    DecodedTile(const Engine& engine, int zoom, Coordinate place);

    std::vector<Feature> layer(const std::string& name) const;
    /// One property of each feature of a layer that has it, sorted and parted by commas.
    std::string values(const std::string& name, const std::string& key) const;
    /// The `kind` of each polygon of a layer that covers the place. Throws if one is wound wrongly.
    std::string cover(const std::string& name) const;

private:
    Vector place_;
    std::map<std::string, std::vector<Feature>> layers_;
};

}  // namespace chemin::test
