#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/place_command.hpp"
#include "cli/progress_bar.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct AccessibilityArguments : SidesArguments {
    std::string column;
};

/// For each of the places of a CSV text, the number in its row. An empty cell counts nothing.
std::vector<double> opportunities_in(std::string_view text, const std::filesystem::path& file,
                                     const std::string& column, std::span<const ListedPlace> places) {
    std::map<std::size_t, double> by_line;
    std::optional<TableReader> table;
    try {
        table.emplace(text, file.string(), Schema{{{column, Schema::Type::amount}}});
    } catch (const Error&) {
        throw Error{fmt::format("{}: --column needs CSV with a column {}", file.string(), quote(column))};
    }
    table->for_each_row([&](TableReader::Row& row) {
        if (!trim(table->text(row, 0)).empty()) by_line[row.line] = table->needed_number(row, 0);
    });
    std::vector<double> counts;
    for (const ListedPlace& place : places) counts.push_back(by_line[place.line]);
    return counts;
}

void print_sums(const api::Accessibility& result, std::span<const ListedPlace> places, const TableJob& job,
                const Request& request, std::ostream& out) {
    std::vector<std::string> cells{"id", "status"};
    for (const double limit : request.limits) {
        if (request.percentiles.empty()) cells.push_back(fmt::format("within_{}", limit));
        for (const double percentile : request.percentiles)
            cells.push_back(fmt::format("within_{}_p{}", limit, percentile));
    }
    const std::size_t width = cells.size();
    std::string text;
    write_csv_row(text, cells);
    for (std::size_t row = 0; row < result.opportunities.size(); ++row) {
        const std::optional<Refusal>& fault = job.places[row].fault;
        cells = {places[row].label, std::string{fault ? name_of(fault->code()) : "Ok"}};
        for (const double sum : result.opportunities[row]) cells.push_back(decimal_cell(sum));
        cells.resize(width);
        write_csv_row(text, cells);
    }
    if (!(out << text)) throw Error{"cannot write to standard output"};
}

void run_accessibility(AccessibilityArguments& arguments, Console console) {
    arguments.check_sides();
    if (arguments.request.limits.empty()) throw UsageError{"accessibility needs --limits, such as --limits 1800,3600"};
    const OpenedMap map{arguments, console};
    map.expect_roads("accessibility");
    TableJob job{.tolerates_faults = true};
    std::vector<ListedPlace> places;
    if (!arguments.destinations.empty()) {
        places = PlaceFile::read(arguments.sources, *map).places();
        job.source_count = places.size();
    }
    const std::filesystem::path& file = job.source_count ? arguments.destinations : arguments.sources;
    const std::string text = read_text(file);
    const std::vector<ListedPlace> ends = PlaceFile::parse(text, file.string(), &*map).places();
    if (!arguments.column.empty())
        arguments.request.opportunities = opportunities_in(text, file, arguments.column, ends);
    places.insert(places.end(), ends.begin(), ends.end());
    for (const ListedPlace& place : places) job.places.push_back({place.fault});

    ProgressBar bar{console.err};
    const api::Accessibility result = map->accessibility(locations_of(places), arguments.request, job, bar);
    map->confirm();
    bar.erase();
    RowReport report{map.network(), console.err};
    for (std::size_t i = 0; i < places.size(); ++i)
        report.check((i < job.source_count ? arguments.sources : file).string(), places[i], job.places[i].fault);
    report.finish();
    print_sums(result, places, job, arguments.request, console.out);
}

}  // namespace

void define_accessibility(Command& command) {
    AccessibilityArguments& arguments = command.runs(run_accessibility);
    arguments.add_map_and_sides(command);
    command.option("--column", arguments.column, "Of the destinations' CSV, with their opportunities; default 1 each");
    arguments.add_options(command, Service::accessibility, {"sources", "destinations", "fail_fast", "opportunities"});
}

}  // namespace chemin
