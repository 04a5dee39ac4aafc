#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "formats/input/scenario_file.hpp"
#include "formats/input/tntp.hpp"
#include "formats/travellers.hpp"
#include "python/binding/grid_view.hpp"
#include "python/binding/services.hpp"
#include "python/binding/watch.hpp"
#include "store/destinations.hpp"
#include "support/atomic_file.hpp"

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
    std::vector<api::AgentTask> listed;
    for (const auto& [x, y, to_x, to_y] : std::get<1>(tasks)) listed.push_back({{x, y}, {to_x, to_y}});
    return Scenario::of(grid, listed);
}

py::tuple plan_paths(const path& grid, const Tasks& tasks, std::optional<std::size_t> count, const std::string& json,
                     bool draws, py::handle report) {
    const auto options = read_options(json, api::AgentOptions{.draw = draws});
    api::AgentPlan plan;
    Watch::run(report, [&](Progress& progress) {
        plan = with_picture(plan_agents(scenario_of(grid, tasks, count), options, progress), options);
    });
    py::list paths;
    for (const auto& cells : plan.paths) paths.append(raw(cells));
    return py::make_tuple(paths, plan.cost, plan.lower_bound, plan.is_optimal, plan.svg);
}

py::tuple find_tracks(const path& grid, const Tasks& tasks, std::optional<std::size_t> count, const std::string& json,
                      bool draws, py::handle report) {
    const auto options = read_options(json, api::CrowdOptions{.draw = draws});
    api::CrowdTracks moved;
    Watch::run(report,
               [&](Progress& progress) { moved = track_crowd(scenario_of(grid, tasks, count), options, progress); });
    py::list lines;
    for (auto& track : moved.tracks) lines.append(raw(std::exchange(track, {})));
    return py::make_tuple(lines, moved.stuck, moved.svg);
}

py::tuple assigned(const std::string& json, bool draws, py::handle report, auto assign) {
    const auto options = read_options(json, AssignOptions{.draw = draws});
    api::Assignment result;
    Watch::run(report, [&](Progress& progress) { result = with_picture(assign(options, progress), options); });
    py::list speeds;
    for (const api::SegmentSpeed& speed : result.speeds)
        speeds.append(py::make_tuple(speed.from_osm_node, speed.to_osm_node, speed.km_per_hour));
    return py::make_tuple(raw(result.links), result.gap, result.total_cost, result.unserved, speeds, result.svg);
}

py::tuple assign_zones(const path& network, const path& trips, const std::string& json, bool draws, py::handle report) {
    return assigned(json, draws, report, [&](const AssignOptions& options, Progress& progress) {
        return assign_traffic(read_tntp(network, trips), options, progress);
    });
}

/// `places` has the origins and destinations in turn.
py::tuple assign_roads(const Engine& engine, const std::string& profile, py::handle places,
                       const std::vector<double>& trips, const std::string& of_vehicle, const std::string& json,
                       bool draws, py::handle report) {
    const PlacesView view{places};
    const Request request = read_request(Service::vehicle, profile, of_vehicle);
    return assigned(json, draws, report, [&](const AssignOptions& options, Progress& progress) {
        return engine.read(
            [&](const Transaction& map) { return assign_traffic(map, view.all(), request, trips, options, progress); });
    });
}

}  // namespace

void define_travellers(py::module_& scope) {
    scope.def("agents", plan_paths)
        .def("crowd", find_tracks)
        .def("assign_zones", assign_zones)
        .def("assign_roads", assign_roads)
        .def("check_picture",
             [](const std::filesystem::path& svg, const std::vector<std::filesystem::path>& inputs) {
                 check_destinations(std::array{Destination{svg, FileFormat::svg}}, inputs);
             })
        .def("write_text", write_text);
}

}  // namespace chemin::python
