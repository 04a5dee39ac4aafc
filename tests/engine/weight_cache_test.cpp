#include <fmt/core.h>

#include "engine/engine.hpp"
#include "engine/method/weight_cache.hpp"
#include "http/url.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/requests.hpp"

namespace chemin::test {
namespace {

/// An engine whose cache has room for so many hierarchies.
struct TownWithCache {
    explicit TownWithCache(double room)
        : engine{Snapshot::of(map.map()),
                 {.weight_cache_bytes = static_cast<std::size_t>(room * static_cast<double>(one_hierarchy))}} {}

    api::Routes route(const std::string& options) const {
        return Transaction{engine}.route(places, request_from(options));
    }

    /// Whether a hierarchy of its own served the last of so many routes. Either way, it must be the best one.
    bool is_quick(const std::string& options, int times = 1) const {
        for (int i = 1; i < times; ++i) route(options);
        const api::Routes result = route(options);
        const api::Totals best = route(options + "&algorithm=dijkstra").routes[0].totals;
        CHECK(result.routes[0].totals.duration == best.duration);
        CHECK(result.routes[0].totals.price == best.price);
        CHECK(statistics().bytes <= statistics().budget);
        return result.search.algorithm == "cch";
    }

    WeightCache::Statistics statistics() const { return engine.weight_cache().statistics(); }

