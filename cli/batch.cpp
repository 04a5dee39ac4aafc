#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "cli/open_request.hpp"
#include "cli/pair_file.hpp"
#include "cli/plain_graph.hpp"
#include "cli/row_report.hpp"
#include "routing/router.hpp"

namespace chemin {
namespace {

using Cells = std::vector<std::string>;

struct Worker {
    Method method;
    Router router;
};

struct Outcome {
    Cells cells;
    std::string complaint;
};

Cells route_row(const PairFile& pairs, CsvTable::Row& row, Worker& worker) {
    const Costing& costing = worker.method.costing;
    if (costing.network().roads) {
        const Quantities used = worker.router.route(worker.method, pairs.waypoints(row), true).used();
        return {"Ok", decimal(costing.value(used)), decimal(used.length.units()), decimal(used.duration.units()),
                decimal(costing.tariff().price(used).total())};
    }
    const auto [source, target] = pairs.vertices(row);
    const Cost cost =
        worker.router.finder().search(worker.method, {std::array{Seed{source}}, std::array{Seed{target}}});
    return cost < kInfinity ? Cells{"Ok", spell_weight(costing.network(), cost, source, target)}
                            : Cells{std::string{name_of(Code::no_route)}};
}

}  // namespace

void run_batch(const QueryArguments& arguments, const std::filesystem::path& path, Console console) {
    OpenRequest request{arguments};
    const Method method = take_method(request.query.options, request.costing);
    PairFile pairs{path, request.network};
    CsvTable& table = pairs.table;

    std::vector<Outcome> outcomes(table.rows.size());
    tbb::enumerable_thread_specific<Worker> workers{[&] {
        return Worker{Method{request.costing, method.algorithm, method.inflate}, {}};
    }};
    tbb::parallel_for(std::size_t{0}, outcomes.size(), [&](std::size_t i) {
        try {
            outcomes[i].cells = route_row(pairs, table.rows[i], workers.local());
        } catch (const Refusal& refusal) {
            outcomes[i] = {{std::string{name_of(refusal.code())}},
                           refusal.code() == Code::no_route ? "" : refusal.what()};
        }
    });

    const Cells results =
        request.network.roads ? Cells{"status", "weight", "distance", "duration", "price"} : Cells{"status", "weight"};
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
