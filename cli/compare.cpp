#include <fmt/core.h>

#include "cli/compare/measurement.hpp"
#include "cli/compare/rank_plot.hpp"
#include "cli/open_request.hpp"
#include "cli/stage_meter.hpp"
#include "graph/customizable/customization.hpp"
#include "http/reply/json.hpp"
#include "support/allocator.hpp"
#include "support/stopwatch.hpp"

namespace chemin {
namespace {

constexpr std::size_t kDefaultQueries = 1000;

/// Without `--queries`, the first algorithm gets this long, and the others answer the queries that it managed.
constexpr double kDefaultSeconds = 1.5;

struct Row {
    Measurement measured;
    double speedup;
    std::size_t mismatches;
};

std::vector<Method> chosen_methods(const CompareArguments& arguments, const Costing& costing, double inflate) {
    std::vector<Algorithm> algorithms;
    for (const std::string& name : arguments.algorithms) algorithms.push_back(*named<Algorithm>(kAlgorithmNames, name));
    if (algorithms.empty()) algorithms = comparable_algorithms(costing);
    std::vector<Method> methods;
    methods.reserve(algorithms.size());
    for (const Algorithm algorithm : algorithms)
        methods.emplace_back(costing, algorithm, has_potential(algorithm) ? inflate : 1);
    return methods;
}

/// In milliseconds, the least of a few runs, if `cch` was among the algorithms.
std::optional<double> time_customization(const Costing& costing) {
    if (!costing.index().customized.is_ready()) return std::nullopt;
    double least = std::numeric_limits<double>::infinity();
    for (int run = 0; run < 3; ++run) {
        const Stopwatch watch;
        customize(skeleton_of(costing.network()), costing.network().graph, costing.index().weights);
        least = std::min(least, watch.seconds() * 1000);
    }
    return least;
}

void print_json(const Graph& graph, const std::vector<Row>& rows, std::optional<double> customization,
                const CompareArguments& arguments, std::ostream& out) {
    Buffer body;
    Json json{body};
    json.object([&] {
        json.member("vertices", graph.vertex_count());
        json.member("arcs", graph.arc_count());
        json.member("queries", rows.front().measured.costs.size());
        if (customization) json.member("customization_ms", Rounded<2>{*customization});
        json.key("algorithms").array([&] {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const Measurement& measured = rows[i].measured;
                json.object([&] {
                    json.member("name",
                                arguments.algorithms.empty() ? name_of(measured.algorithm) : arguments.algorithms[i]);
                    json.member("mean_us", Rounded<2>{measured.mean()});
                    json.member("p50_us", Rounded<2>{measured.percentile(0.5)});
                    json.member("p99_us", Rounded<2>{measured.percentile(0.99)});
                    json.member("path_mean_us", Rounded<2>{measured.mean_with_path});
                    json.member("settled", Rounded<1>{measured.mean_settled});
                    json.member("speedup", Rounded<2>{rows[i].speedup});
                    json.member("mismatches", rows[i].mismatches);
                });
            }
        });
    });
    out << text_of(body) << '\n';
}

void print_table(const Costing& costing, const std::vector<Row>& rows, std::optional<double> customization,
                 std::ostream& out) {
    const Network& network = costing.network();
    out << fmt::format("{}{}: {} vertices, {} arcs, {} queries on one thread; times in microseconds\n\n", network.name,
                       network.roads ? fmt::format(", {}", name_of(costing.metric())) : "",
                       network.graph.vertex_count(), network.graph.arc_count(), rows.front().measured.costs.size())
        << "algorithm            mean     median        p99  with path    settled    speedup  mismatches\n";
    for (const auto& [measured, speedup, mismatches] : rows) {
        out << fmt::format("{:<14} {:>10.1f} {:>10.1f} {:>10.1f} {:>10.1f} {:>10.0f} {:>9.1f}x {:>11}\n",
                           name_of(measured.algorithm), measured.mean(), measured.percentile(0.5),
                           measured.percentile(0.99), measured.mean_with_path, measured.mean_settled, speedup,
                           mismatches);
    }
    if (customization) out << fmt::format("\ncch takes new weights in {:.1f} ms on all cores\n", *customization);
}

}  // namespace

void run_compare(const CompareArguments& arguments, Console console) {
    keep_freed_memory();
    OpenRequest request{arguments.query};
    request.file.verify();  // This also brings the file into memory, so that no search waits for the disk.
    const Costing& costing = request.costing;
    const double inflate = take_inflate(request.query.options);
    const std::vector<Trial> warm_up = random_trials(costing, 10 * kDefaultQueries, ~arguments.seed);
    std::vector<Trial> trials =
        arguments.pairs.empty()
            ? random_trials(costing, arguments.queries > 0 ? arguments.queries : kDefaultQueries, arguments.seed)
            : listed_trials(costing, arguments.pairs);

    std::vector<Row> rows;
    StageMeter meter{console.err};
    const std::vector<Method> methods = chosen_methods(arguments, costing, inflate);
    for (const Method& method : methods) {
        meter.begin(std::string{name_of(method.algorithm)});
        const bool sets_count = rows.empty() && arguments.queries == 0 && arguments.pairs.empty();
        const Measurement measured =
            measure(method, trials, warm_up, sets_count ? kDefaultSeconds : std::numeric_limits<double>::infinity());
        trials.resize(measured.costs.size());
        const Measurement& yardstick = rows.empty() ? measured : rows.front().measured;
        rows.push_back({measured, yardstick.mean() / measured.mean(), count_mismatches(measured, yardstick, inflate)});
    }
    if (!arguments.plot.empty()) {
        meter.begin("plot");
        write_text(arguments.plot, plot_by_rank(methods, warm_up));
    }
    meter.begin({});

    const std::optional<double> customization = time_customization(costing);
    arguments.json ? print_json(request.network.graph, rows, customization, arguments, console.out)
                   : print_table(costing, rows, customization, console.out);
    for (const Row& row : rows) {
        if (row.mismatches == 0) continue;
        throw Error{fmt::format("{}: {} differs from {} in {} answers", arguments.query.map.string(),
                                name_of(row.measured.algorithm), name_of(rows.front().measured.algorithm),
                                row.mismatches)};
    }
}

}  // namespace chemin
