#include "import/tags/values.hpp"
#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

/// How a road with these tags, and a node in its middle, serves through traffic: `both`, `forward`, `backward` or
/// `neither`; or `ends` if its tags let a route only end on it.
std::string through(const std::string& profile, const std::string& way, const std::string& node = {}) {
    const DrawnMap map{{.picture = "x a m b y\n\n  c   d",
                        .ways{{"xa", ""}, {"amb", way}, {"by", ""}, {"acdb", ""}},
                        .nodes{{'m', node}},
                        .profile = profile}};
    const bool forward = map.path("xy", "metric=shortest") == "xamby";
    const bool backward = map.path("yx", "metric=shortest") == "ybmax";
    if (forward) return backward ? "both" : "forward";
    if (backward) return "backward";
    return node.empty() && map.path("xm") == "xam" ? "ends" : "neither";
}

double km_per_hour(const std::string& tags, const char* marks = "ab") {
    const Reply route =
        DrawnMap{{.picture = "a b", .ways{{"ab", tags}}, .overrides{"share_of_limit=1"}, .step = 1000}}.route(marks);
    return route["distance"].number() / route["duration"].number() * 3.6;
}

}  // namespace

TEST_CASE("access and one-ways follow the hierarchy of modes") {
    const auto [profile, tags, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"car", "access=no", "neither"},
        {"car", "access=no | motor_vehicle=yes", "both"},
        {"car", "motor_vehicle=yes | motorcar=no", "neither"},
        {"car", "vehicle:backward=no", "forward"},
        {"car", "access=agricultural;forestry", "neither"},
        {"car", "access=destination", "ends"},
        {"car", "highway=footway | access=yes", "neither"},
        {"car", "highway=pedestrian | access=yes", "neither"},
        {"car", "highway=pedestrian | motorcar=yes", "both"},
        {"car", "hgv=no", "both"},
        {"car", "motor_vehicle:conditional=no @ (Mo-Fr 07:00-09:00)", "ends"},
        {"car", "access=no | access:conditional=yes @ (Su)", "neither"},
        {"car", "oneway=yes", "forward"},
        {"car", "oneway=True", "forward"},
        {"car", "oneway=-1", "backward"},
        {"car", "oneway=no;yes", "forward"},
        {"car", "oneway=-1;yes", "neither"},
        {"car", "oneway=reversible", "neither"},
        {"car", "oneway=alternating", "both"},
        {"car", "junction=roundabout", "forward"},
        {"car", "highway=motorway", "forward"},
        {"car", "highway=motorway | oneway=no", "both"},
        {"car", "route=ferry", "neither"},
        {"truck", "hgv=no", "neither"},
        {"truck", "maxweight=7.5", "neither"},
        {"truck", "maxheight=14'", "both"},
        {"truck", "maxheight=12'", "neither"},
        {"truck", "hgv:conditional=no @ (weight>7.5)", "neither"},
        {"bike", "oneway=yes", "forward"},
        {"bike", "oneway=yes | oneway:bicycle=no", "both"},
        {"bike", "oneway=yes | cycleway=opposite_lane", "both"},
        {"bike", "highway=motorway", "neither"},
        {"bike", "highway=footway", "both"},
        {"foot", "oneway=yes", "both"},
        {"foot", "vehicle=no", "both"},
        {"foot", "highway=trunk | motorroad=yes", "neither"},
    }));
    CAPTURE(profile, tags);
    CHECK(through(profile, tags) == expected);
}

TEST_CASE("a one-way of unreadable direction runs as the one-ways at its ends") {
    const DrawnMap map{{"a b 1 2 c d", {{"ab", "oneway=yes"}, {"cb", "oneway=yes; -1"}, {"dc", "oneway=-1"}}}};
    CHECK(map.path("ad") == "abcd");
    CHECK(map.path("21") == "NoRoute");
}

TEST_CASE("barriers stop those whom they are meant for") {
    CHECK(through("car", "", "barrier=bollard") == "neither");
    CHECK(through("bike", "", "barrier=bollard") == "both");
    CHECK(through("car", "", "barrier=bollard | motorcar=yes") == "both");
    CHECK(through("car", "", "barrier=gate") == "both");
    CHECK(through("car", "", "barrier=gate | access=private") == "neither");
    CHECK(through("car", "", "barrier=drawbridge_of_doom") == "neither");
    CHECK(through("truck", "", "barrier=height_restrictor | maxheight=2.1") == "neither");
}

