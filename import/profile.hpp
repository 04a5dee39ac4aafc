#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "graph/vehicle.hpp"

namespace chemin {

/// From the most permissive down.
enum class Access : std::uint8_t { yes, push, destination_only, no };

/// How a profile treats one value of `highway`. Speeds are in km/h.
struct Highway {
    double speed = 0;      ///< The speed where no limit is mapped.
    double top_speed = 0;  ///< The highest speed, however high the mapped limit.
    double factor = 1;     ///< How many seconds each second here counts for in `fastest`.
    Access access = Access::yes;
};

/// The delays at junctions, in seconds.
struct TurnTimes {
    double right_angle = 0;
    double across_traffic = 0;
    double u_turn = 0;
    double traffic_light = 0;
    double boarding = 0;
};

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// A vehicle and how it reads the map. The files in `data/` explain each setting.
struct Profile {
    std::string name;
    Vehicle vehicle;
    std::vector<std::string> modes;  ///< OSM's transport modes, the most specific first.
    ByName<Highway> highways;
    ByName<double> surface_speeds;
    ByName<bool> passes_barrier;
    double share_of_limit = 1;
    double ferry_speed = 0;
    double pushing_speed = 0;
    TurnTimes turns;

    bool is(std::string_view mode) const { return std::ranges::find(modes, mode) != modes.end(); }
};

/// Reads a built-in profile or a TOML file, and applies `KEY=VALUE` overrides. Throws `Error`.
Profile load_profile(const std::string& name_or_path, std::span<const std::string> overrides = {});

}  // namespace chemin
