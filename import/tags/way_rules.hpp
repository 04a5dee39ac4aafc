#pragma once

#include "graph/roads.hpp"
#include "import/profile.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// What a way is to one profile.
struct WayRules {
    BothWays<Traits> traits;
    BothWays<double> speed;          ///< In km/h.
    std::optional<double> crossing;  ///< A ferry's seconds for the whole way.
    double factor = 1;
    RoadClass rank = RoadClass::street;
    Size limit = Size::unlimited();
    bool lacks_direction = false;  ///< A one-way whose direction cannot be read. `traits` has both open.
};

/// A quick test that no way passes which `read_way` would refuse for its kind alone.
bool may_be_road(std::string_view highway, std::string_view route, const Profile& profile);

/// Nothing if the vehicle can use the way in neither direction.
std::optional<WayRules> read_way(const Tags& tags, const Profile& profile);

}  // namespace chemin