TEST_CASE("destination roads serve a route's ends at their true time") {
    const DrawnMap map{{"x a 1 b y\n\n  c   d", {{"xa", ""}, {"ab", "access=destination"}, {"by", ""}, {"acdb", ""}}}};
    for (const std::string metric : {"metric=fastest", "metric=shortest", "metric=cheapest"}) {
        CHECK(map.path("xy", metric) == "xacdby");
        CHECK(map.path("x1", metric) == "xa1");
        CHECK(map.path("1y", metric) == "1by");
        CHECK(map.path("x1y", metric) == "xa1by");
    }
    CHECK(map.route("x1")["duration"].number() == near(200 * 3.6 / 25, 0.1));
}

TEST_CASE("a public road behind a private one can be reached") {
    const DrawnMap map{{"a   b c d\ne   f", {{"abfea", ""}, {"bc", "access=private"}, {"cd", ""}}}};
    CHECK(map.path("ad") == "abcd");
    CHECK(map.path("da") == "dcba");
}

TEST_CASE("speeds come from limits, zones and surfaces") {
    CHECK(km_per_hour("highway=primary | maxspeed=30 mph") == near(48.28, 0.1));
    CHECK(km_per_hour("highway=primary | maxspeed=DE:urban") == near(50, 0.1));
    CHECK(km_per_hour("highway=primary | maxspeed=70;40") == near(40, 0.1));
    CHECK(km_per_hour("highway=primary | maxspeed=70 | maxspeed:backward=30", "ba") == near(30, 0.1));
    CHECK(km_per_hour("highway=primary | maxspeed=70 | maxspeed:backward=30", "ab") == near(70, 0.1));
    CHECK(km_per_hour("highway=motorway | maxspeed=none") == near(125, 0.2));
    CHECK(km_per_hour("highway=primary | surface=gravel") == near(35, 0.1));
    CHECK(km_per_hour("highway=primary | maxspeed=brisk") == near(58, 0.1));
    const DrawnMap usual{{.picture = "a b", .ways{{"ab", "highway=primary | maxspeed=60"}}, .step = 1000}};
    CHECK(usual.route("ab")["duration"].number() == near(3600 / (0.85 * 60), 0.1));
}

TEST_CASE("values are read in all their units") {
    CHECK(parse_speed("10 knots").value() == near(18.52, 0.01));
    CHECK(parse_speed("walk") == 6);
    CHECK(parse_limit("12'6\"", Dimension::height).value() == near(3.81, 0.001));
    CHECK(parse_limit("3,5 m", Dimension::height) == 3.5);
    CHECK(parse_limit("7500 kg", Dimension::weight) == 7.5);
    CHECK(parse_limit("10 st", Dimension::weight).value() == near(9.072, 0.001));
    CHECK(parse_duration("1:30") == 5400);
    CHECK(parse_duration("25") == 1500);
    CHECK(parse_duration("PT1H5M") == 3900);
    const std::vector<std::string> modes{"hgv"};
    CHECK(parse_charge("2.50 EUR/motorcar; 7 EUR/hgv", "EUR", modes) == 7);
    CHECK(parse_charge("7 EUR/hgv; 9 EUR/bus; 2.50 EUR", "EUR", modes) == 7);
    CHECK(!parse_speed("nan"));
}

TEST_CASE("lights and turns across traffic take time") {
    const auto seconds = [](const char* marks, const std::string& node, const std::string& side) {
        return DrawnMap{{.picture = "  l\na b\n  r",
                         .ways{{"ab", ""}, {"lbr", ""}},
                         .nodes{{'b', node}},
                         .overrides{"driving_side=" + side}}}
            .route(marks)["duration"]
            .number();
    };
    CHECK(seconds("al", "", "right") - seconds("ar", "", "right") == near(3, 0.1));
    CHECK(seconds("ar", "", "left") - seconds("al", "", "left") == near(3, 0.1));
    CHECK(seconds("ar", "highway=traffic_signals", "right") - seconds("ar", "", "right") == near(6, 0.01));
}

TEST_CASE("what is not understood is counted, with an example") {
    const DrawnMap map{{"a b c", {{"ab", "maxspeed=brisk"}, {"bc", "maxspeed=slow"}}}};
    CHECK_THAT(map.summary(), Contains("2  maxspeed not understood: ignored (such as way 1)"));
}

}  // namespace chemin::test
