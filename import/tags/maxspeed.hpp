#pragma once

#include "graph/ways.hpp"
#include "import/countries/borders.hpp"
#include "import/countries/speed_limits.hpp"
#include "import/tags/tags.hpp"
#include "import/tags/time_conditions.hpp"

namespace chemin {

/// The limits that bind one vehicle on one side of a way, in km/h.
struct SpeedLimits {
    struct Timed {
        TimeCondition condition;
        double limit;
    };

    SpeedLimits(const Tags& tags, const Country& country, const Profile& profile, std::string_view side);

    SpeedZone zone;
    std::optional<double> mapped;
    std::optional<double> legal;  ///< For all vehicles.
    /// Holds beside the others: the law's for this vehicle, unless a sign for its kind says otherwise, and any that is
    /// mapped for its size.
    double of_vehicle;
    std::vector<Timed> timed;  ///< In the place of `mapped`. The first that holds counts.
};

/// The limit that is mapped for all vehicles at all times on one side of a way. The law's alone is not known to hold.
PostedSpeed posted_speed(const Tags& tags, std::string_view side);

}  // namespace chemin
