#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/capacities.hpp"
#include "graph/vehicle.hpp"
#include "import/curve.hpp"

namespace chemin {

/// From the most permissive down.
enum class Access : std::uint8_t { yes, push, destination_only, no };

inline constexpr std::array<std::string_view, 4> kAccessNames{"yes", "push", "ends_only", "no"};

/// How a profile treats one value of `highway`. Speeds are in km/h.
struct Highway {
    double speed = 0;      ///< The speed where no limit is mapped.
    double top_speed = 0;  ///< The highest speed, however high the mapped limit.
    double factor = 1;     ///< How many seconds each second here counts for in `fastest`.
    Access access = Access::yes;
    bool is_local = false;  ///< Whether a country's law may open it, although `access` is `no`.
};

/// The hardest grade that the traveller takes on, of each of OpenStreetMap's scales that concerns them. The named
/// grades count from 0.
struct Difficulty {
    std::optional<int> sac_scale{};
    std::optional<int> mtb_scale{};
    std::optional<int> via_ferrata_scale{};  ///< -1 for none.
    std::optional<int> smoothness{};
};

/// The delays at junctions, in seconds.
struct TurnTimes {
    double right_angle = 0;
    double across_traffic = 0;
    double u_turn = 0;
    double traffic_light = 0;
    double boarding = 0;
};

/// The time that motor traffic loses in towns. `data/car.toml` explains each number.
struct TownTraffic {
    double strength = 1;
    double open_density = 0;
    double full_density = 1;
    double slowdown = 0;
    double motorway_slowdown = 0;
    double acceleration = 1;
    double side_street = 0;
    double give_way = 0;
    double traffic_light = 0;
    double crossing = 0;
    std::vector<double> levels{};  ///< For each hour of the week: the loss, as a multiple of that on an ordinary day.
};

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// A vehicle and how it reads the map. The files in `data/` explain each setting.
struct Profile {
    std::string name{};
    Vehicle vehicle{};
    Size size{};
    std::optional<bool> drives_on_left{};  ///< Nothing: as each road's country has it.
    std::vector<std::string> modes{};      ///< OSM's transport modes, the most specific first.
    /// Those, and the modes of smaller vehicles whose bans bind this one too, though their permissions do not.
    std::vector<std::string> binding_modes{};
    ByName<Highway> highways{};
    ByName<double> surface_speeds{};
    ByName<bool> passes_barrier{};
    Difficulty difficulty{};
    double share_of_limit = 1;
    double ferry_speed = 0;
    double pushing_speed = 0;
    TurnTimes turns{};
    std::optional<TownTraffic> town{};
    /// By the slope in percent: the speed as a multiple of that on the flat, and the consumption likewise.
    Curve slope_speed{};
    Curve slope_fuel{};
    std::vector<RoadCapacity> capacities{};  ///< In the order of `kHighwayNames`. Empty: traffic is not assigned.
    std::string time_zone{};                 ///< Empty: that of the map's place.
    std::vector<std::string> warnings{};     ///< Of words in its file that are not OpenStreetMap's.

    /// In km/h, on any road.
    double top_speed() const {
        double top = 0;
        for (const auto& [kind, highway] : highways) top = std::max(top, highway.top_speed);
        return top;
    }
    bool is(std::string_view mode) const { return std::ranges::find(modes, mode) != modes.end(); }
};

/// Reads a built-in profile or a TOML file, and applies `KEY=VALUE` overrides. Throws `Error`.
Profile load_profile(const std::string& name_or_path, std::span<const std::string> overrides = {});

}  // namespace chemin
