#include "engine/weight_cache.hpp"

#include "engine/engine.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"

namespace chemin::test {
namespace {

constexpr std::array kExcluded{Trait::toll, Trait::motorway, Trait::ferry, Trait::unpaved, Trait::tunnel};

/// An engine whose cache has room for so many hierarchies.
struct TownWithCache {
    explicit TownWithCache(double room)
        : engine{map.map(),
                 {.weight_cache_bytes = static_cast<std::size_t>(room * static_cast<double>(one_hierarchy))}} {}

    Request excluding(Trait kind) const {
        Request request{"", places};
        request.options.exclude = kind;
        return request;
    }

    /// Whether a hierarchy served the route. Either way, it must be the best one.
    bool is_quick(Trait kind) const {
        Request request = excluding(kind);
        const RouteResult result = engine.route(request);
        request.options.algorithm = Algorithm::dijkstra;
        CHECK(result.routes[0].used().duration == engine.route(request).routes[0].used().duration);
        CHECK(engine.weight_cache().bytes() <= engine.weight_cache().budget());
        return result.search.algorithm == Algorithm::cch;
    }

    RandomTown town{3, RandomTown::Kind::varied};
    TestMap map{{town.xml}};
    std::vector<Coordinate> places{town.corners[30], town.corners[50]};
    std::size_t one_hierarchy = WeightedHierarchy::customized_bytes(map.engine().snapshot()->profiles[0].topology());
    Engine engine;
};

}  // namespace

TEST_CASE("a combination that is asked for often takes the place of the one that is used least") {
    const TownWithCache cached{3};
    for (const Trait kind : {Trait::toll, Trait::toll, Trait::motorway, Trait::ferry, Trait::ferry})
        CHECK(cached.is_quick(kind));
    CHECK_FALSE(cached.is_quick(Trait::tunnel));
    for (int i = 0; i < 20; ++i) cached.is_quick(Trait::tunnel);
    CHECK(cached.is_quick(Trait::tunnel));
    CHECK(cached.is_quick(Trait::toll));
    CHECK(cached.is_quick(Trait::ferry));
    CHECK_FALSE(cached.is_quick(Trait::motorway));
}

TEST_CASE("combinations that are equally popular do not push each other out") {
    const TownWithCache cached{2};
    for (std::size_t i = 0; i < 600; ++i) REQUIRE(cached.is_quick(kExcluded[i % 5]) == (i % 5 < 2));
}

TEST_CASE("what was popular long ago gives way") {
    const TownWithCache cached{1};
    for (int i = 0; i < 1000; ++i) cached.engine.route(cached.excluding(Trait::toll));
    for (int i = 0; i < 500; ++i) cached.engine.route(cached.excluding(Trait::ferry));
    CHECK(cached.is_quick(Trait::ferry));
}

TEST_CASE("without room, a hierarchy is still made for one who names cch, and for a large table") {
    TownWithCache cached{0};
    CHECK_FALSE(cached.is_quick(Trait::toll));
    Request request = cached.excluding(Trait::toll);
    request.options.algorithm = Algorithm::cch;
    CHECK(cached.engine.route(request).search.algorithm == Algorithm::cch);

    const Engine limited{cached.map.map(), {.limits{.table_searches = 10}, .weight_cache_bytes = 0}};
    request.options.algorithm = Algorithm::automatic;
    request.coordinates = cached.town.anywhere(20);
    CHECK(limited.table(request, [](std::span<Cell>) {}).sources.size() == 20);
    CHECK(limited.weight_cache().bytes() == 0);
    request.options.height = 3;
    CHECK_THROWS_WITH(limited.table(request, [](std::span<Cell>) {}), Contains("No hierarchy serves"));
}

TEST_CASE("the columns of a table count towards the budget") {
    const TownWithCache cached{2};
    CHECK((cached.is_quick(Trait::toll) && cached.is_quick(Trait::ferry)));
    Request request = cached.excluding(Trait::toll);
    request.options.annotations = Annotation::distance;
    cached.engine.table(request, [](std::span<Cell>) {});
    CHECK(cached.engine.weight_cache().bytes() <= cached.engine.weight_cache().budget());
    CHECK(cached.is_quick(Trait::toll));
    CHECK_FALSE(cached.is_quick(Trait::ferry));
}

TEST_CASE("a hierarchy that its columns took past the budget does not come back without room for them") {
    const TownWithCache cached{2};
    for (int i = 0; i < 20; ++i) cached.is_quick(Trait::ferry);
    Request request = cached.excluding(Trait::toll);
    request.options.annotations = Annotation::distance;
    cached.engine.table(request, [](std::span<Cell>) {});
    CHECK_FALSE(cached.is_quick(Trait::toll));
    CHECK(cached.is_quick(Trait::ferry));
}

TEST_CASE("an attempt that is given up does not count as a use") {
    const TownWithCache cached{1};
    CHECK(cached.is_quick(Trait::ferry));
    for (int i = 0; i < 50; ++i)
        CHECK_THROWS(
            cached.engine.table(cached.excluding(Trait::toll), [](std::span<Cell>) { throw WorkLimit::NotQuick{}; }));
    CHECK_FALSE(cached.is_quick(Trait::toll));
}

TEST_CASE("an update frees the hierarchies that it outdates, and no others") {
    TownWithCache cached{4};
    Request cheapest = cached.excluding(Trait::toll);
    cheapest.options.metric = Metric::cheapest;
    cached.engine.route(cheapest);
    cached.is_quick(Trait::toll);
    CHECK(cached.engine.weight_cache().bytes() == 2 * cached.one_hierarchy);
    cached.engine.set_prices("car", {.hour_price = 40});
    CHECK(cached.engine.weight_cache().bytes() == cached.one_hierarchy);

    const RouteResult before = cached.engine.route(cached.excluding(Trait::toll));
    const Shape first{before.costing.roads(), before.routes[0].legs[0].traversals[0].directed};
    REQUIRE(cached.engine.set_speeds("car", {{first.osm_node(0), first.osm_node(1), 1}}) == 1);
    CHECK(cached.engine.weight_cache().bytes() == 0);
    CHECK(cached.is_quick(Trait::toll));
    CHECK(cached.engine.route(cached.excluding(Trait::toll)).routes[0].used().duration >
          before.routes[0].used().duration);
}

}  // namespace chemin::test
