#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chemin/request.hpp"

#pragma GCC visibility push(default)

// Many travellers who get in each other's way. Each function is the command of its name, and throws `Failure`. With
// `draw`, a result has its picture in `svg`. Once `stop` holds, which is asked many times a second, the best result so
// far is returned.
namespace chemin::api {

struct GridCell {
    int x = 0;
    int y = 0;

    friend bool operator==(GridCell a, GridCell b) { return a.x == b.x && a.y == b.y; }
};

struct AgentTask {
    GridCell start;
    GridCell goal;
};

/// The first `count` tasks of a Moving AI `.scen` file, or all.
std::vector<AgentTask> read_tasks(const std::filesystem::path& file, std::optional<std::size_t> count = {});

struct AgentOptions {
    std::optional<double> seconds{};          ///< For the whole call; by default 10.
    std::optional<std::size_t> iterations{};  ///< In place of a time: the same plan on every call.
    std::uint64_t seed = 1;
    std::optional<std::size_t> threads{};
    bool draw = false;
    std::function<bool()> stop{};
};

struct AgentPlan {
    std::vector<std::vector<GridCell>> paths{};  ///< Each agent's cell at each step, up to its arrival.
    std::int64_t cost = 0;                       ///< The sum of the arrivals.
    std::int64_t lower_bound = 0;                ///< That sum if each were alone.
    bool is_optimal = false;                     ///< Proved to be.
    std::string svg{};
};

/// `grid` is a Moving AI `.map` file.
AgentPlan plan_agents(const std::filesystem::path& grid, const std::vector<AgentTask>& tasks,
                      const AgentOptions& options = {});

/// In cells and seconds.
struct CrowdOptions {
    double radius = 0.3;
    double speed = 1.3;
    double step = 0.25;
    bool shortest_paths = false;  ///< Nobody goes round a jam.
    bool draw = false;
};

struct CrowdTracks {
    struct Point {
        double x = 0;
        double y = 0;
    };

    std::vector<std::vector<Point>> tracks;  ///< Each agent's place at each step, up to its arrival.
    std::vector<std::size_t> stuck;          ///< The agents who did not arrive.
    std::string svg{};
};

CrowdTracks move_crowd(const std::filesystem::path& grid, const std::vector<AgentTask>& tasks,
                       const CrowdOptions& options = {});

struct AssignOptions {
    std::optional<double> gap{};  ///< By default 1e-6, or 1e-4 on roads.
    bool draw = false;
    std::function<bool()> stop{};

    // Only for a TNTP network.
    double distance_factor = 0;
    double toll_factor = 0;
    std::filesystem::path nodes{};  ///< A TNTP file of coordinates, for the picture.
};

/// Vehicles an hour, for `Map::assign`.
struct Trips {
    Place from;
    Place to;
    double count = 1;
};

struct Assignment {
    struct Link {
        std::int64_t from = 0;  ///< On roads, OSM nodes.
        std::int64_t to = 0;
        double flow = 0;
        double cost = 0;       ///< On roads, in seconds.
        double free_cost = 0;  ///< Without any flow.
        double capacity = 0;
    };

    std::vector<Link> links;
    double gap = 0;  ///< It is above the wanted one if the work was stopped, or rounding allowed no less.
    double total_cost = 0;
    /// The pairs without a route, whose trips are left out. On TNTP, they count among the pairs that have trips.
    std::vector<std::size_t> unserved;
    std::vector<SegmentSpeed> speeds{};  ///< On roads, for `Map::set_traffic`.
    std::string svg{};
};

/// On a TNTP network, with TNTP trips.
Assignment assign(const std::filesystem::path& network, const std::filesystem::path& trips,
                  const AssignOptions& options = {});

}  // namespace chemin::api

#pragma GCC visibility pop
