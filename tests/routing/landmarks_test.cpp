#include "engine/benchmark/benchmark.hpp"
#include "engine/engine.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/random_town.hpp"

namespace chemin::test {
namespace {

/// A town with what real maps have at their edges: a road that is closed to the vehicle, an island, and a long ferry.
std::vector<std::string> town_with_outskirts() {
    const RandomTown town{1, RandomTown::Kind::plain, 30};
    const Plane plane{town.corners.front()};
    std::string elements = osm_node(1, town.corners.front());
    long id = 1'000'000;
    const auto chain = [&](long from, Vector step, std::initializer_list<const char*> ways) {
        for (Vector at = step; const char* tags : ways) {
            ++id;
            elements += osm_node(id, plane.unproject(at)) + osm_way(id, {std::exchange(from, id), id}, tags);
            at = at + step;
        }
    };
    chain(1, {-500, 0}, {"maxheight=1", "", ""});
    chain(1, {-300, -300}, {"route=ferry | motor_vehicle=yes | foot=yes | duration=40:00", ""});
    return {town.xml, osm_file(elements)};
}

}  // namespace

TEST_CASE("landmarks guide a search also on a map with closed roads and a long ferry") {
    const std::string profile = GENERATE("car", "foot");
    const TestMap map{town_with_outskirts(), profile};
    for (const Metric metric : kMetrics) {
        CAPTURE(profile, name_of(metric));
        Request options;
        BenchmarkRequest request;
        options.metric = metric;
        request.algorithms = {Algorithm::dijkstra, Algorithm::alt};
        request.queries = 100;
        Progress silent;
        const Transaction transaction{map.engine()};
        const BenchmarkResult result = transaction.benchmark(options, request, silent);
        CHECK(result.rows[1].mismatches == 0);
        CHECK(10 * result.rows[1].measured.mean_settled < result.rows[0].measured.mean_settled);
    }
}

TEST_CASE("a few interrupted searches do not move a speed-up") {
    const Measurement yardstick{.algorithm = Algorithm::dijkstra, .times = std::vector(100, 10'000.0)};
    Measurement measured{.algorithm = Algorithm::ch, .times = std::vector(100, 5.0)};
    measured.times[3] = measured.times[50] = measured.times[51] = 4000;
    CHECK(speedup(measured, yardstick) == 2000);
}

}  // namespace chemin::test
