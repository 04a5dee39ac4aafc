#pragma once

#include "import/roads/layout.hpp"

namespace chemin {

/// Directed edges that may not be driven one right after the other.
using Ban = std::vector<DirectedEdge>;

/// Turns the restrictions that bind the profile into bans. An `only_*` bans every way of straying from its path.
std::vector<Ban> find_bans(const Extract& extract, const Layout& layout, const Profile& profile, Notes& notes);

}  // namespace chemin
