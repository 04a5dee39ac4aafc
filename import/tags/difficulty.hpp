#pragma once

#include "import/profile.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// `no` for a path that is harder than the profile's limits. A road that is only too rough still serves a route's ends.
Access access_by_difficulty(const Tags& tags, const Difficulty& limits);

}  // namespace chemin
