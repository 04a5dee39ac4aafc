#include <fmt/core.h>

#include "cli/open_request.hpp"
#include "cli/pair_file.hpp"
#include "cli/row_report.hpp"
#include "routing/table/table_finder.hpp"

namespace chemin {
namespace {

struct Place {
    std::string label;
    std::optional<Code> fault{};
};

/// Snaps the rows of a file into `places`, and lists those that did in `snapped`.
std::vector<Place> read_places(const std::filesystem::path& path, const Costing& costing, std::vector<Choices>& places,
                               std::vector<std::size_t>& snapped, std::ostream& err) {
    constexpr std::array<std::string_view, 2> kColumns{"lon", "lat"};
    CsvTable table = CsvTable::parse(read_text(path), kColumns, path.string());
    const auto label = std::ranges::find_if(table.header, [](const std::string& name) {
        return is_one_of(lower_case(name), {"id", "name"});
    });
    Snapper snapper;
    RowReport report{path, err};
    std::vector<Place> read;
    for (CsvTable::Row& row : table.rows) {
        read.push_back(
            {label == table.header.end() ? std::to_string(read.size() + 1) : row.cells[label - table.header.begin()]});
        try {
            places.push_back(snapper.choices(costing, std::array{Waypoint{read_place(table, row, 0)}}).front());
            snapped.push_back(places.size() - 1);
        } catch (const Refusal& refusal) {
            read.back().fault = refusal.code();
            // The message numbers the coordinates of a request, and a row has only one.
            const std::string_view hint = cut(refusal.what(), ':').second;
            report.complain(row.line,
                            refusal.code() != Code::no_segment
                                ? refusal.what()
                                : fmt::format("There is no road near this place{}{}", hint.empty() ? "" : ":", hint));
        }
    }
    report.finish();
    return read;
}

/// `cells` has one for each destination without a fault, unless the source has one.
void print_source(const Place& source, std::span<const Place> destinations, std::span<const Cell> cells,
                  std::ostream& out) {
    std::string text;
    auto cell = cells.begin();
    for (const Place& destination : destinations) {
        std::array<std::string, 6> row{source.label, destination.label, std::string{name_of(Code::no_route)}};
        if (source.fault || destination.fault) {
            row[2] = name_of(source.fault ? *source.fault : *destination.fault);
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
    OpenRequest request{arguments.query};
    if (!request.network.roads)
        throw Error{fmt::format("{}: a table needs a map of roads; use 'chemin batch'", arguments.query.map.string())};
    const Method method = take_method(request.query.options, request.costing);
    TablePlaces places;
    const std::vector<Place> sources =
        read_places(arguments.sources, request.costing, places.choices, places.sources, console.err);
    const std::vector<Place> destinations =
        arguments.destinations.empty()
            ? sources
            : read_places(arguments.destinations, request.costing, places.choices, places.targets, console.err);
    if (arguments.destinations.empty()) places.targets = places.sources;

    console.out << "from,to,status,distance,duration,price\n";
    auto source = sources.begin();
    const auto print_faulty_sources = [&] {
        for (; source != sources.end() && source->fault; ++source) print_source(*source, destinations, {}, console.out);
    };
    Router router;
    TableFinder{}.run(method, router, places, {true, true, true}, [&](std::span<Cell> cells) {
        print_faulty_sources();
        print_source(*source++, destinations, cells, console.out);
    });
    print_faulty_sources();
}

}  // namespace chemin
