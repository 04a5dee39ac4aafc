#include "engine/engine.hpp"

#include <fmt/core.h>

#include "engine/query.hpp"
#include "formats/fleet/answer.hpp"
#include "formats/polyline.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/requests.hpp"

namespace chemin::test {
namespace {

/// Nodes of a drawing have the codes of their letters as ids.
SegmentSpeed speed_between(char from, char to, double km_per_hour) { return {OsmId{from}, OsmId{to}, km_per_hour}; }

}  // namespace

TEST_CASE("a transaction keeps its snapshot through an update and a new map") {
    const DrawnMap map{{"a b", {{"ab", "name=Old"}}}};
    Engine engine{Snapshot::of(DrawnMap{{"a b", {{"ab", "name=Old"}}}}.map())};
    const Transaction before{engine};
    const std::weak_ptr<const Snapshot> between =
        (engine.set_speeds("", std::array{speed_between('a', 'b', 1)}), engine.snapshot());
    engine.replace(Snapshot::of(DrawnMap{{"a b", {{"ab", "name=New"}}}}.map()));
    const api::Routes old = before.route(map.places("ab"), {});
    const api::Routes fresh = Transaction{engine}.route(map.places("ab"), {});

    CHECK(old.waypoints[0].name == "Old");
    CHECK(old.routes[0].totals.duration == near(14.4, 0.1));
    CHECK(fresh.waypoints[0].name == "New");
    CHECK(fresh.routes[0].totals.duration == near(360, 1));
    CHECK(between.expired());
}

TEST_CASE("traffic that comes during a fleet's search does not reach its plan") {
    const DrawnMap map{{"a b c", {{"ab", ""}, {"bc", ""}}}};
    const std::string problem =
        fmt::format(R"({{"vehicles": [{{"id": 1, "start": [{}]}}], "jobs": [{{"id": 1, "location": [{}]}}]}})",
                    spell(map.places("a")), spell(map.places("c")));
    struct CloseRoadOnSearch : Progress {
        explicit CloseRoadOnSearch(Engine& own) : engine{own} {}
        void begin(const std::string& stage) override {
            if (stage == "search")
                engine.set_speeds("", std::array{speed_between('b', 'c', 0), speed_between('a', 'b', 0)});
        }
        Engine& engine;
    } progress{map.engine()};
    const Transaction transaction{map.engine()};
    Buffer body;
    write_fleet_answer(body, &transaction, problem, {.iterations = 10, .geometry = true}, progress);

    const Reply route = Reply{text_of(body)}["routes"][0];
    CHECK(route["distance"].number() == 200);
    CHECK(read_polyline(route["geometry"].text(), 5).value().size() == 3);
    CHECK(map.path("ac") != "abc");
}

TEST_CASE("an update that is refused changes nothing") {
    const DrawnMap map{{"a b", {{"ab", ""}}}};
    Engine& engine = map.engine();
    const std::shared_ptr<const Snapshot> before = engine.snapshot();
    CHECK_THROWS_WITH(engine.set_speeds("", std::array{speed_between('a', 'b', -5)}), Contains("speed"));
    CHECK_THROWS_WITH(engine.set_speeds("", std::array{speed_between('a', 'b', std::nan(""))}), Contains("speed"));
    CHECK_THROWS_WITH(engine.set_prices("", {.fuel_price = -1}), Contains("fuel_price"));
    CHECK(engine.snapshot() == before);
}

TEST_CASE("an update customizes the metrics that are in use, and the others on their first request") {
    const DrawnMap map{{"a b\nc d", {{"ab", ""}, {"acdb", ""}}}};
    const auto is_ready = [&](Metric metric) {
        return map.engine().snapshot()->profiles[0].ready_hierarchy(metric) != nullptr;
    };
    map.engine().set_speeds("", std::array{speed_between('a', 'b', 0)});
    CHECK(is_ready(Metric::fastest));
    CHECK_FALSE(is_ready(Metric::shortest));
    CHECK(map.ask("route", "ab", "metric=shortest")["search"]["algorithm"].text() == "cch");
    CHECK(map.ask("route", "ab", "metric=cheapest&hour_price=9")["search"]["algorithm"].text() == "ch-potentials");
    map.engine().replace(Snapshot::of(map.map()));
    CHECK(is_ready(Metric::shortest));
    CHECK(map.path("ab", "metric=shortest") == "acdb");
}

TEST_CASE("workspaces follow the searches under way, and are freed when idle") {
    const DrawnMap map{{"a b c", {{"ab", ""}, {"bc", ""}}}};
    WorkspacePool& pool = map.engine().workspaces();
    for (int i = 0; i < 5; ++i) map.route("ac");
    CHECK(pool.idle_count() == 1);  // A hierarchy query takes no search tree.
    for (int i = 0; i < 5; ++i) map.route("ac", "algorithm=dijkstra");
    CHECK(pool.idle_count() == 2);
    {
        std::array<WorkspacePool::Lease, 3> at_once{WorkspacePool::Lease{pool}, WorkspacePool::Lease{pool},
                                                    WorkspacePool::Lease{pool}};
        for (WorkspacePool::Lease& lease : at_once) lease.router().finder().tree();
        CHECK(pool.idle_count() == 0);
    }
    pool.trim(std::chrono::hours{1});
    CHECK(pool.idle_count() == 6);
    pool.trim(-std::chrono::hours{1});
    CHECK(pool.idle_count() == 2);
}

TEST_CASE("sums beyond 32 bits stay exact, in routes and in tables") {
    // At a crawl, each of these roads of 100 km takes 1,000 hours. 2^32 hundredths of a second are 11,930 hours.
    const std::string nodes = "abcdefghijklmnopq";
    Drawing drawing{.step = 100'000, .origin = Coordinate::degrees(0, 0)};
    std::vector<SegmentSpeed> crawl;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        drawing.picture += {nodes[i], ' '};
        if (i == 0) continue;
        drawing.ways.emplace_back(nodes.substr(i - 1, 2), fmt::format("name={}", i));
        crawl.push_back(speed_between(nodes[i - 1], nodes[i], 0.1));
    }
    const DrawnMap map{drawing};
    REQUIRE(map.engine().set_speeds("", crawl) == 16);

    const std::string metric = GENERATE("fastest", "shortest", "cheapest");
    const std::string more =
        GENERATE("", "&exclude=toll", "&algorithm=dijkstra", "&algorithm=alt", "&algorithm=ch-potentials");
    const std::string options = "metric=" + metric + more;
    const Reply table = map.ask("table", map.places(nodes), "annotations=duration,distance&" + options);
    for (std::size_t to = 1; to < nodes.size(); ++to) {
        CAPTURE(options, to);
        const auto roads = static_cast<double>(to);
        const Reply route = map.ask("route", map.places(std::string{nodes[0], nodes[to]}), options)["routes"][0];
        CHECK(route["duration"].number() == near(roads * 3.6e6, 100 * roads));
        CHECK(table["durations"][0][to].number() == route["duration"].number());
        CHECK(table["distances"][0][to].number() == near(roads * 1e5, roads));
    }
}

}  // namespace chemin::test
