#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "formats/input/scenario_file.hpp"
#include "formats/input/tntp.hpp"
#include "formats/svg/flow_picture.hpp"
#include "formats/svg/motion_picture.hpp"
#include "python/binding/grid_view.hpp"
#include "python/binding/services.hpp"
#include "python/binding/watch.hpp"
#include "store/destinations.hpp"
#include "support/atomic_file.hpp"
#include "support/parallel.hpp"

namespace chemin::python {
namespace {

using std::filesystem::path;
using Tasks = std::variant<path, std::vector<std::array<int, 4>>>;

/// For `numpy.frombuffer`.
template <class T>
py::bytearray raw(const std::vector<T>& items) {
    return {items.empty() ? "" : reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

Scenario scenario_of(const path& grid, const Tasks& tasks, std::optional<std::size_t> count) {
    if (const path* file = std::get_if<path>(&tasks)) return read_scenario(grid, *file, count);
    Scenario scenario{grid, {}};
    for (const auto& [x, y, to_x, to_y] : std::get<1>(tasks)) scenario.tasks.push_back({{x, y}, {to_x, to_y}});
    return scenario;
}

py::tuple plan_paths(const path& grid, const Tasks& tasks, std::optional<std::size_t> count,
                     std::optional<double> seconds, std::optional<std::size_t> iterations, std::uint64_t seed,
                     bool draws, py::handle report) {
    AgentsResult result;
    Watch::run(report, [&](Progress& progress) {
        result = plan_agents(scenario_of(grid, tasks, count), {seconds, iterations, seed, core_count()}, progress);
    });
    py::list paths;
    for (const std::vector<Coordinate>& cells : result.paths) paths.append(raw(cells));
    return py::make_tuple(paths, result.cost, result.lower_bound, result.is_optimal, draws ? draw_agents(result) : "");
}

py::tuple track_crowd(const path& grid, const Tasks& tasks, std::optional<std::size_t> count, double radius,
                      double speed, double step, bool avoids_jams, bool draws, py::handle report) {
    const crowd::Settings settings{radius, speed, step, avoids_jams};
    IdVector<AgentId, std::vector<Vector>> tracks;
    MotionPicture picture;
    const auto take_frame = [&](double /*seconds*/, std::span<const AgentPlace> frame) {
        tracks.resize(std::max(tracks.size(), frame.size()));
        for (const auto& [agent, place] : frame) tracks[agent].push_back(place);
        if (draws) picture.add(frame);
    };
    CrowdResult result;
    Watch::run(report, [&](Progress& progress) {
        result = move_crowd(scenario_of(grid, tasks, count), settings, take_frame, progress);
    });
    py::list lines;
    for (std::vector<Vector>& track : tracks) lines.append(raw(std::exchange(track, {})));
    return py::make_tuple(lines, raw(result.stuck), draws ? picture.svg(result.grid, crowd_style(settings)) : "");
}

py::tuple assigned(py::handle report, bool draws, const path& nodes, auto assign) {
    AssignmentResult result;
    Watch::run(report, [&](Progress& progress) { result = assign(progress); });
    py::list speeds;
    for (const auto& [from, to, km_per_hour] : result.speeds)
        speeds.append(py::make_tuple(static_cast<std::int64_t>(from), static_cast<std::int64_t>(to), km_per_hour));
    return py::make_tuple(raw(result.links), result.gap, result.total_cost, result.unserved, speeds,
                          draws ? draw_flows(result, nodes) : "");
}

py::tuple assign_zones(const path& network, const path& trips, double gap, double distance_factor, double toll_factor,
                       const std::optional<path>& nodes, bool draws, py::handle report) {
    return assigned(report, draws, nodes.value_or(path{}), [&](Progress& progress) {
        return assign_traffic(read_tntp(network, trips), {gap, distance_factor, toll_factor, core_count()}, progress);
    });
}

/// `places` has the origins and destinations in turn.
py::tuple assign_roads(const Engine& engine, const std::string& profile, py::handle places,
                       const std::vector<double>& trips, const std::string& options, double gap, bool draws,
                       py::handle report) {
    const PlacesView view{places};
    return assigned(report, draws, {}, [&](Progress& progress) {
        std::vector<Coordinate> ends(view.rows());
        for (std::size_t row = 0; row < view.rows(); ++row) ends[row] = view.at(row);
        return assign_traffic(engine, read_request(Service::batch, profile, std::move(ends), options), trips, {gap},
                              progress);
    });
}

}  // namespace

void define_travellers(py::module_& scope) {
    scope.def("agents", plan_paths)
        .def("crowd", track_crowd)
        .def("assign_zones", assign_zones)
        .def("assign_roads", assign_roads)
        .def("check_picture",
             [](const std::filesystem::path& svg, const std::vector<std::filesystem::path>& inputs) {
                 check_destinations(std::array{Destination{svg, FileFormat::svg}}, inputs);
             })
        .def("write_text", write_text);
}

}  // namespace chemin::python
