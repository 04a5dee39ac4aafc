#include <tbb/parallel_for.h>

#include "cli/opened_map.hpp"
#include "cli/progress_bar.hpp"
#include "cli/row_report.hpp"
#include "formats/input/pair_file.hpp"
#include "formats/plain_graph.hpp"

namespace chemin {
namespace {

using Cells = std::vector<std::string>;

/// Reads, routes and prints some rows at a time. So memory stays level, and a reader gets the first rows at once.
class BatchRun {
public:
    BatchRun(const BatchArguments& arguments, Console console)
        : console_{console},
          map_{arguments.query, console},
          request_{map_.request(Service::batch)},
          pairs_{arguments.pairs, map_.network()},
          file_{arguments.pairs.string()},
          header_{pairs_.table.header},
          report_{map_.network(), console.err} {
        if (arguments.offsets && !map_.network().roads) throw UsageError{"--offsets needs a map of roads"};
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
        for (std::size_t count = 1024; console_.out && pairs_.read_rows(count);
             count = std::min(2 * count, kMostRows)) {
            outcomes_.assign(rows().size(), {});
            map_.network().roads ? route_on_roads() : route_on_graph();
            tbb::parallel_for(std::size_t{0}, rows().size(), [&](std::size_t i) { spell(i); });
            bar.erase();
            // The header waits for the first rows, so that a refused request prints nothing.
            std::string text = std::exchange(header, {});
            for (std::size_t i = 0; i < rows().size(); ++i) {
                text += outcomes_[i].text;
                report(i);
            }
            console_.out << text << std::flush;
            bar.show(std::to_string(done += rows().size()) + " rows", pairs_.fraction());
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

    std::vector<CsvTable::Row>& rows() { return pairs_.table.rows; }

    /// Calls `read(i)` for each row. Returns the indexes of those that it does not refuse.
    std::vector<std::size_t> read_each(auto read) {
        std::vector<std::size_t> good;
        for (std::size_t i = 0; i < rows().size(); ++i) {
            try {
                read(i);
                good.push_back(i);
            } catch (const Refusal& refusal) {
                outcomes_[i].refusal = refusal;
            }
        }
        return good;
    }

    void route_on_roads() {
        request_.coordinates.clear();
        const std::vector<std::size_t> good = read_each([&](std::size_t i) {
            outcomes_[i].ends = pairs_.places(rows()[i]);
            std::ranges::copy(*outcomes_[i].ends, std::back_inserter(request_.coordinates));
        });
        Progress silent;
        const BatchResult result = map_.engine().batch(request_, silent);
        for (std::size_t i = 0; i < good.size(); ++i) {
            Outcome& outcome = outcomes_[good[i]];
            if (const auto* found = std::get_if<BatchResult::Found>(&result.routes[i])) {
                outcome.values = {found->weight,
                                  found->used.length.units(),
                                  found->used.duration.units(),
                                  result.costing.tariff().price(found->used).total(),
                                  rounded_offset(found->offsets[0]),
                                  rounded_offset(found->offsets[1])};
            } else {
                outcome.refusal = std::get<Refusal>(result.routes[i]);
            }
        }
    }

    void route_on_graph() {
        std::vector<VertexPair> ends;
        const std::vector<std::size_t> good =
            read_each([&](std::size_t i) { ends.push_back(pairs_.vertices(rows()[i])); });
        const std::vector<Cost> costs = map_.engine().path_costs(request_.options, ends);
        for (std::size_t i = 0; i < good.size(); ++i) {
            if (costs[i] == kInfinity) outcomes_[good[i]].refusal = {Code::no_route, ""};
            if (costs[i] < kInfinity)
                outcomes_[good[i]].weight = spell_weight(map_.network(), costs[i], ends[i][0], ends[i][1]);
        }
    }

    void spell(std::size_t row) {
        Outcome& outcome = outcomes_[row];
        Cells& cells = rows()[row].cells;
        cells.resize(pairs_.table.header.size());
        cells.emplace_back(outcome.refusal ? name_of(outcome.refusal->code()) : "Ok");
        if (!outcome.weight.empty()) cells.push_back(outcome.weight);
        std::ranges::transform(outcome.values, std::back_inserter(cells), decimal_cell);
        cells.resize(header_.size());
        write_csv_row(outcome.text, cells);
    }

    void report(std::size_t row) {
        const Outcome& outcome = outcomes_[row];
        const std::size_t line = rows()[row].line;
        const Refusal* refusal =
            outcome.refusal && outcome.refusal->code() != Code::no_route ? &*outcome.refusal : nullptr;
        bool is_told = false;
        for (std::size_t end = 0; outcome.ends && end < 2; ++end) {
            const ListedPlace place{label_ ? rows()[row].cells[*label_] : "", line, (*outcome.ends)[end]};
            is_told |= report_.check_bounds(file_, place, refusal != nullptr);
        }
        if (refusal != nullptr && !is_told) report_.complain(file_, line, refusal->what());
    }

    Console console_;
    OpenedMap map_;
    Request request_;
    PairFile pairs_;
    std::string file_;
    Cells header_;
    std::optional<std::size_t> label_ = pairs_.table.find_column(kLabelKeys);
    RowReport report_;
    std::vector<Outcome> outcomes_;
};

}  // namespace

void run_batch(const BatchArguments& arguments, Console console) { BatchRun{arguments, console}.run(); }

}  // namespace chemin
