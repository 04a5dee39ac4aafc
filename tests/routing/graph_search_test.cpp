#include <hwy/targets.h>

#include "routing/search/hub_query.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_graph.hpp"
#include "tests/helpers/search_rig.hpp"

namespace chemin::test {
namespace {

Cost sum_along(const Graph& graph, std::span<const VertexId> path) {
    Cost sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const std::optional<Arc> arc = graph.find_arc(path[i - 1], path[i]);
        if (!arc) return -1;
        sum += arc->cost;
    }
    return sum;
}

Network random_network(Dice& dice, std::size_t size, Weight heaviest) {
    std::vector<Coordinate> places(size);
    for (Coordinate& place : places) place = Coordinate::degrees(dice.between(0, 1), dice.between(0, 1));
    return prepared(
        {.graph = Graph::from_links(size, random_links(dice, size, heaviest)), .places = std::move(places)});
}

}  // namespace

TEST_CASE("on random graphs every algorithm equals Boost's Dijkstra, and paths add up") {
    const auto seed = GENERATE(range(0U, 8U));
    const Weight heaviest = GENERATE(1U, 1000U, 4'000'000'000U);
    Dice dice{seed};
    const std::size_t size = 2 + dice.below(seed < 2 ? 10 : 600);
    const Network network = with_hub_labels(random_network(dice, size, heaviest));
    SearchRig rig{network};
    const Costing costing = rig.costing();
    const Method baseline = rig.method(costing, Algorithm::boost_dijkstra);
    PathFinder& finder = rig.finder;

    int reached = 0;
    for (int query = 0; query < 60; ++query) {
        const std::array source{Seed{VertexId{dice.below(size)}}};
        const std::array target{Seed{VertexId{dice.below(size)}}};
        const Cost expected = finder.search(baseline, {source, target});
        reached += static_cast<int>(expected < kInfinity);
        for (std::size_t algorithm = 0; algorithm < kAlgorithmNames.size(); ++algorithm) {
            CAPTURE(seed, heaviest, query, kAlgorithmNames[algorithm]);
            REQUIRE(finder.search(rig.method(costing, static_cast<Algorithm>(algorithm)), {source, target}) ==
                    expected);
            if (expected == kInfinity) continue;
            const std::span<const VertexId> path = finder.path();
            REQUIRE((path.front() == source[0].vertex && path.back() == target[0].vertex));
            REQUIRE(sum_along(network.graph, path) == expected);
        }
    }
    CHECK(reached > 30);
}

TEST_CASE("hierarchies with very long lists are right, with each instruction set of this processor") {
    constexpr std::size_t kSize = 400;
    constexpr std::size_t kClique = CchTopology::Sources::kLongestCutList + 20;
    Dice dice{1};
    std::vector<Link> links = random_links(dice, kSize, 1000);
    for (std::size_t pair = 0; pair < kClique * kClique; ++pair)
        links.push_back({VertexId{pair / kClique}, VertexId{pair % kClique}, static_cast<Weight>(dice.below(9000))});
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Network network = prepared({.graph = Graph::from_links(kSize, links)});
        SearchRig rig{network};
        CHECK(!rig.profile.topology().sources->uncut.empty());
        const Costing costing = rig.costing();
        const Method baseline = rig.method(costing, Algorithm::boost_dijkstra);
        for (int query = 0; query < 30; ++query) {
            const std::array source{Seed{VertexId{dice.below(kSize)}}};
            const std::array goal{Seed{VertexId{dice.below(kSize)}}};
            const Cost expected = rig.finder.search(baseline, {source, goal});
            for (const Algorithm algorithm : {Algorithm::ch, Algorithm::cch}) {
                CHECK(rig.finder.search(rig.method(costing, algorithm), {source, goal}) == expected);
                if (expected < kInfinity) CHECK(sum_along(network.graph, rig.finder.path()) == expected);
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a stored hierarchy keeps only shortcuts that are shortest paths") {
    Dice dice{GENERATE(range(0U, 3U))};
    const Network network = random_network(dice, 300, 1'000'000);
    const Hierarchy& stored = *network.metrics[0].hierarchy;
    SearchRig rig{network};
    const Costing costing = rig.costing();
    const Method baseline = rig.method(costing, Algorithm::boost_dijkstra);
    for (const Rank lower : stored.vertex_of.ids()) {
        for (const Shortcut shortcut : stored.upward_shortcuts(lower, Direction::forward)) {
            const std::array source{Seed{stored.vertex_of[lower]}};
            const std::array target{Seed{stored.vertex_of[shortcut.upper]}};
            REQUIRE(shortcut.weight == rig.finder.search(baseline, {source, target}));
        }
    }
    CHECK(stored.halves.size() > 300);
}

TEST_CASE("a graph whose arcs all go both ways keeps its hub labels once") {
    Dice dice{3};
    std::vector<Link> links = random_links(dice, 500, 1000);
    for (const Link& link : std::vector{links}) links.push_back({link.head, link.tail, link.cost});
    const Network network = with_hub_labels(prepared({.graph = Graph::from_links(500, std::move(links))}));
    CHECK(network.metrics[0].hub_labels->from_hubs.empty());
    SearchRig rig{network};
    const Costing costing = rig.costing();
    const Method baseline = rig.method(costing, Algorithm::boost_dijkstra);
    for (int query = 0; query < 300; ++query) {
        const std::array source{Seed{VertexId{dice.below(500)}}};
        const std::array target{Seed{VertexId{dice.below(500)}}};
        const Cost expected = rig.finder.search(baseline, {source, target});
        REQUIRE(hub_distance(*network.metrics[0].hub_labels, {source, target}) == expected);
    }
}

TEST_CASE("an inflated search settles less, and stays within its factor") {
    Dice dice{7};
    const Network network = random_network(dice, 2000, 1000);
    SearchRig rig{network};
    const Costing costing = rig.costing();
    PathFinder& finder = rig.finder;
    std::size_t barely_inflated_work = 0;
    std::size_t inflated_work = 0;
    int longer = 0;
    for (int query = 0; query < 100; ++query) {
        const std::array source{Seed{VertexId{dice.below(2000)}}};
        const std::array target{Seed{VertexId{dice.below(2000)}}};
        const Cost best = finder.search(rig.method(costing, Algorithm::alt), {source, target});
        // The exact search runs from both ends, so its work would tell nothing about the factor.
        finder.search(rig.method(costing, Algorithm::alt, 1.0001), {source, target});
        barely_inflated_work += finder.settled();
        const Cost found = finder.search(rig.method(costing, Algorithm::alt, 1.5), {source, target});
        inflated_work += finder.settled();
        REQUIRE((found >= best && found <= best + best / 2));
        longer += static_cast<int>(found > best);
    }
    CHECK(inflated_work < barely_inflated_work);
    CHECK(longer > 0);
}

TEST_CASE("components joined one way have a path in that direction alone") {
    const auto link = [](int tail, int head) { return Link{VertexId{tail}, VertexId{head}, 1}; };
    const Network network =
        prepared({.graph = Graph::from_links(5, {link(0, 1), link(1, 0), link(1, 2), link(2, 3), link(3, 2)})});
    SearchRig rig{network};
    const Costing costing = rig.costing();
    PathFinder& finder = rig.finder;
    const auto distance = [&](int from, int to) {
        return finder.search(rig.method(costing, Algorithm::dijkstra),
                             {std::array{Seed{VertexId{from}}}, std::array{Seed{VertexId{to}}}});
    };
    CHECK(distance(0, 3) == 3);
    CHECK(distance(3, 0) == kInfinity);
    CHECK(finder.settled() == 0);
    CHECK(distance(0, 4) == kInfinity);
}

}  // namespace chemin::test
