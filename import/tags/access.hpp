#pragma once

#include "graph/graph.hpp"
#include "import/profile.hpp"
#include "import/tags/schedule.hpp"
#include "import/tags/tags.hpp"
#include "import/tags/values.hpp"

// What the tags of a way or a node permit. `side` is "forward", "backward" or, on a node, empty.
//
// For a route without a time, conditional tags are read cautiously: a condition may forbid, but never permit.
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
    std::string_view mode;
};

/// The parts of the conditional tags that concern the vehicle. Where several hold, the first counts.
std::vector<ConditionalAccess> conditional_access(const Tags& tags, const Profile& profile, std::string_view side);
/// Whether one of them admits those who have their destination there.
bool excepts_destination(std::span<const ConditionalAccess> rules);

/// What becomes of the `usual` access by conditional tags and seasons. A place that is closed at some times, or closed
/// to all but deliveries, serves a route's ends.
Access under_conditions(Access usual, const Tags& tags, const Profile& profile, std::string_view side);

/// The same for a route with a time, as `Opening`s. A condition that cannot be judged is still read cautiously. Where
/// `is_closed_by_kind`, only a tag that names the vehicle's mode permits.
Schedule openings_by_time(Access usual, bool is_closed_by_kind, const Tags& tags, const Profile& profile,
                          std::string_view side);

/// Nothing if a clock can judge no part of it, which is noted unless it is about a vehicle's size or purpose.
std::optional<TimeCondition> judged_condition(std::string_view condition, const Tags& tags, Doubt doubt);

/// Whether a condition such as `weight>7.5 AND 22:00-06:00` holds for the profile's vehicle at some times only. It is
/// then a matter for the clock, and no limit on size.
bool binds_size_at_times(std::string_view condition, const Profile& profile);

}  // namespace chemin
