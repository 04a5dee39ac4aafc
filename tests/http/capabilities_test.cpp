#include "tests/helpers/check.hpp"

namespace chemin::test {

TEST_CASE("/info tells which options can act on the map") {
    Drawing drawing{
        "a---b---c---d",
        {{"ab", "highway=primary | toll=yes | maxheight=4"}, {"bc", "tunnel=yes"}, {"cd", "highway=cycleway"}}};
    const Reply info = DrawnMap{drawing}.get("/info");
    CHECK_THAT(info["languages"].json(), Contains(R"("pt-BR")"));
    CHECK(info["background"].json() == "true");
    const Reply car = info["profiles"][0];
    CHECK(car["classes"].json() == R"(["toll","tunnel"])");
    CHECK(car["highways"].json() == R"(["primary","residential"])");
    CHECK(car["limited_by"].json() == R"(["height"])");
    CHECK(car["prefers"].json() == "false");
    drawing.profile = "bike";
    CHECK(DrawnMap{drawing}.get("/info")["profiles"][0]["prefers"].json() == "true");
}

TEST_CASE("/info gives the bounds with the ferries, and without") {
    const DrawnMap map{{"a---b-------c", {{"ab", ""}, {"bc", "route=ferry | motor_vehicle=yes"}}}};
    const Reply car = map.get("/info")["profiles"][0];
    CHECK(car["bounds"][2].number() == Approx(map.places("c")[0].lon()).margin(1e-7).epsilon(0));
    CHECK(car["road_bounds"][2].number() == Approx(map.places("b")[0].lon()).margin(1e-7).epsilon(0));
}

TEST_CASE("/compare gives each algorithm's result, or the reason why it has none") {
    const DrawnMap map{{"a---b---c", {{"ab", "highway=primary"}, {"bc", ""}}}};
    const auto reasons = [&](const std::string& options) {
        const Reply reply = map.ask("compare", "ac", options);
        std::map<std::string, std::string> by_name;
        for (const Reply& missing : reply["missing"].items())
            by_name[missing["name"].text()] = missing["reason"].text();
        for (const Reply& timed : reply["algorithms"].items()) {
            CHECK(by_name.emplace(timed["name"].text(), "").second);
            for (const char* total : {"weight", "distance", "duration"})
                CHECK(timed[total].number() == map.route("ac", options)[total].number());
        }
        CHECK(by_name.size() == 8);
        return by_name;
    };
    const auto plain = reasons("");
    CHECK(plain.at("ch").empty());
    CHECK_THAT(plain.at("hub"), Contains("not been built"));
    CHECK_THAT(plain.at("ch-potentials"), Contains("only needed"));
    CHECK_THAT(reasons("factors=primary:2").at("ch"), Contains("own prices"));
}

}  // namespace chemin::test
