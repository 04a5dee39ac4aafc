#pragma once

#include "import/profile.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// `no` for a path that is harder than the profile's limits. A road that is only too rough still serves a route's ends.
Access access_by_difficulty(const Tags& tags, const Difficulty& limits);

/// Whether a way or a node is steps or a stile that is not tagged as passable in a wheelchair. Its
/// `foot=yes` does not make it so.
bool stops_wheelchairs(const Tags& tags);

}  // namespace chemin
