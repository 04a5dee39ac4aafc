#pragma once

#include "import/countries/borders.hpp"
#include "import/profile.hpp"
#include "import/tags/schedule.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// In km/h, on a way of this `kind`: by its mapped limit or else its country's, and by its surface.
double speed_along(const Tags& tags, const Country& country, const Profile& profile, const Highway& kind,
                   std::string_view side);

/// What conditional limits make of the way's duration, as `Schedules::paces`.
Schedule paces_by_time(const Tags& tags, const Country& country, const Profile& profile, const Highway& kind,
                       std::string_view side);

bool is_unpaved(const Tags& tags);

}  // namespace chemin
