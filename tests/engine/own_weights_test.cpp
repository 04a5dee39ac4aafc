#include <fmt/core.h>

#include <atomic>
#include <thread>

#include "engine/engine.hpp"
#include "formats/input/speed_file.hpp"
#include "http/url.hpp"
#include "routing/route_weight.hpp"
#include "routing/table/one_to_many.hpp"
#include "routing/table/pair_table.hpp"
#include "routing/table/rphast.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/requests.hpp"
#include "tests/helpers/search_rig.hpp"

namespace chemin::test {
namespace {

std::string any_options(RandomTown& town) {
    return "metric=" + town.dice.pick({"fastest", "shortest", "cheapest", "cheapest"}) +
           (town.dice.chance(0.7) ? town.weight_options() : "") + (town.dice.chance(0.5) ? town.factor_options() : "");
}

std::vector<SegmentSpeed> any_patch(RandomTown& town, const TestMap& map, double share) {
    return parse_speeds(town.speeds(*map.network().roads, share, 0.3), "patch", SpeedFile::patch);
}

}  // namespace

TEST_CASE("under random options and patches, every kind of bound and hierarchy equals Boost's Dijkstra") {
    const auto seed = GENERATE(range(0U, 6U));
    RandomTown town{seed, RandomTown::Kind::varied, 11};
    const TestMap map{{town.xml}, seed == 5 ? "bike" : "car"};
    SearchRig rig{map.network()};
    PatchBuffers buffers;
    std::map<std::string, int> taken;
    for (int round = 0; round < 60; ++round) {
        if (round >= 30 && round % 5 == 0) rig.profile = rig.profile.with_patch(any_patch(town, map, 0.03), buffers);
        if (round % 5 == 0) rig.cache.update({&rig.profile, 1}, 1 << 30);
        const std::string options = any_options(town);
        const Costing costing = rig.costing(request_from(options));
        std::vector<Method> methods{rig.method(costing, Algorithm::ch_potentials)};
        for (const WeightingSet& coarser : coarser_weightings(costing)) {
            rig.cache.customize_now(rig.profile, {{rig.profile.name(), coarser}, coarser, true});
            methods.push_back(rig.method(costing, Algorithm::ch_potentials));
        }
        methods.push_back(rig.method(costing, Algorithm::cch));
        const Method baseline = rig.method(costing, Algorithm::boost_dijkstra);
        rig.router.release();
        for (int query = 0; query < 8; ++query) {
            const auto snap = [&] { return *rig.router.snapper().nearest(costing, {town.anywhere()}); };
            const std::vector<Seed> sources = sources_at(costing, snap());
            const std::vector<Seed> targets = targets_at(costing, snap());
            const Cost expected = rig.finder.search(baseline, {sources, targets});
            for (const Method& method : methods) {
                CAPTURE(seed, round, query, options, &method - methods.data());
                const std::size_t work = rig.finder.graph_work();
                REQUIRE(rig.finder.search(method, {sources, targets}) == expected);
                if (expected == kInfinity) continue;
                const bool has_searched = rig.finder.graph_work() > work;
                ++taken[method.hierarchy     ? "hierarchy"
                        : !has_searched      ? "tight"
                        : method.mixed_bound ? "lanes"
                                             : "sum"];
            }
        }
    }
    for (const char* way : {"hierarchy", "tight", "lanes", "sum"}) {
        CAPTURE(way);
        CHECK(taken[way] > 15);
    }
}

TEST_CASE("tables of every shape, by every kind of bound and hierarchy, equal Boost's Dijkstra") {
    const auto seed = GENERATE(range(0U, 6U));
    const auto [rows, columns] = GENERATE(table<std::size_t, std::size_t>({{40, 2}, {2, 40}, {3, 3}}));
    RandomTown town{seed, RandomTown::Kind::varied, 11};
    const TestMap map{{town.xml}, seed == 5 ? "bike" : "car"};
    SearchRig rig{map.network()};
    const std::string options = any_options(town);
    const Costing costing = rig.costing(request_from(options));
    std::vector<Method> methods{rig.method(costing, Algorithm::ch_potentials)};
    for (const WeightingSet& coarser : coarser_weightings(costing)) {
        rig.cache.customize_now(rig.profile, {{rig.profile.name(), coarser}, coarser, true});
        methods.push_back(rig.method(costing, Algorithm::ch_potentials));
    }
    const Method baseline = rig.method(costing, Algorithm::boost_dijkstra);
    BothWays<std::vector<Terminals>> places;
    const auto snap = [&] { return *rig.router.snapper().nearest(costing, {town.anywhere()}); };
    while (places.forward.size() < rows) places.forward.push_back(source_terminals(costing, snap()));
    while (places.backward.size() < columns) places.backward.push_back(target_terminals(costing, snap()));
    std::vector<Cost> expected;
    for (const Terminals& source : places.forward) {
        for (const Terminals& target : places.backward)
            expected.push_back(rig.finder.search(baseline, {seeds_of(source), seeds_of(target)}));
    }

    std::vector<Cost> found;
    const RowSink sink = [&](std::span<Cell> row) {
        std::ranges::transform(row, std::back_inserter(found), &Cell::cost);
    };
    CAPTURE(seed, rows, options);
    for (Method& method : methods) {
        for (const std::size_t patience : {100, 1'000'000}) {  // The first gives up its bound halfway.
            method.unguided_work = patience;
            search_one_to_many(rig.finder, method, places.forward, places.backward, sink);
            REQUIRE(std::exchange(found, {}) == expected);
        }
    }
    const Method customized = rig.method(costing, Algorithm::cch);
    query_each_pair(rig.finder.hierarchy_query(), customized, places.forward, places.backward, {.price = true}, sink);
    REQUIRE(std::exchange(found, {}) == expected);
    Rphast{}.run(customized, places.forward, places.backward, {.price = true}, sink);
    REQUIRE(found == expected);
}

TEST_CASE("no route weighs less under a request's options than the one that it gets") {
    RandomTown town{GENERATE(range(0U, 4U)), RandomTown::Kind::varied};
    const TestMap map{{town.xml}};
    SearchRig rig{map.network()};
    int beaten = 0;
    for (int query = 0; query < 60; ++query) {
        const std::string metric = "metric=" + town.dice.pick({"fastest", "shortest", "cheapest"});
        const std::string own =
            metric + fmt::format("&hour_price={}", town.dice.between(0, 40)) + town.factor_options();
        const std::vector<Coordinate> ends = town.anywhere(2);
        if (!map.ask("route", ends, own).has("routes")) continue;
        const double least = best_route(map.engine(), ends, request_from(own)).weight;
        const Costing other = rig.costing(request_from(metric + town.factor_options()));
        const Route route = rig.router.route({other}, std::array{Waypoint{ends[0]}, Waypoint{ends[1]}}, true);
        const double rival = weighed_totals(rig.costing(request_from(own)), route).weight;
        CAPTURE(own);
        REQUIRE(least <= rival * (1 + 1e-5));
        beaten += static_cast<int>(least < rival * 0.999);
    }
    CHECK(beaten > 10);
}

TEST_CASE("patches give the very weights, shortcuts and traffic of one whole update") {
    RandomTown town{GENERATE(range(0U, 4U)), RandomTown::Kind::varied, 14};
    const TestMap map{{town.xml}};
    Engine& patched = map.engine();
    Engine whole{Snapshot::of(map.map())};
    for (const char* metric : {"shortest", "cheapest"})
        map.ask("route", town.anywhere(2), std::string{"metric="} + metric);
    std::vector<SegmentSpeed> all;
    std::shared_ptr<const Snapshot> held;
    std::vector<Weight> held_weights;
    const auto shortcut_weights = [](const Snapshot& snapshot) {
        std::vector<Weight> weights;
        for (const Shortcut& shortcut :
             snapshot.profiles[0].customized_hierarchy(Metric::fastest).hierarchy().shortcuts.items)
            weights.push_back(shortcut.weight);
        return weights;
    };
    for (int round = 0; round < 24; ++round) {
        CAPTURE(round);
        const std::vector<SegmentSpeed> patch = any_patch(town, map, round % 8 == 0 ? 0.3 : 0.005);
        all.insert(all.end(), patch.begin(), patch.end());
        if (round == 12) {
            patched.set_speeds("", all);
        } else {
            patched.patch_speeds("", patch);
        }
        whole.set_speeds("", all);

        const LiveProfile ours = patched.snapshot()->profiles[0];
        const LiveProfile expected = whole.snapshot()->profiles[0];
        const LiveRoads& roads = *ours.network().roads;
        REQUIRE(roads.traffic_count == expected.network().roads->traffic_count);
        REQUIRE(roads.closed_count == expected.network().roads->closed_count);
        for (const DirectedEdge directed : roads.directed_edge_of) {
            const Length third{roads.length(directed).count / 3};
            REQUIRE(roads.traits(directed) == expected.network().roads->traits(directed));
            REQUIRE(roads.quantities(directed, {}, third) == expected.network().roads->quantities(directed, {}, third));
        }
        for (const Metric metric : kMetrics) {
            const auto same_bytes = [](const auto& a, const auto& b) {
                return std::ranges::equal(as_bytes(a.span()), as_bytes(b.span()));
            };
            REQUIRE(same_bytes(ours.network().metric(metric).weights.of_vertex.plain(),
                               expected.network().metric(metric).weights.of_vertex.plain()));
            REQUIRE(ours.network().metric(metric).bound_share <=
                    expected.network().metric(metric).bound_share * (1 + 1e-8));
            const Hierarchy& a = ours.ready_hierarchy(metric)->hierarchy();
            const Hierarchy& b = expected.customized_hierarchy(metric).hierarchy();
            REQUIRE(same_bytes(a.shortcuts.items.plain(), b.shortcuts.items.plain()));
            REQUIRE(same_bytes(a.halves.plain(), b.halves.plain()));
            REQUIRE(same_bytes(a.core_distances, b.core_distances));
        }

        // A snapshot that a request still holds must not be written over.
        if (held) REQUIRE(shortcut_weights(*held) == held_weights);
        if (round % 8 == 2) held_weights = shortcut_weights(*(held = patched.snapshot()));
        if (round % 8 == 5) held = nullptr;
    }
}

TEST_CASE("requests stay exact while updates, customizations and evictions overlap") {
    RandomTown town{5, RandomTown::Kind::varied, 12};
    const TestMap map{{town.xml}};
    const LiveProfile& stored = map.engine().snapshot()->profiles[0];
    Engine engine{Snapshot::of(map.map()),
                  {.weight_cache_bytes = 2 * WeightedHierarchy::customized_bytes(stored.topology())}};
    std::vector<std::pair<std::vector<Coordinate>, Request>> requests(12);
    for (auto& request : requests) request = {town.anywhere(2), request_from(any_options(town))};
    const std::vector<Coordinate> too_many_for_pair_queries = town.anywhere(12);
    std::atomic<int> wrong = 0;
    std::atomic<int> checked = 0;
    const auto ask = [&](const std::stop_token& stop, std::uint64_t seed) {
        for (Dice dice{seed}; !stop.stop_requested(); ++checked) {
            try {
                // Which requests are popular changes all the time.
                auto [ends, request] = requests[(checked / 100 + dice.below(3)) % requests.size()];
                const Transaction transaction{engine};
                const double found = transaction.route(ends, request).routes[0].weight;
                request.algorithm = "dijkstra";
                wrong += static_cast<int>(found > transaction.route(ends, request).routes[0].weight * (1 + 1e-3));
                if (!dice.chance(0.02)) continue;
                // Its columns take the cache past its budget.
                request.algorithm = "cch";
                request.annotations = {"distance", "price"};
                cells_of(engine, too_many_for_pair_queries, request);
            } catch (const Refusal& refusal) {
                wrong += static_cast<int>(refusal.code() != Code::no_route);
            }
        }
    };
    {
        const std::array askers{std::jthread{ask, 1}, std::jthread{ask, 2}, std::jthread{ask, 3}};
        for (int update = 0; update < 8; ++update) {
            update % 4 == 3 ? engine.set_speeds("", any_patch(town, map, 0.05))
                            : engine.patch_speeds("", any_patch(town, map, 0.01));
            while (checked < 600 * (update + 1)) std::this_thread::yield();
        }
    }
    CHECK(wrong == 0);
    const WeightCache::Statistics cache = engine.weight_cache().statistics();
    CHECK(cache.hits > 0);
    CHECK(cache.evictions > 0);
    CHECK(cache.bytes <= cache.budget);
}

}  // namespace chemin::test
