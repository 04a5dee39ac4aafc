#pragma once

#include "import/roads/layout.hpp"

namespace chemin {

/// A forbidden path: two or more directed edges that may not be driven in this sequence.
using Ban = std::vector<DirectedEdge>;

struct Bans {
    std::vector<Ban> always;
    std::vector<std::pair<Ban, Schedule>> at_times;  ///< Each is in force while its `Opening` is closed.
};

/// Converts the turn restrictions that apply to the profile into bans. An `only_*` bans every deviation from its path.
Bans find_bans(const Extract& extract, const Layout& layout, const Profile& profile, Notes& notes);

}  // namespace chemin
