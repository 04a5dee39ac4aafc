#include <set>

#include "http/url.hpp"
#include "support/refusal.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/requests.hpp"
#include "tests/helpers/search_rig.hpp"

namespace chemin::test {
namespace {

/// Dijkstra's algorithm over the last few streets driven, straight from the town's own lists.
class Oracle {
public:
    /// The heights are those of the request's vehicle, and of the profile's.
    Oracle(const RandomTown& town, double height, double own_height)
        : town_{town}, height_{height}, own_height_{own_height} {}

    std::optional<double> metres(std::size_t from, std::size_t to) const {
        std::set<std::pair<double, Walk>> queue{{0, {{town_.streets.size(), from}}}};
        std::set<Walk> settled;
        while (!queue.empty()) {
            const auto [driven, walk] = queue.extract(queue.begin()).value();
            if (walk.back().corner == to) return driven;
            if (!settled.insert(walk).second) continue;
            for (Walk next : onward(walk)) {
                const RandomTown::Street& street = town_.streets[next.back().street];
                if (next.size() > 3) next.erase(next.begin());
                queue.emplace(driven + metres_between(town_.corners[street.from], street.bend) +
                                  metres_between(street.bend, town_.corners[street.to]),
                              next);
            }
        }
        return std::nullopt;
    }

private:
    struct Move {
        std::size_t street;
        std::size_t corner;  ///< Where it ends.

        auto operator<=>(const Move&) const = default;
    };
    using Walk = std::vector<Move>;

    std::vector<Walk> onward(const Walk& walk) const {
        std::vector<Walk> ahead;
        std::vector<Walk> back;
        const auto offer = [&](Move move) {
            Walk longer = walk;
            longer.push_back(move);
            const auto is_broken = [&](const RandomTown::Restriction& restriction) {
                return breaks(longer, restriction);
            };
            if (std::ranges::none_of(town_.restrictions, is_broken))
                (move.street == walk.back().street ? back : ahead).push_back(longer);
        };
        for (std::size_t i = 0; i < town_.streets.size(); ++i) {
            const RandomTown::Street& street = town_.streets[i];
            if (street.from == walk.back().corner) offer({i, street.to});
            if (street.to == walk.back().corner && !street.one_way) offer({i, street.from});
        }
        // One turns round where the profile's own vehicle meets a dead end.
        const auto is_lower_than = [&](double height) {
            return [this, height](const Walk& next) {
                return next.back().street < town_.streets.size() && town_.streets[next.back().street].height < height;
            };
        };
        if (std::ranges::all_of(ahead, is_lower_than(is_lower_than(own_height_)(walk) ? 0 : own_height_)))
            ahead.insert(ahead.end(), back.begin(), back.end());
        std::erase_if(ahead, is_lower_than(height_));
        return ahead;
    }

    static bool breaks(const Walk& walk, const RandomTown::Restriction& restriction) {
        for (std::size_t done = 1; done < std::min(walk.size(), restriction.streets.size()); ++done) {
            bool is_under_way = true;
            for (std::size_t i = 0; i < done; ++i) {
                is_under_way &=
                    walk[walk.size() - 1 - done + i] == Move{restriction.streets[i], restriction.corners[i]};
            }
            const bool follows = walk.back().street == restriction.streets[done];
            if (is_under_way && (restriction.only ? !follows : follows && done + 1 == restriction.streets.size()))
                return true;
        }
        return false;
    }

