#pragma once

#include "import/profile.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// The largest vehicle that may pass in one direction.
struct SizeLimits {
    Size always = Size::unlimited();
    Size through = Size::unlimited();  ///< For those whose destination is elsewhere. Never above `always`.
};

/// The limits on size, weight, axle load and dangerous goods. With `is_passage`, the object's own `width` is one too.
SizeLimits size_limits(const Tags& tags, const Profile& profile, std::string_view side, bool is_passage);

}  // namespace chemin
