#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "import/notes.hpp"

namespace chemin {

/// Of two copies of an object, the one with the higher revision counts. An editor does not raise the version of what
/// it changes, so its edits rank above all versions.
class Revision {
public:
    Revision() = default;
    Revision(bool is_edit, std::uint32_t version) : rank_{(is_edit ? kEdit : 0) | std::min(version, kEdit - 1)} {}

    bool is_edit() const { return rank_ >= kEdit; }
    auto operator<=>(const Revision&) const = default;

private:
    static constexpr std::uint32_t kEdit = 1U << 31;

    std::uint32_t rank_ = 0;
};

struct OsmMember {
    OsmObject object;
    std::string role;
};

/// A node, a way or a relation as it stands in a file.
struct OsmElement {
    struct WayNode {
        OsmId id{};
        std::optional<Coordinate> place{};  ///< Overpass's `out geom` puts it here, and leaves the node out.
    };

    /// Starts the next object, and keeps the memory.
    void reset(OsmObject next) {
        object = next;
        revision = {};
        is_deleted = false;
        place.reset();
        tags.clear();
        nodes.clear();
        members.clear();
    }

    OsmObject object{};
    Revision revision;
    bool is_deleted = false;
    std::optional<Coordinate> place;  ///< Of a node, or what Overpass's `out center` gives for another object.
    std::string tags;                 ///< Packed as `Tags` expects them.
    std::vector<WayNode> nodes;
    std::vector<OsmMember> members;
};

/// The element holds only during the call.
using ElementVisitor = std::function<void(const OsmElement&)>;

}  // namespace chemin