    const RandomTown& town_;
    double height_;
    double own_height_;
};

Cost cost_of_path(const Costing& costing, Endpoints ends, std::span<const VertexId> path) {
    const auto own_cost = [](std::span<const Seed> seeds, VertexId vertex) {
        Cost least = kInfinity;
        for (const Seed& seed : seeds) least = std::min(least, seed.vertex == vertex ? seed.cost : kInfinity);
        return least;
    };
    Cost sum = own_cost(ends.sources, path.front()) + own_cost(ends.targets, path.back());
    for (std::size_t i = 1; i < path.size(); ++i) {
        const std::optional<Arc> turn = costing.graph().find_arc(path[i - 1], path[i]);
        if (!turn) return -1;
        sum += costing.passing(path[i - 1]) + costing.turning(*turn);
    }
    return sum;
}

}  // namespace

TEST_CASE("in random towns the turn graph allows exactly the legal routes") {
    const auto seed = GENERATE(range(0U, 12U));
    RandomTown town{seed, seed < 6 ? RandomTown::Kind::plain : RandomTown::Kind::low_bridges, 6};
    const TestMap map{{town.xml}, "truck"};
    int reached = 0;
    for (int query = 0; query < 30; ++query) {
        const double height = std::array{2.5, 3.8, 4.2}[town.dice.below(3)];
        const RandomTown::Street& first = town.streets[town.dice.below(town.streets.size())];
        const RandomTown::Street& last = town.streets[town.dice.below(town.streets.size())];
        if (std::min(first.height, last.height) < height) continue;
        const std::size_t from = first.from;
        const std::size_t to = last.to;
        const std::optional<double> expected = Oracle{town, height, 3.8}.metres(from, to);
        const Reply reply = map.ask("route", {town.corners[from], town.corners[to]},
                                    "metric=shortest&radiuses=0;0&height=" + std::to_string(height));
        CAPTURE(seed, from, to, height);
        REQUIRE(reply["code"].text() == (expected ? "Ok" : "NoRoute"));
        if (!expected) continue;
        ++reached;
        REQUIRE(reply["routes"][0]["distance"].number() == near(*expected, 2));
    }
    CHECK(reached > 10);
}

TEST_CASE("in random towns every algorithm equals Boost's Dijkstra, whatever the options") {
    const auto seed = GENERATE(range(0U, 8U));
    RandomTown town{seed, RandomTown::Kind::varied, 12};
    const TestMap map{{town.xml}, seed % 4 == 3 ? "bike" : "car"};
    SearchRig rig{with_hub_labels(map.network())};
    Router& router = rig.router;
    PathFinder& finder = router.finder();
    int reached = 0;
    for (int query = 0; query < 120; ++query) {
        const std::string options = "metric=" + town.dice.pick({"fastest", "shortest", "cheapest", "cheapest"}) +
                                    (query % 3 == 0 ? "" : town.weight_options()) +
                                    (query % 3 == 2 ? town.factor_options() : "");
        const Costing costing = rig.costing(request_from(options));
        router.release();
        const std::vector<Seed> sources = sources_at(costing, *router.snapper().nearest(costing, {town.anywhere()}));
        const std::vector<Seed> targets = targets_at(costing, *router.snapper().nearest(costing, {town.anywhere()}));
        const Cost expected = finder.search(rig.method(costing, Algorithm::boost_dijkstra), {sources, targets});
        reached += static_cast<int>(expected < kInfinity);
        for (std::size_t i = 0; i < kAlgorithmNames.size(); ++i) {
            const auto algorithm = static_cast<Algorithm>(i);
            if ((algorithm == Algorithm::ch || algorithm == Algorithm::hub) && !costing.is_plain()) {
                CHECK_THROWS_AS(rig.method(costing, algorithm), Refusal);
                continue;
            }
            CAPTURE(seed, options, kAlgorithmNames[i]);
            REQUIRE(finder.search(rig.method(costing, algorithm), {sources, targets}) == expected);
            if (expected < kInfinity) REQUIRE(cost_of_path(costing, {sources, targets}, finder.path()) == expected);
        }
    }
    CHECK(reached > 60);
}

TEST_CASE("each metric's route is the best by its own measure") {
    RandomTown town{GENERATE(range(0U, 4U)), RandomTown::Kind::varied};
    const TestMap map{{town.xml}};
    int shorter = 0;
    int cheaper = 0;
    int reached = 0;
    for (int query = 0; query < 40; ++query) {
        const std::vector<Coordinate> places = town.anywhere(query % 2 == 0 ? 2 : 3);
        if (!map.ask("route", places).has("routes")) continue;
        ++reached;
        const auto by = [&](const std::string& metric) {
            return map.ask("route", places, "metric=" + metric)["routes"][0];
        };
        const Reply fastest = by("fastest");
        const Reply shortest = by("shortest");
        const Reply cheapest = by("cheapest");
        for (const Reply& other : {fastest, shortest, cheapest}) {
            REQUIRE(fastest["duration"].number() <= other["duration"].number());
            REQUIRE(shortest["distance"].number() <= other["distance"].number());
            REQUIRE(cheapest["price"]["total"].number() <= other["price"]["total"].number() + 0.0002);
        }
        shorter += static_cast<int>(shortest["distance"].number() < fastest["distance"].number());
        cheaper += static_cast<int>(cheapest["price"]["total"].number() < fastest["price"]["total"].number());
    }
    CHECK(reached > 20);
    CHECK(shorter > 2);
    CHECK(cheaper > 2);
}

}  // namespace chemin::test
