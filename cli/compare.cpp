#include <fmt/core.h>

#include "cli/opened_map.hpp"
#include "cli/row_report.hpp"
#include "cli/stage_meter.hpp"
#include "engine/benchmark/benchmark.hpp"
#include "formats/input/pair_file.hpp"
#include "formats/json/json.hpp"
#include "formats/svg/rank_plot.hpp"
#include "support/atomic_file.hpp"

namespace chemin {
namespace {

/// Unlike a batch, a comparison has no place for a bad row, so one ends it.
void add_pairs(const std::filesystem::path& path, const OpenedMap& map, BenchmarkRequest& request) {
    PairFile pairs{path, map.network()};
    pairs.read_rows(std::numeric_limits<std::size_t>::max());
    std::vector<CsvTable::Row>& rows = pairs.table.rows;
    const auto failure = [&](const CsvTable::Row& row, std::string_view cause) {
        return Error{fmt::format("{}, line {}: {}", path.string(), row.line, cause)};
    };
    if (rows.empty()) throw Error{fmt::format("{}: there are no pairs below the header", path.string())};
    for (CsvTable::Row& row : rows) {
        try {
            if (map.network().roads) {
                std::ranges::copy(pairs.places(row), std::back_inserter(request.coordinates));
            } else {
                request.vertex_pairs.push_back(pairs.vertices(row));
            }
        } catch (const Refusal& refusal) {
            throw failure(row, refusal.what());
        }
    }
    if (!map.network().roads) return;
    const std::vector<std::optional<Refusal>> refusals = map.engine().check_places(request);
    for (std::size_t i = 0; i < refusals.size(); ++i) {
        if (refusals[i]) throw failure(rows[i / 2], place_complaint(*refusals[i]));
    }
}

void print_json(const BenchmarkResult& result, std::ostream& out) {
    Buffer body;
    Json json{body};
    json.object([&] {
        json.member("vertices", result.costing.graph().vertex_count());
        json.member("arcs", result.costing.graph().arc_count());
        json.member("queries", result.rows.front().measured.costs.size());
        if (result.customization_milliseconds)
            json.member("customization_ms", Rounded<2>{*result.customization_milliseconds});
        json.key("algorithms").array([&] {
            for (const BenchmarkResult::Row& row : result.rows) {
                json.object([&] {
                    json.member("name", name_of(row.asked));
                    json.member("mean_us", Rounded<2>{row.measured.mean()});
                    json.member("p50_us", Rounded<2>{row.measured.percentile(0.5)});
                    json.member("p99_us", Rounded<2>{row.measured.percentile(0.99)});
                    json.member("path_mean_us", Rounded<2>{row.measured.mean_with_path});
                    json.member("settled", Rounded<1>{row.measured.mean_settled});
                    json.member("speedup", Rounded<2>{row.speedup});
                    json.member("mismatches", row.mismatches);
                });
            }
        });
    });
    out << text_of(body) << '\n';
}

void print_table(const BenchmarkResult& result, std::ostream& out) {
    const Network& network = result.costing.network().stored;
    out << fmt::format("{}{}: {} vertices, {} arcs, {} queries on one thread; times in microseconds\n\n", network.name,
                       network.roads ? fmt::format(", {}", name_of(result.costing.metric())) : "",
                       network.graph.vertex_count(), network.graph.arc_count(),
                       result.rows.front().measured.costs.size())
        << "algorithm            mean     median        p99  with path    settled    speedup  mismatches\n";
    for (const auto& [asked, measured, speedup, mismatches] : result.rows) {
        out << fmt::format("{:<14} {:>10.1f} {:>10.1f} {:>10.1f} {:>10.1f} {:>10.0f} {:>9.1f}x {:>11}\n",
                           name_of(measured.algorithm), measured.mean(), measured.percentile(0.5),
                           measured.percentile(0.99), measured.mean_with_path, measured.mean_settled, speedup,
                           mismatches);
    }
    if (result.customization_milliseconds)
        out << fmt::format("\ncch takes new weights in {:.1f} ms on all cores\n", *result.customization_milliseconds);
}

}  // namespace

void run_compare(const CompareArguments& arguments, Console console) {
    const OpenedMap map{arguments.query, console};
    BenchmarkRequest request{map.request(Service::batch)};
    request.queries = arguments.queries;
    request.seed = arguments.seed;
    request.by_rank = !arguments.plot.empty();
    for (const std::string& name : arguments.algorithms)
        request.algorithms.push_back(*named<Algorithm>(kAlgorithmNames, name));
    if (!arguments.pairs.empty()) add_pairs(arguments.pairs, map, request);

    StageMeter meter{console.err};
    const BenchmarkResult result = map.engine().benchmark(request, meter);
    if (request.by_rank) write_text(arguments.plot, plot_by_rank(result));
    arguments.json ? print_json(result, console.out) : print_table(result, console.out);
    for (const BenchmarkResult::Row& row : result.rows) {
        if (row.mismatches == 0) continue;
        throw Error{fmt::format("{}: {} differs from {} in {} answers", arguments.query.map.string(),
                                name_of(row.measured.algorithm), name_of(result.rows.front().measured.algorithm),
                                row.mismatches)};
    }
}

}  // namespace chemin
