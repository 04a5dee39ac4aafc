#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "cli/place_command.hpp"
#include "cli/progress_bar.hpp"
#include "cli/row_report.hpp"
#include "support/csv.hpp"

namespace chemin {
namespace {

struct TableArguments : SidesArguments {
    bool offsets = false;
};

/// Prints a row for each cell.
class TablePrinter {
public:
    TablePrinter(const TableArguments& arguments, Console console)
        : arguments_{arguments}, console_{console}, map_{arguments, console}, bar_{console.err} {
        map_.expect_roads("a table");
        add_places(arguments.sources);
        source_count_ = places_.size();
        if (arguments.destinations.empty()) return;
        job_.source_count = source_count_;
        add_places(arguments.destinations);
    }

    void run() {
        // The nearest are few, so they can wait for their turn while all threads search.
        job_.is_in_order = arguments_.request.nearest == 0;
        std::vector<std::string> waiting(job_.is_in_order ? 0 : source_count_);
        job_.start = [&](std::size_t /*rows*/, std::size_t /*columns*/) { start(); };
        job_.take_row = [&](const TableRow& row) {
            if (!job_.is_in_order) return void(waiting[row.number] = spell(row));
            print(spell(row));
            bar_.reach(static_cast<double>(row.number + 1) / static_cast<double>(source_count_));
        };
        map_->table(locations_of(places_), arguments_.request, job_, bar_);
        for (const std::string& text : waiting) print(text);
        map_->confirm();
    }

private:
    void add_places(const std::filesystem::path& path) {
        for (ListedPlace& place : PlaceFile::read(path, *map_).places()) {
            job_.places.push_back({place.fault});
            places_.push_back(std::move(place));
        }
    }

    void print(std::string_view text) {
        bar_.erase();
        if (!(console_.out << text)) throw Error{"cannot write to standard output"};
    }

    void start() {
        bar_.erase();
        RowReport report{map_.network(), console_.err};
        for (std::size_t i = 0; i < places_.size(); ++i)
            report.check((i < source_count_ ? arguments_.sources : arguments_.destinations).string(), places_[i],
                         job_.places[i].fault);
        report.finish();
        std::string header = "from,to,status,distance,duration,price";
        if (arguments_.offsets) header += ",from_offset,to_offset";
        for (const std::string& name : details_) header += ',' + name;
        print(header + '\n');
    }

    std::string spell(const TableRow& row) const {
        std::string text;
        const bool is_whole = arguments_.request.nearest == 0;
        for (std::size_t i = 0; i < (is_whole ? row.cells.size() : row.columns.size()); ++i)
            spell_cell(text, row, is_whole ? i : row.columns[i], i);
        if (!is_whole && row.columns.empty()) spell_cell(text, row, std::nullopt, 0);
        return text;
    }

    /// Without a column, the row is of a source from which no destination is reached.
    void spell_cell(std::string& text, const TableRow& whole, std::optional<std::size_t> column,
                    std::size_t index) const {
        const std::size_t row = whole.number;
        const Cell cell = column ? whole.cells[index] : Cell{};
        const std::size_t to = job_.source_count.value_or(0) + column.value_or(0);
        const TableJob::Place& source = job_.places[row];
        const TableJob::Place& destination = column ? job_.places[to] : source;
        const std::optional<Refusal>& fault = source.fault ? source.fault : destination.fault;
        std::array<std::string, 8> cells{places_[row].label, column ? places_[to].label : ""};
        cells[2] = cell.has_route() ? "Ok" : name_of(fault ? fault->code() : Code::no_route);
        if (cell.has_route() && wanted_.length) cells[3] = decimal_cell(cell.length.units());
        if (cell.has_route() && wanted_.duration) cells[4] = decimal_cell(cell.duration.units());
        if (cell.has_route() && wanted_.price && !std::isnan(cell.price)) cells[5] = decimal_cell(cell.price);
        if (arguments_.offsets && !source.fault) cells[6] = decimal_cell(rounded_offset(source.offset));
        if (arguments_.offsets && column && !destination.fault)
            cells[7] = decimal_cell(rounded_offset(destination.offset));
        write_csv_row(text, std::span{cells}.first(arguments_.offsets ? 8 : 6));
        for (std::size_t number = 0; number < details_.size(); ++number) {
            text.back() = ',';
            if (column && !std::isnan(whole.detail(index, number))) text += decimal_cell(whole.detail(index, number));
            text += '\n';
        }
    }

    const TableArguments& arguments_;
    WantedValues wanted_ = wanted_values(arguments_.request);
    std::vector<std::string> details_ = details_of_table(arguments_.request);
    Console console_;
    OpenedMap map_;
    ProgressBar bar_;
    std::vector<ListedPlace> places_;  ///< The sources, and then any destinations.
    std::size_t source_count_ = 0;
    TableJob job_{.tolerates_faults = true};
};

void run_table(TableArguments& arguments, Console console) {
    arguments.check_sides();
    if (arguments.given->has_read("nearest") && arguments.request.nearest == 0)
        throw UsageError{"--nearest must be at least 1"};
    if (arguments.request.annotations.empty()) want_all_values(arguments.request);
    TablePrinter{arguments, console}.run();
}

}  // namespace

void define_table(Command& command) {
    TableArguments& arguments = command.runs(run_table);
    arguments.add_map_and_sides(command);
    command.flag("--offsets", arguments.offsets, "Also how many metres each place lies from its road");
    // The files are its sides, and its rows have no waypoints.
    arguments.add_options(command, Service::table,
                          {"sources", "destinations", "fail_fast", "skip_waypoints", "generate_hints", "hints"});
}

}  // namespace chemin
