#pragma once

#include "graph/graph.hpp"
#include "import/profile.hpp"
#include "import/tags/tags.hpp"

// What the tags of a way or a node permit. `side` is "forward", "backward" or, on a node, empty.
//
// A route has no time of day, so conditional tags are read cautiously: a condition may forbid, but never permit.
namespace chemin {

constexpr std::string_view side_name(Direction direction) {
    return direction == Direction::forward ? "forward" : "backward";
}

/// The value of `key:mode:side`, `key:mode`, `key:side` or `key`: the most specific that concerns the profile.
std::string_view specific_value(const Tags& tags, const Profile& profile, std::string_view key, std::string_view side,
                                std::string_view suffix = {});

struct TaggedAccess {
    Access access;
    bool names_mode;  ///< False for the plain `access`, which cannot open a footway to cars.
};

/// The access that the most specific tag gives the vehicle. Nothing if no tag applies to it.
std::optional<TaggedAccess> tagged_access(const Tags& tags, const Profile& profile, std::string_view side);

/// Whether a conditional tag closes the place to the vehicle at some times.
bool is_closed_at_times(const Tags& tags, const Profile& profile, std::string_view side);

/// The directions that one-way rules leave to the vehicle.
/// Nothing if the tags make the way a one-way without telling in which direction.
std::optional<BothWays<bool>> allowed_directions(const Tags& tags, const Profile& profile);

/// The size and weight limits. Where the two directions differ, the lower limit counts for both.
Size size_limit(const Tags& tags, const Profile& profile);

}  // namespace chemin
