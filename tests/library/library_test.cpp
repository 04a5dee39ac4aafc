

#include "chemin/chemin.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/reply.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {

TEST_CASE("the library answers as the command line does") {
    const Scratch scratch;
    run({"import", CHEMIN_SOURCE_DIR "/data/demo-town.osm", "-o", scratch.path("map")});
    const api::Map map{scratch.path("map")};
    const std::vector<api::Place> ends{{-20.0254, 44.9997}, {-19.9746, 45.0003}};
    const api::Request request{.fuel_price = 3, .exclude{"toll"}};
    const Reply expected = Reply{run({"route", scratch.path("map"), "-20.0254,44.9997", "-19.9746,45.0003",
                                      "--fuel-price", "3", "--exclude", "toll", "--json"})
                                     .out}["routes"][0];

    const api::Route route = map.route(ends, request).value();
    CHECK(route.totals.duration == expected["duration"].number());
    CHECK(route.totals.price == near(expected["price"]["total"].number(), 1e-4));
    CHECK(route.line.size() == expected["geometry"]["coordinates"].items().size());
    CHECK(map.table({ends[0]}, ends, request).at(0).at(1).value().distance == route.totals.distance);
    CHECK(map.profiles() == std::vector<std::string>{"car"});
    CHECK_FALSE(map.route(ends, {.avoid{{{-20.001, 44}, {-19.999, 44}, {-19.999, 46}, {-20.001, 46}}}}));
    CHECK_THROWS_AS(map.route({ends[0], {0, 0}}), api::Failure);
    CHECK_THROWS_AS(map.route(ends, {.profile = "bus"}), api::Failure);
    CHECK_THROWS_AS(api::Map{scratch.path("missing")}, api::Failure);
}

}  // namespace chemin::test
