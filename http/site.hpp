#pragma once

#include <string>

#include "http/limits.hpp"
#include "routing/live/live_map.hpp"

namespace chemin {

/// What all threads of a server share.
struct Site {
    explicit Site(Map stored) : map{std::move(stored)} {}

    LiveMap map;
    Limits limits;
    std::string admin_token;  ///< Without one, nobody may change traffic or prices.
};

}  // namespace chemin
