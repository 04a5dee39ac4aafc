#pragma once

#include <string>

#include "http/limits.hpp"
#include "http/metrics.hpp"
#include "routing/live/live_map.hpp"

namespace chemin {

/// What all threads of a server share.
struct Site {
    explicit Site(Map stored) : map{std::move(stored)} {}

    LiveMap map;
    Limits limits;
    Metrics metrics;
    bool logs_access = false;
    std::size_t cache_megabytes = 0;  ///< For each thread.
    std::string admin_token;          ///< Without one, nobody may change traffic or prices.
};

}  // namespace chemin
