#include "import/profile.hpp"
#include "import/tags/values.hpp"
#include "import/tags/vocabulary.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/passage.hpp"

namespace chemin::test {
namespace {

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
        {"car", "highway=cycleway | motorcar=yes", "both"},
        {"car", "highway=cycleway | motor_vehicle=destination", "ends"},
        {"car", "hov=designated", "neither"},
        {"car", "hov=yes", "both"},
        {"car", "hov=designated | motorcar=yes", "both"},
        {"car", "oneway=yes | lanes=2 | hov:lanes=designated|designated", "neither"},
        {"car", "oneway=yes | lanes=2 | hov:lanes=designated|yes", "forward"},
        {"car", "oneway=yes | motor_vehicle:lanes=no|no", "neither"},
        {"car", "ice_road=yes", "ends"},
        {"car", "winter_road=yes", "ends"},
        {"car", "smoothness=horrible", "ends"},
        {"car", "smoothness=impassable", "neither"},
        {"car", "route=ferry | motorcar=yes | oneway=yes", "forward"},
        {"van", "hgv=no", "both"},
        {"van", "goods=no", "neither"},
        {"van", "motorcar=no | goods=yes", "both"},
        {"truck", "motorcar=no", "neither"},
        {"truck", "motorcar=destination", "ends"},
        {"truck", "goods=no", "neither"},
        {"truck", "motorcar=no | hgv=yes", "both"},
        {"truck", "motor_vehicle=no | motorcar=yes", "neither"},
        {"truck", "oneway:motorcar=yes", "forward"},
        {"truck", "hgv:forward=no", "backward"},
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
        {"bike", "bicycle:backward=no", "forward"},
        {"bike", "oneway=yes | bicycle:backward=yes", "both"},
        {"bike", "oneway=yes | cycleway:left=track | cycleway:left:oneway=-1", "both"},
        {"bike", "oneway=yes | cycleway:left=separate | cycleway:left:oneway=no", "forward"},
        {"bike", "highway=pedestrian | oneway=yes", "both"},
        {"bike", "highway=motorway | bicycle=yes", "forward"},
        {"bike", "highway=path | mtb:scale=1", "both"},
        {"bike", "highway=path | mtb:scale=3+", "neither"},
        {"bike", "highway=path | sac_scale=mountain_hiking", "neither"},
        {"bike", "highway=path | sac_scale=mountain_hiking | mtb:scale=0", "both"},
        {"foot", "highway=platform", "both"},
        {"foot", "untagged=yes | railway=platform", "both"},
        {"foot", "untagged=yes | man_made=pier", "both"},
        {"foot", "highway=path | sac_scale=mountain_hiking", "both"},
        {"foot", "highway=path | sac_scale=alpine_hiking", "neither"},
        {"foot", "highway=path | sac_scale=hiking;T5", "neither"},
        {"foot", "highway=via_ferrata", "neither"},
        {"foot", "highway=path | via_ferrata_scale=1", "neither"},
        {"foot", "highway=steps | conveying=forward", "forward"},
        {"foot", "highway=footway | conveying=backward", "backward"},
        {"foot", "highway=steps | conveying=reversible", "both"},
        {"foot", "route=ferry | oneway=yes", "forward"},
        {"foot", "oneway:foot=-1", "backward"},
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

TEST_CASE("kerbs, lifts and entrances stop those who cannot or may not pass") {
    CHECK(through("car", "", "barrier=kerb | kerb=raised") == "neither");
    CHECK(through("car", "", "barrier=kerb | kerb:height=15 cm") == "neither");
    CHECK(through("car", "", "barrier=kerb | kerb=lowered") == "both");
    CHECK(through("car", "", "barrier=kerb | kerb=raised | highway=crossing") == "both");
    CHECK(through("bike", "", "barrier=kerb | kerb=raised") == "both");
    CHECK(through("car", "", "highway=elevator") == "neither");
    CHECK(through("foot", "", "highway=elevator") == "both");
    CHECK(through("bike", "", "highway=elevator | bicycle=no") == "neither");
    CHECK(through("foot", "", "entrance=main") == "both");
    CHECK(through("foot", "", "entrance=emergency") == "neither");
    CHECK(through("foot", "", "entrance=yes | access=private") == "neither");
    CHECK(through("car", "", "highway=crossing | access=no") == "both");
}

TEST_CASE("the hardest path is a setting of the profile") {
    const auto walk = [](const std::string& tags, const std::string& setting) {
        return Passage{.profile = "foot", .way = tags, .overrides{"difficulty." + setting}}.use();
    };
    CHECK(walk("highway=path | sac_scale=alpine_hiking", "sac_scale=alpine_hiking") == "both");
    CHECK(walk("highway=path | sac_scale=mountain_hiking", "sac_scale=hiking") == "neither");
    CHECK(walk("highway=via_ferrata | via_ferrata_scale=2", "via_ferrata_scale=2") == "both");
    CHECK(walk("highway=via_ferrata | via_ferrata_scale=D", "via_ferrata_scale=2") == "neither");
}

TEST_CASE("every unpaved surface slows every vehicle") {
    for (const char* name : {"car", "van", "truck", "bike"}) {
        const Profile profile = load_profile(name);
        for (const std::string_view surface : known_surfaces()) {
            CAPTURE(name, surface);
            if (is_unpaved_surface(surface))
                CHECK(profile.surface_speeds.at(std::string{surface}) < profile.highways.at("primary").top_speed);
        }
    }
    CHECK(km_per_hour("highway=primary | surface=Asphalt;mud") == near(10, 0.1));
}

TEST_CASE("a ferry takes the tags of its relation, and a share of its duration") {
    const auto drawing = [](const std::string& tags) {
        return Drawing{.picture = "a b c     d e",
                       .ways{{"ab", ""}, {"bc", "untagged=yes"}, {"cd", "route=ferry"}, {"de", ""}},
                       .relations{{"=bc =cd", "type=route | route=ferry | duration=00:40 | " + tags}},
                       .overrides{"turns.boarding=0"},
                       .step = 1000};
    };
    const DrawnMap map{drawing("motor_vehicle=yes")};
    CHECK(map.path("ae") == "abcde");
    CHECK(map.route("ae")["duration"].number() == near(2400 + 2 * 144, 1));
    CHECK(DrawnMap{drawing("motor_vehicle=no")}.path("ae", "radiuses=1;1") == "NoRoute");
}

TEST_CASE("a terminal's lanes lead through to its ferry, and are no short cut on land") {
    const DrawnMap map{{.picture = "a b c   d e f\n  g h\n\n\n  i j",
                        .ways{{"ab", ""},
                              {"bc", "highway=service | access=customers"},
                              {"ch", "highway=service | access=customers"},
                              {"cd", "route=ferry | motorcar=yes"},
                              {"de", "highway=service | access=customers"},
                              {"ef", ""},
                              {"bgijh", ""}}}};
    CHECK(map.path("af") == "abcdef");
    CHECK(map.path("fa") == "fedcba");
    CHECK(map.path("aj", "metric=shortest") == "abgij");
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
