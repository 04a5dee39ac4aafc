#include "engine/engine.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/passage.hpp"

namespace chemin::test {

TEST_CASE("limits hold by direction, by vehicle and with their exceptions") {
    const auto [profile, tags, options, expected] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {"truck", "maxweight:forward=7.5", "", "backward"},
        {"truck", "maxheight:backward=3", "", "forward"},
        {"truck", "maxweight=7.5 | maxweight:hgv=20", "", "both"},
        {"truck", "maxweightrating:hgv=12", "", "neither"},
        {"truck", "maxweight=7.5 | maxweight:conditional=none @ destination", "", "ends"},
        {"truck", "maxweight=7.5 | maxweight:conditional=none @ (delivery)", "weight=7.5", "both"},
        {"truck", "maxweight=7.5 | maxweight:conditional=12 @ destination", "", "neither"},
        {"truck", "maxweight=7.5 | maxweight:conditional=12 @ destination", "weight=12", "ends"},
        {"truck", "maxweight:conditional=7.5 @ (22:00-06:00)", "", "neither"},
        {"truck", "hgv:conditional=destination @ (weight>7.5)", "", "ends"},
        {"truck", "hgv:conditional=no @ (weight>7.5)", "weight=7", "both"},
        {"truck", "maxaxleload=8", "", "neither"},
        {"truck", "maxaxleload=8", "axle_load=8", "both"},
        {"truck", "maxaxleload=8", "weight=12", "both"},
        {"truck", "maxaxleload=11", "weight=40", "neither"},
        {"truck", "hazmat=no", "", "both"},
        {"truck", "hazmat=no", "hazmat=true", "neither"},
        {"truck", "hazmat:water=no", "hazmat=true", "neither"},
        {"truck", "hazmat:forward=no", "hazmat=true", "backward"},
        {"truck", "hazmat=destination", "hazmat=true", "ends"},
        {"truck", "hazmat=designated", "hazmat=true", "both"},
        {"truck", "maxheight=3.6", "", "neither"},
        {"truck", "maxheight=3.6", "height=3.5", "both"},
        {"truck", "maxheight=3.6 | maxweight=7.5", "height=3.5", "neither"},
        {"truck", "maxheight=3.6 | maxweight=20", "height=3.5&weight=25", "neither"},
        {"van", "maxheight=2.5", "", "neither"},
        {"van", "maxweight=3.5", "", "both"},
        {"car", "maxweight=3.5 | maxweight:conditional=none @ destination", "weight=5", "ends"},
        {"car", "width=1.5", "", "neither"},
        {"car", "width=1.5", "width=1.4", "both"},
        {"car", "maxwidth:physical=1.6", "", "neither"},
        {"foot", "width=0.3", "", "both"},
    }));
    CAPTURE(profile, tags, options);
    CHECK(Passage{.profile = profile, .way = tags, .options = options}.use() == expected);
}

TEST_CASE("a smaller vehicle passes a gate that stops the profile's own, in every service") {
    const DrawnMap map{{.picture = "a   m   b\nc       d",
                        .ways{{"amb", ""}, {"acdb", ""}},
                        .nodes{{'m', "barrier=height_restrictor | maxheight=3"}},
                        .profile = "truck"}};
    for (const auto& [options, metres] : {std::pair{"", 600}, {"height=3", 400}, {"height=3.1", 600}}) {
        CAPTURE(options);
        CHECK(map.route("ab", options)["distance"].number() == near(metres, 1));
        CHECK(map.ask("table", "ab", std::string{"annotations=distance&"} + options)["distances"][0][1].number() ==
              near(metres, 1));
        CHECK(map.ask("trip", "ab", options)["trips"][0]["distance"].number() == near(2 * metres, 2));
    }
}

TEST_CASE("a place takes a road that its vehicle fits") {
    const DrawnMap map{{.picture = "a b c\n\n  d 1", .ways{{"abc", ""}, {"bd", "maxheight=3"}}, .profile = "truck"}};
    CHECK(map.path("a1") == "abc");
    CHECK(map.path("a1", "height=3") == "abd");
}

TEST_CASE("a map without limits refuses what it cannot know") {
    const DrawnMap drawn{{.picture = "a b", .ways{{"ab", ""}}, .profile = "truck"}};
    Network old = drawn.network();
    old.roads->limits.reset();
    const Engine engine{Snapshot::of({{old}})};
    const auto route = [&](auto option, auto value) {
        Request request;
        request.*option = value;
        return Transaction{engine}.route(drawn.places("ab"), request).routes.size();
    };
    CHECK(route(&Request::height, 4.0) == 1);
    CHECK(route(&Request::hazmat, false) == 1);
    CHECK_THROWS_WITH(route(&Request::height, 3.5), Contains("import the extract again"));
    CHECK_THROWS_WITH(route(&Request::axle_load, 8.0), Contains("no limits on axle_load"));
    CHECK_THROWS_WITH(route(&Request::hazmat, true), Contains("no limits on hazmat"));
}

}  // namespace chemin::test
