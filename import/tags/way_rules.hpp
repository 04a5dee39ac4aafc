#pragma once

#include "graph/roads.hpp"
#include "import/profile.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// What a way's tags mean for one profile.
struct WayRules {
    BothWays<Traits> traits;
    BothWays<double> speed;               ///< In km/h.
    std::optional<double> ferry_seconds;  ///< A ferry's mapped duration for the whole way.
    double factor = 1;
    RoadClass road_class = RoadClass::street;
    Size limit = Size::unlimited();
    bool lacks_direction = false;  ///< A one-way whose direction cannot be read. `traits` has both open.
};

/// A quick filter on the kind of way alone. If it is false, `read_way` would return nothing whatever the other tags.
bool may_be_road(std::string_view highway, std::string_view route, const Profile& profile);

/// Nothing if the vehicle can use the way in neither direction.
std::optional<WayRules> read_way(const Tags& tags, const Profile& profile);

}  // namespace chemin
