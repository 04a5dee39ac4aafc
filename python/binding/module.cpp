#include <fmt/core.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "engine/map_builder.hpp"
#include "engine/option_table.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/fleet/problem_reader.hpp"
#include "formats/input/json_request.hpp"
#include "formats/input/speed_file.hpp"
#include "formats/json/answers.hpp"
#include "formats/json/replies.hpp"
#include "formats/tiles/vector_tile.hpp"
#include "python/binding/grid_view.hpp"
#include "python/binding/services.hpp"
#include "python/binding/watch.hpp"
#include "support/file.hpp"
#include "support/unicode.hpp"

namespace chemin::python {
namespace {

using Path = std::filesystem::path;

RequestText text_of_options(const std::string& profile, std::vector<Coordinate> coordinates, std::string_view options) {
    constexpr std::size_t kDeepest = 64;
    RequestText text{profile, std::move(coordinates)};
    add_json_request(options, kDeepest, text);
    return text;
}

/// Calls `write(body)` under a watch.
py::bytes written(py::handle report, auto write) {
    Buffer body;
    Watch::run(report, [&](Progress& /*progress*/) { write(body); });
    return {body.GetString(), body.GetSize()};
}

Snapshot open_roads(const Path& path, bool verifies) {
    Snapshot snapshot = Snapshot::open(path, verifies);
    if (!snapshot.profiles.front().network().roads)
        throw Error{fmt::format("{}: this map has no roads", path.string())};
    return snapshot;
}

std::unique_ptr<Engine> open_engine(const Path& path, bool verifies, std::optional<std::size_t> weight_cache_bytes) {
    const py::gil_scoped_release release;
    open_roads(path, false);
    return std::make_unique<Engine>(path,
                                    EngineSettings{.verifies = verifies, .weight_cache_bytes = weight_cache_bytes});
}

py::bytes answer(const Engine& engine, const std::string& name, const std::string& profile, py::handle places,
                 const std::string& options, py::handle report) {
    const std::optional<Service> service = named<Service>(kServiceNames, name);
    if (!service || !has_answer(*service)) throw py::value_error{"there is no such service"};
    const PlacesView view{places};
    return written(report, [&](Buffer& body) {
        std::vector<Coordinate> coordinates(view.rows());
        for (std::size_t row = 0; row < view.rows(); ++row) coordinates[row] = view.at(row);
        write_answer(body, engine, *service, read_request(*service, profile, std::move(coordinates), options));
    });
}

py::bytes search(const Engine& engine, const std::string& options) {
    return written(py::none{},
                   [&](Buffer& body) { write_answer(body, engine, text_of_options({}, {}, options).read_search()); });
}

/// `engine` is null without a map.
py::bytes answer_fleet(const Engine* engine, const std::string& problem, const std::string& options,
                       py::handle report) {
    Buffer body;
    Watch::run(report, [&](Progress& progress) {
        write_fleet_answer(body, engine, problem, read_fleet_options(text_of_options({}, {}, options)), {progress});
    });
    return {body.GetString(), body.GetSize()};
}

py::bytes info(const Engine& engine) {
    return written(py::none{}, [&](Buffer& body) {
        write_success(body, [&](Json& json) { write_info_members(json, *engine.snapshot()); });
    });
}

py::bytes tile(const Engine& engine, const std::string& profile, unsigned zoom, unsigned x, unsigned y) {
    if (!TileFrame::exists(zoom, x, y))
        throw Refusal{Code::invalid_url, fmt::format("There is no tile {}/{}/{}", zoom, x, y)};
    const TileFrame frame{static_cast<int>(zoom), x, y};
    return written(py::none{}, [&](Buffer& body) {
        append(body, write_vector_tile(engine.tile(profile, frame.box(), frame.zoom()), frame));
    });
}

/// From a file or, without one, from rows of two nodes and a speed, which may be NaN in a patch.
std::size_t set_speeds(Engine& engine, const std::string& profile, const std::optional<Path>& file, py::handle rows,
                       bool is_patch) {
    const GridView<const double> view{rows};
    const py::gil_scoped_release release;
    std::vector<SegmentSpeed> speeds;
    if (file) speeds = parse_speeds(read_text(*file), file->string(), is_patch ? SpeedFile::patch : SpeedFile::whole);
    for (std::size_t row = 0; row < view.rows(); ++row) {
        const auto node = [&](std::size_t column) {
            option::Number{-9e15, 9e15}.check("A node's id", view(row, column));
            return OsmId{std::llrint(view(row, column))};
        };
        const double speed = view(row, 2);
        speeds.push_back({node(0), node(1), is_patch && std::isnan(speed) ? std::nullopt : std::optional{speed}});
    }
    return is_patch ? engine.patch_speeds(profile, speeds) : engine.set_speeds(profile, std::move(speeds));
}

void set_prices(Engine& engine, const std::string& profile, const std::string& options) {
    const py::gil_scoped_release release;
    engine.set_prices(profile, read_request(Service::prices, profile, {}, options).options);
}

void reload(Engine& engine, const Path& path) {
    const py::gil_scoped_release release;
    engine.replace(open_roads(path, engine.settings().verifies));
}

/// Returns the profiles' warnings.
std::vector<std::string> build(const std::vector<Path>& inputs, const Path& output, const py::dict& settings,
                               py::handle report) {
    const auto read = [&]<class T>(const char* name, T& field) { field = settings[name].cast<T>(); };
    BuildRequest request{.inputs = inputs, .metrics{}};
    read("profile", request.profiles);
    read("set", request.overrides);
    request.settings.speeds = settings["speeds"].cast<std::string>();
    read("elevation", request.settings.elevation);
    read("gtfs", request.settings.gtfs);
    read("data_version", request.settings.data_version);
    request.report = settings["report"].cast<std::string>();
    request.skips_preprocessing = !settings["preprocess"].cast<bool>();
    request.settings.skips_squares = !settings["squares"].cast<bool>();
    request.settings.skips_background = !settings["background"].cast<bool>();
    for (const std::string& name : settings["metric"].cast<std::vector<std::string>>())
        request.metrics.push_back(static_cast<Metric>(option::Choice{kMetricNames}.find("metric", name)));
    std::vector<std::string> warnings;
    request.warn = [&](const std::string& warning) { warnings.push_back(as_valid_utf8(warning)); };
    const bool adds_hub_labels = settings["hub_labels"].cast<bool>();
    Watch::run(report, [&](Progress& progress) {
        build_map_file(request, output, progress);
        if (adds_hub_labels)
            preprocess_map_file(output, {.hierarchy = false, .dissection = false, .hub_labels = true}, progress);
    });
    return warnings;
}

void upgrade(const Path& path, const Path& output, py::handle report) {
    Watch::run(report, [&](Progress& progress) { upgrade_map_file(path, output, progress); });
}

std::map<std::string_view, py::dict> options_by_service() {
    std::map<std::string_view, py::dict> options;
    option::for_each([&](const option::Row& row, const auto& /*type*/) {
        for (std::size_t i = 0; i < kServiceNames.size(); ++i) {
            if (row.services.has(static_cast<Service>(i))) options[kServiceNames[i]][py::cast(row.name)] = row.help;
        }
    });
    return options;
}

std::vector<std::string_view> code_names() {
    std::vector<std::string_view> names;
    for (int code = 0; code <= static_cast<int>(Code::overloaded); ++code)
        names.push_back(name_of(static_cast<Code>(code)));
    return names;
}

void raise_own(const char* type, const auto&... arguments) {
    const py::object kind = py::module_::import("chemin._errors").attr(type);
    PyErr_SetObject(kind.ptr(), kind(arguments...).ptr());
}

}  // namespace

Request read_request(Service service, const std::string& profile, std::vector<Coordinate> coordinates,
                     std::string_view options) {
    RequestText text = text_of_options(profile, std::move(coordinates), options);
    text.spread_single_values();
    return std::move(text).read(service);
}

PYBIND11_MODULE(_engine, scope) {
    py::register_local_exception_translator([](std::exception_ptr exception) {
        try {
            std::rethrow_exception(std::move(exception));
        } catch (const Refusal& refusal) {
            raise_own("RequestError", as_valid_utf8(refusal.what()), name_of(refusal.code()));
        } catch (const Error& error) {
            raise_own("Error", as_valid_utf8(error.what()));
        }
    });
    scope.attr("VERSION") = CHEMIN_VERSION;
    scope.attr("CODES") = code_names();
    scope.attr("OPTIONS") = options_by_service();
    scope.def("build", build).def("upgrade", upgrade);
    py::class_<Engine>{scope, "Engine"}
        .def(py::init(&open_engine))
        .def("answer", answer)
        .def("fill_table", fill_table)
        .def("fill_batch", fill_batch)
        .def("search", search)
        .def("info", info)
        .def("tile", tile)
        .def("set_speeds", set_speeds)
        .def("set_prices", set_prices)
        .def("reload", reload);
    scope.def("fleet", answer_fleet);
    define_travellers(scope);
}

}  // namespace chemin::python
