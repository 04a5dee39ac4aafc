#include <numeric>

#include "cli/opened_map.hpp"
#include "cli/progress_bar.hpp"
#include "cli/row_report.hpp"
#include "engine/bulk_table.hpp"
#include "support/csv.hpp"

namespace chemin {
namespace {

/// The sources or the destinations: some consecutive places of the request.
struct TableSide {
    std::string file;
    std::size_t first = 0;
    std::size_t count = 0;

    std::vector<std::size_t> indexes() const {
        std::vector<std::size_t> all(count);
        std::iota(all.begin(), all.end(), first);
        return all;
    }
};

class TableRun {
public:
    TableRun(const TableArguments& arguments, Console console)
        : arguments_{arguments}, console_{console}, map_{arguments.query, console}, bar_{console.err} {
        map_.expect_roads("a table");
        request_ = map_.request(Service::table);
        sources_ = add_places(arguments.sources);
        destinations_ = arguments.destinations.empty() ? sources_ : add_places(arguments.destinations);
        request_.options.sources = sources_.indexes();
        request_.options.destinations = destinations_.indexes();
        if (!request_.options.transit)
            request_.options.annotations = {Annotation::duration, Annotation::distance, Annotation::price};
        table_.start = [&] { start(); };
    }

    void print_all() {
        table_.is_in_order = true;
        table_.take_row = [&](std::size_t row, std::span<const Cell> cells) {
            std::string text;
            for (std::size_t column = 0; column < cells.size(); ++column) spell(text, row, column, cells[column]);
            bar_.erase();
            if (!(console_.out << text)) throw Error{"cannot write to standard output"};
            bar_.reach(static_cast<double>(row + 1) / static_cast<double>(sources_.count));
        };
        map_.engine().bulk_table(request_, table_, bar_);
    }

    void print_nearest() {
        std::vector<std::vector<std::pair<std::uint32_t, Cell>>> nearest(sources_.count);
        table_.take_row = [&](std::size_t row, std::span<const Cell> cells) {
            const std::vector<std::uint32_t> columns = nearest_columns(cells, arguments_.nearest);
            nearest[row].reserve(columns.size());
            for (const std::uint32_t column : columns) nearest[row].emplace_back(column, cells[column]);
        };
        map_.engine().bulk_table(request_, table_, bar_);
        bar_.erase();
        for (std::size_t row = 0; row < nearest.size(); ++row) {
            std::string text;
            for (const auto& [column, cell] : nearest[row]) spell(text, row, column, cell);
            if (nearest[row].empty()) spell(text, row, std::nullopt, {});
            console_.out << text;
        }
    }

private:
    TableSide add_places(const std::filesystem::path& path) {
        const std::size_t first = places_.size();
        for (ListedPlace& place : PlaceFile::read(path).places()) {
            request_.coordinates.push_back(place.location);
            table_.places.push_back({place.fault});
            places_.push_back(std::move(place));
        }
        return {path.string(), first, places_.size() - first};
    }

    void start() {
        bar_.erase();
        RowReport report{map_.network(), console_.err};
        for (std::size_t i = 0; i < places_.size(); ++i)
            report.check((i < sources_.count ? sources_ : destinations_).file, places_[i], table_.places[i].fault);
        report.finish();
        console_.out << "from,to,status,distance,duration,price"
                     << (arguments_.offsets ? ",from_offset,to_offset\n" : "\n");
    }

    /// Without a column, the row is of a source from which no destination is reached.
    void spell(std::string& text, std::size_t row, std::optional<std::size_t> column, const Cell& cell) const {
        const std::size_t to = destinations_.first + column.value_or(0);
        const BulkTable::Place& source = table_.places[row];
        const BulkTable::Place& destination = column ? table_.places[to] : source;
        const std::optional<Refusal>& fault = source.fault ? source.fault : destination.fault;
        std::array<std::string, 8> cells{places_[row].label, column ? places_[to].label : ""};
        cells[2] = cell.has_route() ? "Ok" : name_of(fault ? fault->code() : Code::no_route);
        if (cell.has_route()) cells[4] = decimal_cell(cell.duration.units());
        if (cell.has_route() && !request_.options.transit) {
            cells[3] = decimal_cell(cell.length.units());
            cells[5] = decimal_cell(cell.price);
        }
        if (arguments_.offsets && !source.fault) cells[6] = decimal_cell(rounded_offset(source.offset));
        if (arguments_.offsets && column && !destination.fault)
            cells[7] = decimal_cell(rounded_offset(destination.offset));
        write_csv_row(text, std::span{cells}.first(arguments_.offsets ? 8 : 6));
    }

    const TableArguments& arguments_;
    Console console_;
    OpenedMap map_;
    ProgressBar bar_;
    Request request_;
    std::vector<ListedPlace> places_;
    TableSide sources_;
    TableSide destinations_;
    BulkTable table_;
};

}  // namespace

void run_table(const TableArguments& arguments, Console console) {
    if (arguments.sources == "-" && arguments.destinations == "-")
        throw UsageError{"only one of the files can be standard input"};
    TableRun run{arguments, console};
    arguments.nearest > 0 ? run.print_nearest() : run.print_all();
}

}  // namespace chemin
