#include <fmt/format.h>

#include <thread>

#include "support/time_zone.hpp"
#include "tests/helpers/check.hpp"

// 4 March 2026 is a Wednesday. The maps lie in Germany.
namespace chemin::test {
namespace {

Drawing bypass(const std::string& tags) {
    return {"x a b y\n  c d", {{"xa", ""}, {"by", ""}, {"ab", tags}, {"acdb", ""}}};
}

/// One kilometre at 25 km/h, apart from the hours that `speeds` gives for a to b.
Drawing kilometre(const std::vector<std::pair<int, int>>& speeds) {
    Drawing drawing{.picture = "a1b", .ways{{"ab", ""}}, .step = 1000};
    for (const auto& [hour, speed] : speeds) drawing.extras.speeds += fmt::format("97,98,{},{}\n", hour, speed);
    return drawing;
}

}  // namespace

TEST_CASE("a road is open outside its hours, and only to a request with a time") {
    const DrawnMap map{bypass("motor_vehicle:conditional=no @ (Mo-Fr 07:30-09:00)")};
    CHECK(map.path("xy") == "xacdby");
    CHECK(map.path("xy", "depart_at=2026-03-04T08:00") == "xacdby");
    CHECK(map.path("xy", "depart_at=2026-03-04T09:00") == "xaby");
    CHECK(map.path("xy", "depart_at=2026-03-04T08:59:55") == "xaby");
    CHECK(map.path("xy", "depart_at=2026-03-04T07:29:55") == "xacdby");
    CHECK(map.path("xy", "depart_at=2026-03-07T08:00&metric=shortest") == "xaby");
    CHECK(map.path("xy", "depart_at=2026-03-04T08:00&metric=cheapest") == "xacdby");
}

TEST_CASE("a condition that cannot be judged keeps the careful reading, and is counted") {
    const DrawnMap map{bypass("motor_vehicle:conditional=no @ wet")};
    CHECK(map.path("xy", "depart_at=2026-03-04T10:00") == "xacdby");
    CHECK_THAT(map.summary(), Contains("condition"));
}

TEST_CASE("a restriction through a way holds only in its hours") {
    Drawing drawing = bypass("");
    drawing.relations = {{"from=xa via=ab to=by", "restriction:conditional=no_straight_on @ (16:00-19:00)"}};
    const DrawnMap map{drawing};
    CHECK(map.path("xy") == "xacdby");
    CHECK(map.path("xy", "depart_at=2026-03-04T17:00") == "xacdby");
    CHECK(map.path("xy", "depart_at=2026-03-04T11:00") == "xaby");
    CHECK(map.path("ay", "depart_at=2026-03-04T17:00") == "aby");
}

TEST_CASE("a place on a road that is closed at the time moves to one that is open") {
    const DrawnMap map{
        {"x a 1 b", {{"xa", ""}, {"ab", "motor_vehicle=no | motor_vehicle:conditional=yes @ (06:00-11:00)"}}}};
    CHECK(map.path("x1", "depart_at=2026-03-04T08:00") == "xa1");
    CHECK(map.path("x1", "depart_at=2026-03-04T12:00") == "xa");
    CHECK(map.path("1x", "depart_at=2026-03-04T12:00") == "ax");
    CHECK_THAT(map.route("x1", "arrive_by=2026-03-04T12:00")["departure"].text(), Contains("T10:59"));
}

TEST_CASE("a speed changes in the middle of a road") {
    const DrawnMap map{kilometre({{8, 10}, {9, 50}})};
    CHECK(map.route("ab", "depart_at=2026-03-04T08:10")["duration"].number() == near(360, 1));
    CHECK(map.route("ab", "depart_at=2026-03-04T08:57")["duration"].number() == near(216, 1));
    CHECK(map.route("ab", "arrive_by=2026-03-04T09:00:36")["duration"].number() == near(216, 2));
    CHECK(map.route("ba", "depart_at=2026-03-04T08:10")["duration"].number() == near(144, 1));
    CHECK(map.route("ab")["duration"].number() == near(144, 1));
    CHECK(!map.route("ab").has("departure"));

    const Reply route = map.route("a1b", "depart_at=2026-03-04T08:57&steps=true&annotations=duration");
    CHECK(route["legs"][0]["arrival"].text() == route["legs"][1]["departure"].text());
    CHECK(route["legs"][1]["steps"].sum("duration") == near(36, 1));
    CHECK(route["legs"][0]["annotation"]["duration"][0].number() == near(180, 1));
    CHECK(map.route("a1b", "depart_at=2026-03-04T08:57&waypoints=0;2")["legs"][0]["duration"].number() == near(216, 1));
    CHECK(map.ask("trip", "ab", "depart_at=2026-03-04T08:10")["trips"][0]["arrival"].text().starts_with(
        "2026-03-04T08:18:2"));
}

TEST_CASE("a lowered speed limit caps the usual speed") {
    Drawing drawing = kilometre({{23, 90}});
    drawing.ways[0].second = "highway=primary | maxspeed=80 | maxspeed:conditional=30 @ (22:00-06:00)";
    const DrawnMap map{drawing};
    CHECK(map.route("ab", "depart_at=2026-03-04T12:00")["duration"].number() < 60);
    CHECK(map.route("ab", "depart_at=2026-03-04T23:10")["duration"].number() >= 120);
}

TEST_CASE("a speed limit that is not in force saves no fuel in a table") {
    const Drawing drawing{
        .picture = "a1b23c4d",
        .ways{{"ab", "highway=motorway | oneway=no"},
              {"cd", "highway=motorway | oneway=no"},
              {"bc", "highway=motorway | oneway=no | maxspeed=130 | maxspeed:conditional=70 @ (22:00-06:00)"}},
        .step = 10'000};
    const DrawnMap map{drawing};
    for (const std::string options :
         {"depart_at=2026-03-04T12:00", "depart_at=2026-03-04T12:00&metric=cheapest", "metric=fastest"}) {
        const Reply prices = map.ask("table", "1234123412", options + "&annotations=price")["prices"];
        CHECK(prices[0][3].number() == near(map.route("14", options)["price"]["total"].number(), 0.011));
    }
}

TEST_CASE("live traffic comes before usual speeds for a trip that leaves now") {
    std::vector<std::pair<int, int>> speeds;
    speeds.reserve(24);
    for (int hour = 0; hour < 24; ++hour) speeds.emplace_back(hour, 50);
    const DrawnMap map{kilometre(speeds)};
    map.send("PUT", "/traffic/v1/car", "97,98,10\n");
    CHECK(map.route("ab", "depart_at=now")["duration"].number() == near(360, 1));
    CHECK(map.route("ab", "depart_at=2037-01-01T08:00")["duration"].number() == near(72, 1));
    map.send("PUT", "/traffic/v1/car", "97,98,0\n");
    CHECK(map.path("ab", "depart_at=now") == "NoRoute");
    CHECK(map.path("ab", "depart_at=2037-01-01T08:00") == "NoRoute");
}

TEST_CASE("a row of traffic holds between its dates, on the clock of its road") {
    const DrawnMap map{bypass("")};
    REQUIRE(map.send("PUT", "/traffic/v1",
                     "from_osm_node,to_osm_node,kmh,from,until\n97,98,0,2090-03-04T08:00,2090-03-05\n"
                     "97,98,1,01.01.2020,1 Feb 2020 08:00\n")["applied"]
                .number() == 2);
    CHECK(map.path("xy") == "xaby");
    CHECK(map.path("xy", "depart_at=2090-03-04T07:59") == "xaby");
    CHECK(map.path("xy", "depart_at=2090-03-04T06:59:55Z") == "xacdby");
    CHECK(map.path("xy", "depart_at=2090-03-05T23:59") == "xacdby");
    CHECK(map.path("xy", "depart_at=2090-03-06T00:00") == "xaby");
    CHECK(map.path("xy", "depart_at=2020-01-15T12:00") == "xacdby");
    const std::string version = map.ask("route", "xy")["traffic_version"].text();

    map.send("PATCH", "/traffic/v1/car", "97,98,0,2021-01-01,\n");
    CHECK(map.path("xy") == "xacdby");
    CHECK(map.ask("table", "xy")["traffic_version"].text() != version);
    map.send("PATCH", "/traffic/v1/car", "97,98,,2021-01-01,\n");
    CHECK(map.ask("table", "xy")["traffic_version"].text() == version);
    map.send("PATCH", "/traffic/v1/car", "97,98,\n");
    CHECK(!map.ask("route", "xy").has("traffic_version"));

    for (const char* row :
         {"97,98,0,2026-03-05,2026-03-01", "97,98,0,04/03/2026,", "from,to,speed,until\n97,98,0,soon"})
        CHECK_THAT(map.send("PUT", "/traffic/v1/car", row)["message"].text(),
                   Contains("line") && (Contains("from") || Contains("until")));
}

TEST_CASE("a request without a time sees a closure lapse") {
    const DrawnMap map{bypass("")};
    const auto end =
        std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now()) + std::chrono::seconds{1};
    map.send("PUT", "/traffic/v1/car", "97,98,0,," + spell(WrittenTime{end.time_since_epoch(), false}));
    const std::string before = map.path("xy");
    if (std::chrono::system_clock::now() < end) CHECK(before == "xacdby");
    std::this_thread::sleep_until(end);
    CHECK(map.path("xy") == "xaby");
}

TEST_CASE("each place is on the clock of its own zone") {
    // The Colorado River parts Winterhaven, California, from Yuma, Arizona, whose clocks are an hour ahead in winter.
    const Drawing drawing{.picture = "a\n1\nb\n2\nc\n3\nd",
                          .ways{{"ab", "maxspeed=30 | maxspeed:conditional=10 @ (08:00-09:00)"},
                                {"bc", "name=Bridge"},
                                {"cd", "maxspeed=30 | maxspeed:conditional=10 @ (09:00-10:00)"}},
                          .step = 1000,
                          .origin = Coordinate::degrees(-114.63, 32.76)};
    const DrawnMap map{drawing};
    const Reply south = map.route("13", "depart_at=2026-01-14T08:00");
    CHECK(south["departure"].text() == "2026-01-14T08:00:00-08:00");
    CHECK_THAT(south["arrival"].text(), Catch::Matches("2026-01-14T09:.*-07:00"));
    CHECK(south["duration"].number() > map.route("13", "depart_at=2026-01-14T12:00")["duration"].number() + 400);
    CHECK_THAT(map.route("31", "arrive_by=2026-01-14T08:00")["arrival"].text(),
               Catch::Matches("2026-01-14T0(7:59:59|8:00:00)-08:00"));
    CHECK(map.route("31", "depart_at=2026-07-14T08:00")["departure"].text() == "2026-07-14T08:00:00-07:00");
    const Reply table = map.ask("table", "13", "depart_at=2026-01-14T08:00")["durations"];
    CHECK(table[0][1].number() == near(south["duration"].number(), 0.06));
    CHECK(table[1][0].number() == near(map.route("31", "depart_at=2026-01-14T08:00")["duration"].number(), 0.06));
}

TEST_CASE("summer time goes on after 2037") {
    const DrawnMap map{bypass("")};
    CHECK(map.route("xy", "depart_at=2150-07-01T06:00Z")["departure"].text() == "2150-07-01T08:00:00+02:00");
    CHECK(map.route("xy", "depart_at=2150-01-01T06:00Z")["departure"].text() == "2150-01-01T07:00:00+01:00");
}

TEST_CASE("tags shut a road when they say, and only then") {
    const auto [tags, shut, open] = GENERATE(table<const char*, const char*, const char*>({
        {"motor_vehicle:conditional=no @ (Su,PH)", "2026-05-01T12:00", "2026-05-08T12:00"},
        {"motor_vehicle:conditional=no @ (Mo-Fr 08:00-15:00; PH off)", "2026-04-30T12:00", "2026-05-01T12:00"},
        {"motor_vehicle:conditional=no @ (Mo-Fr 08:00-15:00; SH off)", "2026-08-03T12:00", "2026-08-03T16:00"},
        {"motor_vehicle:conditional=no @ (wet AND 22:00-06:00)", "2026-08-03T23:00", "2026-08-03T16:00"},
        {"motor_vehicle:conditional=no @ (sunset-sunrise)", "2026-12-21T17:00", "2026-06-21T21:00"},
        {"motor_vehicle=no | motor_vehicle:conditional=yes @ (Sa,SH)", "2026-08-03T12:00", "2026-08-01T12:00"},
        {"opening_hours=Mo-Sa 08:00-21:00; PH closed", "2026-10-03T12:00", "2026-10-10T12:00"},
        {"motorcar=no | hour_on=07:00;16:00 | hour_off=09:00;18:00 | day_on=Monday | day_off=Friday",
         "2026-03-04T17:00", "2026-03-07T17:00"},
    }));
    const DrawnMap map{bypass(tags)};
    CAPTURE(tags);
    CHECK(map.path("xy", std::string{"depart_at="} + shut) == "xacdby");
    CHECK(map.path("xy", std::string{"depart_at="} + open) == "xaby");
}

TEST_CASE("a ban by size and time binds a lorry at those times, and a car never") {
    Drawing drawing = bypass("access:conditional=no @ (weight>7.5 AND 22:00-06:00)");
    CHECK(DrawnMap{drawing}.path("xy", "depart_at=2026-03-04T23:00") == "xaby");
    drawing.profile = "truck";
    const DrawnMap map{drawing};
    CHECK(map.path("xy", "depart_at=2026-03-04T23:00") == "xacdby");
    CHECK(map.path("xy", "depart_at=2026-03-04T12:00") == "xaby");
    CHECK(map.path("xy") == "xacdby");
}

TEST_CASE("what has ended diverts nobody") {
    for (const char* tags : {"access:conditional=no @ (2019 Jan 01-2019 Mar 01)", "oneway:conditional=-1 @ (2018-2020)",
                             "maxweight:conditional=1 @ (2019 Jan)"}) {
        CAPTURE(tags);
        CHECK(DrawnMap{bypass(tags)}.path("xy") == "xaby");
    }
    CHECK(DrawnMap{bypass("access:conditional=no @ (2019 Jan 01-2199 Mar 01)")}.path("xy") == "xacdby");
}

TEST_CASE("a trace with real timestamps is matched to a road that is open only at times, at its hour's speed") {
    Drawing drawing = kilometre({{8, 10}});
    drawing.ways = {{"ab", "motor_vehicle=no | motor_vehicle:conditional=yes @ (06:00-11:00)"}};
    const DrawnMap map{drawing};
    const Reply matching =
        map.ask("match", "a1b", "timestamps=1772607600;1772607780;1772607960&gaps=ignore")["matchings"][0];
    CHECK(matching["departure"].text() == "2026-03-04T08:00:00+01:00");
    CHECK(matching["duration"].number() == near(360, 1));
    CHECK(map.ask("match", "a1b", "depart_at=2026-03-04T10:00")["matchings"][0]["duration"].number() == near(144, 1));
}

TEST_CASE("an isochrone shrinks in the rush hour") {
    const DrawnMap map{kilometre({{8, 5}})};
    const auto width = [&](const char* place, const std::string& time) {
        const Reply area = map.ask("isochrone", place, "limits=120&" + time)["features"][0]["geometry"];
        Box box;
        for (const Reply& corner : area["coordinates"][0].items()) box.extend(corner.place());
        return metres_between(box.min, {box.max.x, box.min.y});
    };
    CHECK(width("a", "depart_at=2026-03-04T12:00") - width("a", "depart_at=2026-03-04T08:00") == near(667, 80));
    CHECK(width("b", "arrive_by=2026-03-04T08:00") - width("b", "arrive_by=2026-03-04T09:00") == near(667, 80));
}

TEST_CASE("times are right on the days when the clocks change") {
    const DrawnMap map{kilometre({})};
    const auto departure = [&](const std::string& time) {
        return map.route("ab", "depart_at=" + time)["departure"].text();
    };
    CHECK(departure("2026-07-01T06:00Z") == "2026-07-01T08:00:00+02:00");
    CHECK(departure("2026-07-01T06:00:30%2B01:00") == "2026-07-01T07:00:30+02:00");
    CHECK(departure("2026-07-01T06:00+01:00") == "2026-07-01T07:00:00+02:00");
    CHECK(departure("2026-03-29T02:30") == "2026-03-29T03:30:00+02:00");
    CHECK(departure("2026-10-25T02:30") == "2026-10-25T02:30:00+02:00");
    CHECK(departure("2037-07-01T06:00Z") == "2037-07-01T08:00:00+02:00");
    CHECK(map.route("ab", "depart_at=2026-10-25T02:59")["arrival"].text() == "2026-10-25T02:01:24+01:00");
    CHECK(map.route("ab", "arrive_by=2026-03-04T08:00")["departure"].text().starts_with("2026-03-04T07:57:3"));

    const DrawnMap spring{kilometre({{1, 10}, {2, 1}, {3, 50}})};
    CHECK(spring.route("ab", "depart_at=2026-03-29T01:57")["duration"].number() == near(216, 1));
}

TEST_CASE("a malformed time is refused with its cause") {
    const DrawnMap map{kilometre({{8, 10}})};
    const auto complaint = [&](const std::string& options) {
        return map.ask("route", "ab", options)["message"].text();
    };
    for (const char* time : {"8:00", "2026-02-30T08:00", "2026-03-04T25:00", "2026-03-04T08:00:", "2026-03-04T08:00:x",
                             "2026-03-04T08:00+99:00", "2300-01-01T00:00"})
        CHECK_THAT(complaint(std::string{"depart_at="} + time), Contains("depart_at must be"));
    CHECK_THAT(complaint("depart_at=now&arrive_by=now"), Contains("not both"));
    CHECK_THAT(complaint("depart_at=now&algorithm=ch"), Contains("clock"));
    CHECK_THROWS_WITH(DrawnMap({.picture = "a b", .ways{{"ab", ""}}, .overrides{"time_zone=Mars/Olympus"}}),
                      Contains("time_zone"));
}

}  // namespace chemin::test