    RandomTown town{3, RandomTown::Kind::varied};
    TestMap map{{town.xml}};
    std::vector<Coordinate> places{town.corners[0], town.corners[70]};
    std::size_t one_hierarchy = WeightedHierarchy::customized_bytes(map.engine().snapshot()->profiles[0].topology());
    Engine engine;
};

/// Options whose searches have no tight bound, and differ for each number.
std::string priced(int number) { return fmt::format("metric=cheapest&hour_price={}", 5 + number * 0.01); }

}  // namespace

TEST_CASE("options that come to the same thing have one key") {
    const DrawnMap map{
        {"a b c d", {{"ab", "maxheight=3"}, {"bc", "maxheight=4 | toll=yes"}, {"cd", "highway=primary"}}}};
    const auto key = [&](const std::string& options) {
        return WeightKey{
            "car", std::array{Weighting::of(map.engine().snapshot()->profiles[0].network(), request_from(options))}};
    };
    CHECK(key("height=3&weight=40&exclude=ferry&fuel_price=9&factors=trunk:2,toll:1") == key(""));
    CHECK(key("height=3.01") == key("height=4"));
    CHECK(key("height=3.01") != key("height=3"));
    CHECK(key("height=4.01") != key("height=4"));
    CHECK(key("metric=cheapest&fuel_price=2&consumption=6") ==
          key("metric=cheapest&fuel_price=3&consumption=4&ferry_price=7"));
    CHECK(key("metric=cheapest&fuel_price=2") != key("metric=cheapest&fuel_price=2.001"));
    CHECK(key("factors=toll:2,primary:3") == key("factors=primary:1.5,toll:2,primary:2"));
    CHECK(key("factors=toll:2") != key("factors=primary:2"));
    CHECK(key("avoid=8,48,9,48,9,49") != key("avoid=8,48,9,48,9,50"));
}

TEST_CASE("weights earn a hierarchy by recurring, and the metrics count it") {
    const TownWithCache cached{4};
    CHECK_FALSE(cached.is_quick(priced(0), 2));
    CHECK(cached.statistics().customizations == 0);
    CHECK(cached.is_quick(priced(0), 30));
    const WeightCache::Statistics counts = cached.statistics();
    CHECK(counts.hits + counts.misses == 32);
    CHECK(counts.hits > 0);
    CHECK(counts.customizations == counts.hierarchies);
    CHECK(counts.bytes == counts.hierarchies * cached.one_hierarchy);
    // However little its searches cost.
    CHECK(cached.is_quick("avoid=9,49,10,49,10,50", 500));
}

TEST_CASE("weights that are asked for often take the place of those that are used least") {
    const TownWithCache cached{2};
    CHECK(cached.is_quick(priced(0), 60));
    CHECK(cached.is_quick(priced(1), 30));
    CHECK(cached.is_quick(priced(2), 100));
    CHECK(cached.is_quick(priced(0)));
    CHECK_FALSE(cached.is_quick(priced(1)));
    CHECK(cached.statistics().evictions > 0);
}

TEST_CASE("weights that are equally popular do not push each other out") {
    const TownWithCache cached{2};
    for (int i = 0; i < 300; ++i) cached.route(priced(i % 5));
    const WeightCache::Statistics before = cached.statistics();
    for (int i = 0; i < 2000; ++i) cached.route(priced(i % 5));
    CHECK(before.hierarchies == 2);
    CHECK(cached.statistics().customizations == before.customizations);
}

TEST_CASE("what was popular long ago gives way") {
    const TownWithCache cached{1};
    CHECK(cached.is_quick(priced(0), 3000));
    CHECK(cached.is_quick(priced(1), 2000));
}

TEST_CASE("a flood of new values gets bounds, but pushes out nothing that others use") {
    const double room = GENERATE(1, 3, 5);
    TownWithCache cached{room};
    const int regulars = std::min(static_cast<int>(room), 3);
    for (int i = 0; i < regulars; ++i) REQUIRE(cached.is_quick(priced(i), 40));
    for (int i = 0; i < 5000; ++i) {
        Request request = request_from(priced(10 + i) + (i % 2 == 0 ? "&toll_price=5" : "&exclude=tunnel"));
        const std::vector<Coordinate>& ends = cached.places;
        best_route(cached.engine, std::array{ends[0], ends[1], ends[0], ends[1], ends[0], ends[1]}, request);
        if (i % 500 != 0) continue;
        request.toll_price = 6;
        cells_of(cached.engine, cached.town.anywhere(20), request);
    }
    for (int i = 0; i < regulars; ++i) CHECK(cached.is_quick(priced(i)));
    const auto held = cached.engine.weight_cache().all_of(cached.engine.snapshot()->profiles[0]);
    CHECK(std::ranges::any_of(held, [](const auto& own) { return own->bounds.has_value(); }) == (room == 5));
}

TEST_CASE("without room, a hierarchy is still made for one who names cch, and for a large table") {
    TownWithCache cached{0};
    CHECK_FALSE(cached.is_quick(priced(0), 100));
    CHECK(cached.route(priced(0) + "&algorithm=cch").search.algorithm == "cch");
    const Engine limited{Snapshot::of(cached.map.map()), {.limits{.table_searches = 10}, .weight_cache_bytes = 0}};
    Request request = request_from(priced(0) + "&height=3");
    const std::vector<Coordinate> places = cached.town.anywhere(20);
    CHECK(cells_of(limited, places, request).size() == 20);
    CHECK(limited.weight_cache().statistics().customizations == 1);
    CHECK(limited.weight_cache().statistics().bytes == 0);
    request.algorithm = "dijkstra";
    CHECK_THROWS_WITH(cells_of(limited, places, request), Contains("No hierarchy serves"));
}

TEST_CASE("the columns of a table count towards the budget, also when its hierarchy would come back") {
    const TownWithCache cached{2};
    CHECK((cached.is_quick(priced(0), 200) && cached.is_quick(priced(1), 30)));
    cells_of(cached.engine, std::vector(10, cached.places[0]), request_from(priced(1)));
    CHECK(cached.statistics().hierarchies == 1);
    CHECK_FALSE(cached.is_quick(priced(1), 30));
    CHECK(cached.is_quick(priced(0)));
}

TEST_CASE("the polygons of an entry count towards the budget") {
    const TownWithCache cached{9};
    Request request = request_from("algorithm=cch");
    std::vector<api::Place> ring;
    ring.reserve(100);
    for (int i = 0; i < 100; ++i) ring.push_back({9 + i * 0.001, 49 + (i % 2) * 0.1});
    request.avoid.emplace_back(ring);
    best_route(cached.engine, cached.places, request);
    CHECK(cached.statistics().bytes > cached.one_hierarchy + 100 * sizeof(Coordinate) * 10);
}

TEST_CASE("high factors leave a long route within a hierarchy's 32 bits") {
    const DrawnMap map{{.picture = "a b c", .ways{{"abc", "toll=yes"}}, .step = 5000}};
    const LiveNetwork network{map.network()};
    const api::Area all{{{7, 47}, {10, 47}, {8, 50}}};
    const Costing costing{network, Request{.factors{{"toll", 9}}, .areas{{all, 5}, {all, 5}}}};
    CHECK(costing.passing(VertexId{0}) < Hierarchy::kMaxDistance / 2);
    CHECK(costing.passing(VertexId{0}) > Hierarchy::kMaxDistance / 20);
}

TEST_CASE("an attempt that is given up does not count as a use") {
    const TownWithCache cached{1};
    cached.is_quick(priced(0));
    const auto attempt = [&] {
        const WorkLimit limit = WorkLimit::quick();
        TableJob job{.is_in_order = true, .take_row = [](const TableRow&) { WorkLimit::before_long_work(); }};
        Transaction{cached.engine}.table(cached.places, request_from(priced(0)), job);
    };
    CHECK_THROWS_AS(attempt(), WorkLimit::NotQuick);
    CHECK(cached.statistics().misses == 1);
}

TEST_CASE("an update frees the hierarchies that it outdates, and no others") {
    TownWithCache cached{9};
    for (const std::string& options :
         {std::string{"metric=cheapest&exclude=toll"}, std::string{"exclude=toll"}, priced(0)})
        cached.route(options + "&algorithm=cch");
    CHECK(cached.statistics().hierarchies == 3);
    cached.engine.set_prices("car", {.hour_price = 40});
    CHECK(cached.statistics().hierarchies == 2);
    CHECK((cached.is_quick(priced(0)) && cached.is_quick("exclude=toll")));

    const api::DetailedRoute before = cached.route("exclude=toll&annotations=nodes").routes[0];
    const std::vector<std::int64_t>& nodes = before.legs[0].annotation.nodes;
    REQUIRE(cached.engine.patch_speeds("car", {{{OsmId{nodes[2]}, OsmId{nodes[3]}, 1}}}) == 1);
    CHECK(cached.statistics().bytes == 0);
    CHECK(cached.is_quick("exclude=toll", 400));
    CHECK(cached.route("exclude=toll").routes[0].totals.duration > before.totals.duration);
}

}  // namespace chemin::test
