#include "engine/method/plan.hpp"

#include <catch2/catch.hpp>

namespace chemin::test {
namespace {

using Customize = SearchPlan::Customize;

constexpr Situation kPreprocessed{
    .vertices = 1000, .is_metric_imported = true, .has_dissection = true, .has_stored_hierarchy = true};

Situation with(std::initializer_list<bool Situation::*> facts, Situation situation = kPreprocessed) {
    for (bool Situation::*fact : facts) situation.*fact = true;
    return situation;
}

}  // namespace

TEST_CASE("plain weights take the best index that the map has") {
    CHECK(plan(Algorithm::automatic, kPreprocessed) == SearchPlan{Algorithm::ch});
    CHECK(plan(Algorithm::automatic, kPreprocessed, {.suits_hub_labels = true}) == SearchPlan{Algorithm::ch});
    CHECK(plan(Algorithm::automatic, with({&Situation::has_hub_labels})) == SearchPlan{Algorithm::ch});
    CHECK(plan(Algorithm::automatic, with({&Situation::has_hub_labels}), {.suits_hub_labels = true}) ==
          SearchPlan{Algorithm::hub});
    CHECK(plan(Algorithm::automatic, {.is_updated = true, .is_metric_imported = true, .has_dissection = true}) ==
          SearchPlan{Algorithm::cch});
    CHECK(plan(Algorithm::automatic, {}) == SearchPlan{Algorithm::bidirectional});
}

TEST_CASE("own weights are customized at once only for work that pays for it") {
    const Situation own = with({&Situation::has_own_weights});
    CHECK(plan(Algorithm::automatic, own, {7000}) == SearchPlan{Algorithm::ch_potentials, Customize::once_earned});
    CHECK(plan(Algorithm::automatic, own, {7001}) == SearchPlan{Algorithm::cch, Customize::now});
    CHECK(plan(Algorithm::automatic, with({&Situation::has_topology}, own), {2001}) ==
          SearchPlan{Algorithm::cch, Customize::now});
    CHECK(plan(Algorithm::automatic, with({&Situation::has_own_hierarchy}, own)) == SearchPlan{Algorithm::cch});
    CHECK(plan(Algorithm::cch, own) == SearchPlan{Algorithm::cch, Customize::now});
    CHECK(plan(Algorithm::dijkstra, own, {7001}) == SearchPlan{Algorithm::dijkstra});
    CHECK_THROWS_WITH(plan(Algorithm::ch, own), Catch::Contains("cannot follow this request's prices"));
}

TEST_CASE("a time takes bounds where the map can have them") {
    const Situation timed = with({&Situation::varies, &Situation::has_own_weights});
    CHECK(plan(Algorithm::automatic, timed) == SearchPlan{Algorithm::ch_potentials, Customize::once_earned});
    CHECK(plan(Algorithm::automatic, timed, {7001}) == SearchPlan{Algorithm::ch_potentials, Customize::now});
    CHECK(plan(Algorithm::automatic, {.varies = true}) == SearchPlan{Algorithm::dijkstra});
    CHECK_THROWS_WITH(plan(Algorithm::alt, timed), Catch::Contains("clock"));
    CHECK(comparable_algorithms(timed) == std::vector{Algorithm::dijkstra, Algorithm::ch_potentials});
}

TEST_CASE("in every situation, auto has a plan that may also be asked for by name") {
    constexpr std::array kFacts{
        &Situation::has_own_weights,    &Situation::varies,         &Situation::is_updated,
        &Situation::is_metric_imported, &Situation::has_dissection, &Situation::has_stored_hierarchy,
        &Situation::has_hub_labels,     &Situation::has_topology,   &Situation::has_customized_hierarchy,
        &Situation::has_own_hierarchy};
    for (unsigned bits = 0; bits < 1U << kFacts.size(); ++bits) {
        Situation situation{.vertices = 1000};
        for (std::size_t i = 0; i < kFacts.size(); ++i) situation.*kFacts[i] = (bits >> i & 1) != 0;
        if (situation.is_updated && situation.has_stored_hierarchy) continue;
        CAPTURE(bits);
        const SearchPlan small = plan(Algorithm::automatic, situation, {0, true});
        REQUIRE(plan(small.algorithm, situation).algorithm == small.algorithm);
        REQUIRE((plan(Algorithm::automatic, situation, {SIZE_MAX, true}) != small) ==
                depends_on_work(Algorithm::automatic, situation));
    }
}

}  // namespace chemin::test
