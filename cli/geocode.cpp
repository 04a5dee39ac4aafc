#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "cli/row_report.hpp"
#include "formats/geocoded_rows.hpp"
#include "routing/geocoding/geocoder.hpp"

namespace chemin {
namespace {

struct GeocodeArguments : MapArguments {
    std::filesystem::path file;
    std::filesystem::path output;
    SearchRequest search;
};

void run_geocode(GeocodeArguments& arguments, Console console) {
    const OpenedMap map{arguments, console};
    map.expect_roads("geocode");
    TableReader table{arguments.file, GeocodedRows::schema()};
    GeocodedRows geocoded{*map, table, arguments.search};
    OutputFile output{arguments.output, console.out};
    RowReport report{map.network(), console.err};
    ProgressBar bar{console.err};
    write_csv_row(output.text, geocoded.header());
    std::size_t done = 0;
    for (auto rows = geocoded.next(); !rows.empty(); rows = geocoded.next()) {
        bar.erase();
        for (const GeocodedRows::Row& row : rows) {
            write_csv_row(output.text, row.cells);
            if (row.refusal) report.complain(arguments.file.string(), row.line, row.refusal->what());
        }
        output.flush();
        bar.show(std::to_string(done += rows.size()) + " rows", table.fraction());
    }
    bar.erase();
    output.finish();
    report.finish();
}

}  // namespace

void define_geocode(Command& command) {
    GeocodeArguments& arguments = command.runs(run_geocode);
    arguments.add_bare_map(command);
    command.input("FILE", arguments.file, "CSV with addresses, in one column or several, or with lon,lat").required();
    command.destination("-o,--output", arguments.output, FileFormat::csv,
                        "The CSV file to write; default: standard output");
    command.options({&arguments.search}, {"q", "limit"});
    command.add_threads();
}

}  // namespace chemin
