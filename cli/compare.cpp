#include <fmt/core.h>

#include "cli/commands.hpp"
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

struct CompareArguments : MapArguments {
    BenchmarkRequest trials;
    std::vector<std::string> algorithms;
    std::filesystem::path pairs;
    std::filesystem::path plot;
    bool json = false;
};

/// Unlike a batch, a comparison has no place for a bad row, so one ends it.
void add_pairs(const std::filesystem::path& path, const OpenedMap& map, const Request& options,
               BenchmarkRequest& request) {
    PairFile pairs{path, *map, map.network()};
    std::vector<std::size_t> lines;
    pairs.for_each_row([&](TableReader::Row& row) {
        if (map.network().roads) {
            std::ranges::copy(pairs.places(row), std::back_inserter(request.places));
        } else {
            request.vertex_pairs.push_back(pairs.vertices(row));
        }
        lines.push_back(row.line);
    });
    if (lines.empty()) throw Error{fmt::format("{}: there are no pairs below the header", path.string())};
    if (!map.network().roads) return;
    const std::vector<std::optional<Refusal>> refusals = map->check_places(Service::batch, request.places, options);
    for (std::size_t i = 0; i < refusals.size(); ++i) {
        if (refusals[i])
            throw Error{fmt::format("{}, line {}: {}", path.string(), lines[i / 2], place_complaint(*refusals[i]))};
    }
}

void print_json(const BenchmarkResult& result, std::ostream& out) {
    Buffer body;
    Json json{body};
    json.object([&] {
        json.member("vertices", result.network.graph().vertex_count());
        json.member("arcs", result.network.graph().arc_count());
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
    const Network& network = result.network.stored;
    out << fmt::format("{}{}: {} vertices, {} arcs, {} queries on one thread; times in microseconds\n\n", network.name,
                       network.roads ? fmt::format(", {}", name_of(result.metric)) : "", network.graph.vertex_count(),
                       network.graph.arc_count(), result.rows.front().measured.costs.size())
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

void run_compare(CompareArguments& arguments, Console console) {
    const OpenedMap map{arguments, console};
    BenchmarkRequest& request = arguments.trials;
    request.by_rank = !arguments.plot.empty();
    for (const std::string& name : arguments.algorithms)
        request.algorithms.push_back(*named<Algorithm>(kAlgorithmNames, name));
    if (!arguments.pairs.empty()) add_pairs(arguments.pairs, map, arguments.request, request);

    StageMeter meter{console.err};
    const BenchmarkResult result = map->benchmark(arguments.request, request, meter);
    if (request.by_rank) write_text(arguments.plot, plot_by_rank(result));
    arguments.json ? print_json(result, console.out) : print_table(result, console.out);
    for (const BenchmarkResult::Row& row : result.rows) {
        if (row.mismatches == 0) continue;
        throw Error{fmt::format("{}: {} differs from {} in {} answers", arguments.map.string(),
                                name_of(row.measured.algorithm), name_of(result.rows.front().measured.algorithm),
                                row.mismatches)};
    }
}

}  // namespace

void define_compare(Command& command) {
    CompareArguments& arguments = command.runs(run_compare);
    arguments.add_map(command);
    command.option("--algorithm", arguments.algorithms, "Which to run; the first is the yardstick")
        .with_commas()
        .one_of(kAlgorithmNames);
    arguments.add_options(command, Service::batch);
    const Flag pairs = command.input("--pairs", arguments.pairs, "CSV as for batch, in place of random pairs");
    command.option("--queries", arguments.trials.queries, "Default: as many as take a few seconds")
        .within(1, 10'000'000)
        .excludes(pairs);
    command.option("--seed", arguments.trials.seed, "Of the random pairs; default: 1");
    command.destination("--plot", arguments.plot, FileFormat::svg,
                        "Draw time against Dijkstra rank into this SVG file");
    command.flag("--json", arguments.json, "Print JSON");
}

}  // namespace chemin
