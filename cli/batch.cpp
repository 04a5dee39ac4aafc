#include "cli/opened_map.hpp"
#include "cli/row_report.hpp"
#include "formats/input/pair_file.hpp"
#include "formats/plain_graph.hpp"

namespace chemin {
namespace {

using Cells = std::vector<std::string>;

/// What a row gets: the cells that are added to it, and perhaps a line on standard error.
struct Outcome {
    Cells cells;
    std::string complaint{};

    static Outcome of(const Refusal& refusal) {
        return {{std::string{name_of(refusal.code())}}, refusal.code() == Code::no_route ? "" : refusal.what()};
    }
};

/// Calls `read(row)` for each row. Those that it refuses have their outcome; the others' indexes are returned.
std::vector<std::size_t> read_rows(CsvTable& table, std::span<Outcome> outcomes, auto read) {
    std::vector<std::size_t> good;
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        try {
            read(table.rows[i]);
            good.push_back(i);
        } catch (const Refusal& refusal) {
            outcomes[i] = Outcome::of(refusal);
        }
    }
    return good;
}

void route_on_roads(const Engine& engine, Request request, PairFile& pairs, std::span<Outcome> outcomes) {
    const std::vector<std::size_t> rows = read_rows(pairs.table, outcomes, [&](CsvTable::Row& row) {
        std::ranges::copy(pairs.places(row), std::back_inserter(request.coordinates));
    });
    const BatchResult result = engine.batch(request);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto* totals = std::get_if<WeighedTotals>(&result.routes[i]);
        outcomes[rows[i]] = totals == nullptr
                                ? Outcome::of(std::get<Refusal>(result.routes[i]))
                                : Outcome{{"Ok", decimal(totals->weight), decimal(totals->used.length.units()),
                                           decimal(totals->used.duration.units()),
                                           decimal(result.costing.tariff().price(totals->used).total())}};
    }
}

void route_on_graph(const OpenedMap& map, const RequestOptions& options, PairFile& pairs, std::span<Outcome> outcomes) {
    std::vector<VertexPair> ends;
    const std::vector<std::size_t> rows =
        read_rows(pairs.table, outcomes, [&](CsvTable::Row& row) { ends.push_back(pairs.vertices(row)); });
    const std::vector<Cost> costs = map.engine().path_costs(options, ends);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        outcomes[rows[i]].cells = costs[i] < kInfinity
                                      ? Cells{"Ok", spell_weight(map.network(), costs[i], ends[i][0], ends[i][1])}
                                      : Cells{std::string{name_of(Code::no_route)}};
    }
}

}  // namespace

void run_batch(const QueryArguments& arguments, const std::filesystem::path& path, Console console) {
    const OpenedMap map{arguments, console};
    const Request request = map.request(Service::batch);
    PairFile pairs{path, map.network()};
    CsvTable& table = pairs.table;
    std::vector<Outcome> outcomes(table.rows.size());
    map.network().roads ? route_on_roads(map.engine(), request, pairs, outcomes)
                        : route_on_graph(map, request.options, pairs, outcomes);

    const Cells results =
        map.network().roads ? Cells{"status", "weight", "distance", "duration", "price"} : Cells{"status", "weight"};
    const auto print = [&](Cells cells, const Cells& added) {
        cells.resize(table.header.size());
        cells.insert(cells.end(), added.begin(), added.end());
        cells.resize(table.header.size() + results.size());
        std::string line;
        write_csv_row(line, cells);
        console.out << line;
    };
    print(table.header, results);
    RowReport report{path, console.err};
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        print(std::move(table.rows[i].cells), outcomes[i].cells);
        if (!outcomes[i].complaint.empty()) report.complain(table.rows[i].line, outcomes[i].complaint);
    }
    report.finish();
}

}  // namespace chemin
