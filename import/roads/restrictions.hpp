#pragma once

#include "import/roads/layout.hpp"

namespace chemin {

/// A forbidden path: two or more directed edges that may not be driven in this sequence.
using Ban = std::vector<DirectedEdge>;

/// Converts the turn restrictions that apply to the profile into bans. An `only_*` bans every deviation from its path.
std::vector<Ban> find_bans(const Extract& extract, const Layout& layout, const Profile& profile, Notes& notes);

}  // namespace chemin
