#include <fmt/format.h>

#include "tests/helpers/check.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

/// 3 km east, a right turn, 50 m, a left turn, and 1 km on.
Drawing dogleg(const std::string& first_road, Coordinate origin = Coordinate::degrees(8, 48)) {
    const std::string gap(119, ' ');
    return {.picture = fmt::format("a{0}b   c\n{0} d{1}e\n{0} f", gap, std::string(39, ' ')),
            .ways{{"ab", first_road + " | name=Long Road | oneway=yes | turn:lanes=through|right"},
                  {"bc", first_road + " | name=Long Road"},
                  {"bdf", "name=Short <Lane>"},
                  {"de", "name=Last Street | ref=L 1"}},
            .step = 50,
            .origin = origin};
}

std::vector<Reply> guided_steps(const DrawnMap& map, const std::string& options = {}) {
    return map.route("ae", "voice_instructions=true&banner_instructions=true" + options)["legs"][0]["steps"].items();
}

double last_call_metres(const Reply& step) {
    return step["voiceInstructions"].items().back()["distanceAlongGeometry"].number();
}

}  // namespace

TEST_CASE("a turn is announced earlier on a faster road, and with one that follows closely") {
    const std::vector<Reply> fast = guided_steps(DrawnMap{dogleg("highway=trunk | maxspeed=100")});
    const std::vector<Reply> slow = guided_steps(DrawnMap{dogleg("maxspeed=30")});
    REQUIRE(fast.size() == 4);
    CHECK(last_call_metres(fast[0]) > 2 * last_call_metres(slow[0]));
    CHECK(last_call_metres(fast[0]) > 130);
    const std::vector<Reply> spoken = slow[0]["voiceInstructions"].items();
    REQUIRE(spoken.size() == 3);
    CHECK(spoken[0]["announcement"].text() == "Head east on Long Road for 3 kilometers");
    CHECK_THAT(spoken[1]["announcement"].text(), Contains("meters, turn right onto Short <Lane>. Keep right"));
    CHECK(spoken[2]["announcement"].text() == "Turn right onto Short <Lane>, then turn left onto Last Street (L 1)");
    CHECK_THAT(spoken[2]["ssmlAnnouncement"].text(), Contains("Short &#60;Lane&#62;"));
    CHECK(slow.back()["voiceInstructions"].items().empty());
}

TEST_CASE("a banner shows the next maneuver, and its lanes once it is near") {
    const std::vector<Reply> steps = guided_steps(DrawnMap{dogleg("highway=primary")});
    const std::vector<Reply> banners = steps[0]["bannerInstructions"].items();
    REQUIRE(banners.size() == 2);
    CHECK(banners[0]["distanceAlongGeometry"].number() == steps[0]["distance"].number());
    CHECK(banners[0]["primary"]["text"].text() == "Short <Lane>");
    CHECK(banners[0]["primary"]["modifier"].text() == "right");
    CHECK(!banners[0].has("sub"));
    CHECK(banners[1]["sub"]["components"].json() ==
          R"([{"type":"lane","text":"","directions":["straight"],"active":false},)"
          R"({"type":"lane","text":"","directions":["right"],"active":true,"active_direction":"right"}])");
    CHECK(steps[1]["bannerInstructions"][0]["primary"]["text"].text() == "L 1 / Last Street");
}

TEST_CASE("distances are spoken in the country's units, or in those that are asked for") {
    const auto first_words = [](const DrawnMap& map, const std::string& options) {
        return guided_steps(map, options)[0]["voiceInstructions"][0]["announcement"].text();
    };
    const DrawnMap kansas{dogleg("maxspeed=30", Coordinate::degrees(-98, 38))};
    CHECK_THAT(first_words(kansas, ""), Contains("2 miles"));
    CHECK_THAT(first_words(kansas, "&voice_units=metric&language=de"), Contains("3 Kilometer"));
    CHECK_THAT(first_words(DrawnMap{dogleg("maxspeed=30")}, "&voice_units=imperial"), Contains("2 miles"));
}

TEST_CASE("each language has whole announcements and banners, in order along their steps") {
    const DrawnMap map{dogleg("highway=trunk | maxspeed=100")};
    const std::vector<Reply> languages = map.get("/info")["languages"].items();
    CHECK(languages.size() == 31);
    for (const Reply& language : languages) {
        for (const char* units : {"metric", "imperial", "british_imperial"}) {
            const std::string options = fmt::format("&language={}&voice_units={}", language.text(), units);
            CAPTURE(options);
            for (const Reply& step : guided_steps(map, options)) {
                double before = step["distance"].number() + 0.1;
                for (const Reply& spoken : step["voiceInstructions"].items()) {
                    const double metres = spoken["distanceAlongGeometry"].number();
                    CHECK(metres < std::exchange(before, metres));
                    CHECK(spoken["announcement"].text().size() > 5);
                    CHECK_THAT(spoken["announcement"].text(), !Contains("{") && !Contains("  "));
                }
                CHECK(!step["bannerInstructions"][0]["primary"]["text"].text().empty());
            }
        }
    }
}

TEST_CASE("a route and a match tell the speed limit, the congestion and the way of each segment") {
    const DrawnMap map{{"a b c d e",
                        {{"ab", "maxspeed=50"},
                         {"bc", "maxspeed:forward=20 mph | maxspeed:backward=30"},
                         {"cd", "maxspeed=none"},
                         {"de", "highway=track"}}}};
    const std::string options = "annotations=maxspeed,congestion,ways,nodes";
    const Reply free = map.route("ad", options)["legs"][0]["annotation"];
    CHECK(free["maxspeed"].json() == R"([{"speed":50,"unit":"km/h"},{"speed":20,"unit":"mph"},{"none":true}])");
    CHECK(map.route("cb", options)["legs"][0]["annotation"]["maxspeed"][0]["speed"].number() == 30);
    CHECK(free["ways"].json() == "[1,2,3]");
    CHECK(free["congestion"].json() == R"(["unknown","unknown","unknown"])");
    CHECK(map.ask("match", "ad", options)["matchings"][0]["legs"][0]["annotation"].json() == free.json());

    const std::string speeds = fmt::format("{0},{1},50\n{1},{2},3\n", free["nodes"][0].json(), free["nodes"][1].json(),
                                           free["nodes"][2].json());
    REQUIRE(map.send("PUT", "/traffic/v1", speeds)["code"].text() == "Ok");
    CHECK(map.route("ad", options)["legs"][0]["annotation"]["congestion"].json() == R"(["low","severe","unknown"])");
}

}  // namespace chemin::test
