#pragma once

#include "graph/graph.hpp"
#include "import/profile.hpp"
#include "import/tags/tags.hpp"
#include "import/tags/values.hpp"

// What the tags of a way or a node permit. `side` is "forward", "backward" or, on a node, empty.
//
// A route has no time of day, so conditional tags are read cautiously: a time may forbid, but never permit.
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

/// What the tags on single lanes leave to a motor vehicle: `no` where all are for car pools or buses.
Access access_to_best_lane(const Tags& tags, const Profile& profile, std::string_view side);

struct LanePlace {
    std::size_t index;  ///< From the left.
    std::size_t count;
    bool has_turn_arrow;
};

/// Whether one lane is not for the vehicle. Others may use a lane for buses or car pools where it has an arrow to turn.
bool is_lane_closed(const Tags& tags, const Profile& profile, std::string_view side, LanePlace lane);

struct ConditionalAccess {
    Access access;
    std::string_view condition;
};

/// The parts of the conditional tags that concern the vehicle.
std::vector<ConditionalAccess> conditional_access(const Tags& tags, const Profile& profile, std::string_view side);
/// Whether one of them admits those who have their destination there.
bool excepts_destination(std::span<const ConditionalAccess> rules);

/// What becomes of the `usual` access by conditional tags and seasons. A place that is closed at some times, or closed
/// to all but deliveries, serves a route's ends.
Access under_conditions(Access usual, const Tags& tags, const Profile& profile, std::string_view side);

}  // namespace chemin
