#include <fmt/core.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "engine/map_builder.hpp"
#include "engine/options/options.hpp"
#include "formats/fleet/answer.hpp"
#include "formats/input/option_reader.hpp"
#include "formats/input/speed_file.hpp"
#include "formats/json/answers.hpp"
#include "formats/json/field_writer.hpp"
#include "formats/json/replies.hpp"
#include "formats/learning.hpp"
#include "formats/tiles/vector_tile.hpp"
#include "python/binding/grid_view.hpp"
#include "python/binding/json_objects.hpp"
#include "python/binding/services.hpp"
#include "python/binding/watch.hpp"
#include "support/file.hpp"
#include "support/unicode.hpp"

namespace chemin::python {
namespace {

using Path = std::filesystem::path;

/// Calls `write(body, transaction)` under a watch.
py::bytes written(const Engine& engine, py::handle report, auto write) {
    Buffer body;
    Watch::run(report, [&](Progress& /*progress*/) {
        const Transaction map{engine};
        write(body, map);
        map.confirm();
    });
    return {body.GetString(), body.GetSize()};
}

std::unique_ptr<Engine> open_engine(const Path& path, bool verifies, std::optional<std::size_t> weight_cache_bytes) {
    const py::gil_scoped_release release;
    return std::make_unique<Engine>(Snapshot::open_roads(path, verifies),
                                    EngineSettings{.weight_cache_bytes = weight_cache_bytes});
}

py::object answer(const Engine& engine, const std::string& name, const std::string& profile, py::handle places,
                  const std::string& options, py::handle report) {
    const std::optional<Service> service = named<Service>(kServiceNames, name);
    if (!service || !has_answer(*service)) throw py::value_error{"there is no such service"};
    const PlacesView view{places};
    const py::bytes reply = written(engine, report, [&](Buffer& body, const Transaction& map) {
        write_answer(body, map, *service, view.all(), read_request(*service, profile, options));
    });
    return objects_of_json(reply);
}

/// `engine` is null without a map.
py::bytes answer_fleet(const Engine* engine, const std::string& problem, const std::string& options,
                       py::handle report) {
    Buffer body;
    Watch::run(report, [&](Progress& progress) {
        const auto map = engine != nullptr ? std::make_unique<Transaction>(*engine) : nullptr;
        write_fleet_answer(body, map.get(), problem, read_options<FleetOptions>(options), progress);
        if (map) map->confirm();
    });
    return {body.GetString(), body.GetSize()};
}

py::bytes learn(const Engine& engine, const std::string& profile, const std::vector<Path>& logs, const Path& output,
                const std::optional<Path>& plot, py::handle report) {
    api::Learning learning;
    Watch::run(report, [&](Progress& progress) {
        learning = learn_from_files(Transaction{engine}, logs, output, {profile, plot.value_or(Path{})}, progress);
    });
    Buffer body;
    write_success(body, [&](Json& json) { FieldWriter{json, {}}.members(learning); });
    return {body.GetString(), body.GetSize()};
}

py::bytes info(const Engine& engine) {
    return written(engine, py::none{}, [&](Buffer& body, const Transaction& map) {
        write_success(body, [&](Json& json) { write_info_members(json, map.snapshot()); });
    });
}

py::bytes tile(const Engine& engine, const std::string& profile, unsigned zoom, unsigned x, unsigned y) {
    return written(engine, py::none{}, [&](Buffer& body, const Transaction& map) {
        append(body, vector_tile(map, profile, TileFrame::at(zoom, x, y)));
    });
}

/// From a file or else from rows of two nodes and a speed, which may be NaN in a patch.
std::size_t set_speeds(Engine& engine, const std::string& profile, const std::optional<Path>& file, py::handle rows,
                       const std::vector<std::array<std::string, 2>>& dates, bool is_patch) {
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
        if (!dates.empty()) set_dates(speeds.back(), dates.at(row)[0], dates.at(row)[1]);
    }
    return is_patch ? engine.patch_speeds(profile, speeds) : engine.set_speeds(profile, speeds);
}

void set_prices(Engine& engine, const std::string& profile, const std::string& options) {
    const py::gil_scoped_release release;
    engine.set_prices(profile, read_options<api::Prices>(options));
}

/// From a file or else from bytes. Without either, it takes the messages back.
std::array<std::size_t, 3> set_realtime(Engine& engine, const std::string& feed, const std::optional<Path>& file,
                                        const std::optional<std::string>& bytes, double max_age) {
    const py::gil_scoped_release release;
    if (!file && !bytes) {
        engine.clear_realtime(feed);
        return {};
    }
    const api::RealtimeCounts counts = engine.set_realtime({feed, file ? read_text(*file) : *bytes, max_age});
    return {counts.trips, counts.alerts, counts.unknown};
}

void reload(Engine& engine, const Path& path, bool verifies) {
    const py::gil_scoped_release release;
    engine.replace(Snapshot::open_roads(path, verifies));
}

/// Returns the profiles' warnings.
std::vector<std::string> build(const std::vector<Path>& inputs, const Path& output, const std::string& json,
                               py::handle report) {
    auto options = read_options<ImportOptions>(json);
    std::vector<std::string> warnings;
    options.warn = [&](const std::string& warning) { warnings.push_back(as_valid_utf8(warning)); };
    Watch::run(report, [&](Progress& progress) { build_map_file(inputs, options, output, progress); });
    return warnings;
}

void upgrade(const Path& path, const Path& output, py::handle report) {
    Watch::run(report, [&](Progress& progress) { upgrade_map_file(path, output, progress); });
}

std::map<std::string_view, py::dict> options_by_service() {
    std::map<std::string_view, py::dict> options;
    const auto add = [&](std::string_view name, const option::Target& target) {
        for (const option::Description& known : describe(target))
            options[name][py::cast(known.row.name)] = known.row.help;
    };
    Request request;
    for (std::size_t i = 0; i < kServiceNames.size(); ++i) add(kServiceNames[i], {&request, static_cast<Service>(i)});
    api::Prices prices;
    add("prices", {&prices});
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
    scope.def("build", build).def("upgrade", upgrade).def("addresses", addresses);
    py::class_<Engine>{scope, "Engine"}
        .def(py::init(&open_engine))
        .def("answer", answer)
        .def("fill_table", fill_table)
        .def("sum_opportunities", sum_opportunities)
        .def("fill_batch", fill_batch)
        .def("search", search)
        .def("find_places", find_places)
        .def("geocode", geocode_rows)
        .def("learn", learn)
        .def("info", info)
        .def("tile", tile)
        .def("set_speeds", set_speeds)
        .def("set_prices", set_prices)
        .def("set_realtime", set_realtime)
        .def("reload", reload);
    scope.def("fleet", answer_fleet);
    define_travellers(scope);
}

}  // namespace chemin::python
