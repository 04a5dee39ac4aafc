#pragma once

#include "graph/roads.hpp"
#include "import/tags/charges.hpp"
#include "import/tags/limits.hpp"
#include "import/tags/schedule.hpp"

namespace chemin {

/// What a way's tags mean for one profile.
struct WayRules {
    BothWays<Traits> traits{};
    BothWays<double> speed{};        ///< In km/h.
    BothWays<std::uint8_t> lanes{};  ///< 0 where none are mapped.
    BothWays<SizeLimits> limits{};
    BothWays<std::optional<Charge>> charge{};
    BothWays<std::vector<Schedule>> openings{};  ///< Only those that vary. Each of them must permit.
    BothWays<std::optional<Schedule>> paces{};
    std::optional<double> ferry_seconds{};  ///< A ferry's mapped duration for the whole way.
    double factor = 1;
    HighwayId highway{};
    RoadClass road_class = RoadClass::street;
    bool drives_on_left = false;
    bool is_bridge = false;
    bool lacks_direction = false;  ///< A one-way whose direction cannot be read. `traits` has both open.
};

/// A quick filter. If it is false, `read_way` would return nothing.
bool may_be_road(const Tags& tags, const Profile& profile);

/// Nothing if no vehicle of the profile's kind, of whatever size, can use the way in either direction.
std::optional<WayRules> read_way(const Tags& tags, const Country& country, const Profile& profile);

}  // namespace chemin
