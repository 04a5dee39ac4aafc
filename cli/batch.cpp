
#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "cli/progress_bar.hpp"
#include "cli/row_report.hpp"
#include "formats/input/pair_file.hpp"
#include "formats/plain_graph.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

struct BatchArguments : MapArguments {
    std::filesystem::path pairs;
    bool offsets = false;
};

using Cells = std::vector<std::string>;

/// Reads, routes and prints some rows at a time. So memory stays level, and a reader gets the first rows at once.
class BatchRun {
public:
    BatchRun(const BatchArguments& arguments, Console console)
        : console_{console},
          map_{arguments, console},
          request_{arguments.request},
          pairs_{arguments.pairs, *map_, map_.network(), {{.other_names{kLabelKeys}}, {"depart_at"}}},
          file_{arguments.pairs.string()},
          header_{pairs_.header()},
          report_{map_.network(), console.err} {
        if (arguments.offsets && !map_.network().roads) throw UsageError{"--offsets needs a map of roads"};
        // Rows come some at a time, so a value can only be for all places.
        as_usage([&] { option::check(Service::batch, request_, 1); });
        header_.insert(header_.end(), {"status", "weight"});
        if (map_.network().roads) header_.insert(header_.end(), {"distance", "duration", "price"});
        if (arguments.offsets) header_.insert(header_.end(), {"from_offset", "to_offset"});
    }

    void run() {
        constexpr std::size_t kMostRows = 16'384;
        ProgressBar bar{console_.err};
        std::string header;
        write_csv_row(header, distinct_names(header_));
        std::size_t done = 0;
        for (std::size_t count = 1024; console_.out && read_rows(count); count = std::min(2 * count, kMostRows)) {
            outcomes_.assign(rows_.size(), {});
            map_.network().roads ? route_on_roads() : route_on_graph();
            for_each_in_parallel(rows_.size(), [&](std::size_t i) { spell(i); });
            map_->confirm();
            bar.erase();
            // The header waits for the first rows, so that a refused request prints nothing.
            std::string text = std::exchange(header, {});
            for (std::size_t i = 0; i < rows_.size(); ++i) {
                text += outcomes_[i].text;
                report(i);
            }
            console_.out << text << std::flush;
            bar.show(std::to_string(done += rows_.size()) + " rows", pairs_.fraction());
        }
        bar.erase();
        console_.out << header;
        report_.finish();
    }

private:
    struct Outcome {
        std::optional<std::array<Coordinate, 2>> ends;
        std::optional<Refusal> refusal;
        std::vector<double> values;  ///< On roads: those that follow the status.
        std::string weight;          ///< On a graph.
        std::string text;
    };

    /// False if there are no more.
    bool read_rows(std::size_t count) {
        rows_.clear();
        for (TableReader::Row row; rows_.size() < count && pairs_.next(row);) rows_.push_back(std::move(row));
        return !rows_.empty();
    }

    /// Calls `read(i)` for each row, on all threads. Returns the indexes of those that it does not refuse.
    std::vector<std::size_t> read_each(auto read) {
        for_each_in_parallel(rows_.size(), [&](std::size_t i) {
            try {
                read(i);
            } catch (const Refusal& refusal) {
                outcomes_[i].refusal = refusal;
            }
        });
        std::vector<std::size_t> good;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (!outcomes_[i].refusal) good.push_back(i);
        }
        return good;
    }

    void route_on_roads() {
        const std::vector<std::size_t> good =
            read_each([&](std::size_t i) { outcomes_[i].ends = pairs_.places(rows_[i]); });
        std::vector<Coordinate> places;
        std::vector<std::string> departures;
        for (const std::size_t i : good) {
            std::ranges::copy(outcomes_[i].ends.value(), std::back_inserter(places));
            departures.emplace_back(pairs_.text(rows_[i], pairs_.first_other_column() + 1));
        }
        const auto routes = map_->batch(places, request_, departures);
        for (std::size_t i = 0; i < good.size(); ++i) {
            Outcome& outcome = outcomes_[good[i]];
            if (const auto* found = std::get_if<PairRoute>(&routes[i])) {
                outcome.values = {found->weight,
                                  found->totals.distance,
                                  found->totals.duration,
                                  found->totals.price,
                                  rounded_offset(found->offsets[0]),
                                  rounded_offset(found->offsets[1])};
            } else {
                outcome.refusal = std::get<Refusal>(routes[i]);
            }
        }
    }

    void route_on_graph() {
        std::vector<VertexPair> ends(rows_.size());
        const std::vector<std::size_t> good = read_each([&](std::size_t i) { ends[i] = pairs_.vertices(rows_[i]); });
        for (std::size_t i = 0; i < good.size(); ++i) ends[i] = ends[good[i]];
        ends.resize(good.size());
        const std::vector<Cost> costs = map_->path_costs(ends, request_);
        for (std::size_t i = 0; i < good.size(); ++i) {
            if (costs[i] == kInfinity) outcomes_[good[i]].refusal = {Code::no_route, ""};
            if (costs[i] < kInfinity)
                outcomes_[good[i]].weight = spell_weight(map_.network(), costs[i], ends[i][0], ends[i][1]);
        }
    }

    void spell(std::size_t row) {
        Outcome& outcome = outcomes_[row];
        Cells& cells = rows_[row].cells;
        cells.resize(pairs_.header().size());
        cells.emplace_back(outcome.refusal ? name_of(outcome.refusal->code()) : "Ok");
        if (!outcome.weight.empty()) cells.push_back(outcome.weight);
        std::ranges::transform(outcome.values, std::back_inserter(cells), decimal_cell);
        cells.resize(header_.size());
        write_csv_row(outcome.text, cells);
    }

    void report(std::size_t row) {
        const Outcome& outcome = outcomes_[row];
        const std::size_t line = rows_[row].line;
        const Refusal* refusal =
            outcome.refusal && outcome.refusal->code() != Code::no_route ? &*outcome.refusal : nullptr;
        bool is_told = false;
        for (std::size_t end = 0; outcome.ends && end < 2; ++end) {
            const ListedPlace place{std::string{pairs_.text(rows_[row], pairs_.first_other_column())}, line,
                                    (*outcome.ends)[end]};
            is_told |= report_.check_bounds(file_, place, refusal != nullptr);
        }
        if (refusal != nullptr && !is_told) report_.complain(file_, line, refusal->what());
    }

    Console console_;
    OpenedMap map_;
    const Request& request_;
    PairFile pairs_;
    std::string file_;
    Cells header_;
    std::vector<TableReader::Row> rows_;
    RowReport report_;
    std::vector<Outcome> outcomes_;
};

void run_batch(BatchArguments& arguments, Console console) { BatchRun{arguments, console}.run(); }

}  // namespace

void define_batch(Command& command) {
    BatchArguments& arguments = command.runs(run_batch);
    arguments.add_map(command);
    command
        .input("PAIRS", arguments.pairs,
               "CSV with from_lon,from_lat,to_lon,to_lat or addresses in from,to, and perhaps depart_at; "
               "source,target; or from_x,from_y,to_x,to_y")
        .required();
    command.flag("--offsets", arguments.offsets, "Also how many metres each place lies from its road");
    arguments.add_options(command, Service::batch);
}

}  // namespace chemin
