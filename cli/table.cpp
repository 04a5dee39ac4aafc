#include <fmt/core.h>

#include <utility>

#include "cli/opened_map.hpp"
#include "cli/row_report.hpp"
#include "formats/input/pair_file.hpp"
#include "support/file.hpp"

namespace chemin {
namespace {

/// A row of a file of places.
struct Place {
    std::string label;
    Coordinate location{};
    std::optional<Refusal> fault{};
};

/// Marks the places that have no road under the request's options.
void check_places(const Engine& engine, Request request, std::span<Place> places) {
    for (const Place& place : places) {
        if (!place.fault) request.coordinates.push_back(place.location);
    }
    const std::vector<std::optional<Refusal>> refusals = engine.check_places(request);
    auto refusal = refusals.begin();
    for (Place& place : places) {
        if (place.fault) continue;
        if (const std::optional<Refusal>& own = *refusal++) place.fault = {own->code(), place_complaint(*own)};
    }
}

std::vector<Place> read_places(const std::filesystem::path& path, const Engine& engine, const Request& request,
                               std::ostream& err) {
    constexpr std::array<std::string_view, 2> kColumns{"lon", "lat"};
    CsvTable table = CsvTable::parse(read_text(path), kColumns, path.string());
    const auto label = std::ranges::find_if(table.header, [](const std::string& name) {
        return is_one_of(lower_case(name), {"id", "name"});
    });
    std::vector<Place> places;
    for (CsvTable::Row& row : table.rows) {
        places.push_back({label == table.header.end() ? std::to_string(places.size() + 1)
                                                      : row.cells[label - table.header.begin()]});
        try {
            places.back().location = read_place(table, row, 0);
        } catch (const Refusal& refusal) {
            places.back().fault = refusal;
        }
    }
    check_places(engine, request, places);
    RowReport report{path, err};
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i].fault) report.complain(table.rows[i].line, places[i].fault->what());
    }
    report.finish();
    return places;
}

/// Adds the places without a fault to the request's coordinates, and returns their indexes.
std::vector<std::size_t> add_places(std::span<const Place> places, Request& request) {
    std::vector<std::size_t> indexes;
    for (const Place& place : places) {
        if (place.fault) continue;
        indexes.push_back(request.coordinates.size());
        request.coordinates.push_back(place.location);
    }
    return indexes;
}

/// `cells` has one for each destination without a fault, unless the source has one.
void print_source(const Place& source, std::span<const Place> destinations, std::span<const Cell> cells,
                  std::ostream& out) {
    std::string text;
    auto cell = cells.begin();
    for (const Place& destination : destinations) {
        std::array<std::string, 6> row{source.label, destination.label, std::string{name_of(Code::no_route)}};
        if (source.fault || destination.fault) {
            row[2] = name_of((source.fault ? source.fault : destination.fault)->code());
        } else if (const Cell& found = *cell++; found.has_route()) {
            row = {source.label,
                   destination.label,
                   "Ok",
                   decimal(found.length.units()),
                   decimal(found.duration.units()),
                   decimal(found.price)};
        }
        write_csv_row(text, row);
    }
    out << text;
}

}  // namespace

void run_table(const TableArguments& arguments, Console console) {
    const OpenedMap map{arguments.query, console};
    if (!map.network().roads)
        throw Error{fmt::format("{}: a table needs a map of roads; use 'chemin batch'", arguments.query.map.string())};
    Request request = map.request(Service::batch);
    const bool is_square = arguments.destinations.empty();
    const std::vector<Place> sources = read_places(arguments.sources, map.engine(), request, console.err);
    const std::vector<Place> destinations =
        is_square ? sources : read_places(arguments.destinations, map.engine(), request, console.err);
    RequestOptions& options = request.options;
    options.sources = add_places(sources, request);
    options.destinations = is_square ? options.sources : add_places(destinations, request);
    options.annotations = {Annotation::duration, Annotation::distance, Annotation::price};

    // The header waits for the first row, so that a refused request prints nothing.
    std::string_view header = "from,to,status,distance,duration,price\n";
    auto source = sources.begin();
    const auto print_faulty_sources = [&] {
        console.out << std::exchange(header, {});
        for (; source != sources.end() && source->fault; ++source) print_source(*source, destinations, {}, console.out);
    };
    if (!request.coordinates.empty()) {
        map.engine().table(request, [&](std::span<Cell> cells) {
            print_faulty_sources();
            print_source(*source++, destinations, cells, console.out);
        });
    }
    print_faulty_sources();
}

}  // namespace chemin
