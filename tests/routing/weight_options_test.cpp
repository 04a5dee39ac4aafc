#include <fmt/format.h>

#include "engine/engine.hpp"
#include "engine/options/options.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/requests.hpp"

namespace chemin::test {
namespace {

/// A direct road, and a detour.
Drawing two_ways(const std::string& direct, const std::string& middle = {}) {
    return {
        .picture = "a   m   b\nc       d", .ways{{"amb", direct}, {"acdb", ""}}, .nodes{{'m', middle}}, .step = 1000};
}

}  // namespace

TEST_CASE("a price is fuel, tolls, ferries and time") {
    const DrawnMap map{
        {.picture = "a b c d",
         .ways{{"ab", "highway=trunk | toll=yes"}, {"bc", "route=ferry | motorcar=yes | duration=00:30"}, {"cd", ""}},
         .step = 10'000}};
    const Reply price =
        map.route("ac", "fuel_price=2&consumption=5&toll_price=0.1&ferry_price=0.5&hour_price=36")["price"];
    CHECK(price["fuel"].number() == near(1, 0.001));
    CHECK(price["toll"].number() == near(1, 0.001));
    CHECK(price["ferry"].number() == near(5, 0.001));
    CHECK(price["time"].number() == near((450 + 300 + 1800) * 0.01, 0.01));
    CHECK(price["total"].number() == near(32.5, 0.01));
    CHECK(price["currency"].text() == "EUR");
    // The trunk road's 80 km/h is where the fuel curve is 1. At the 25 km/h of a street it is 1.45.
    CHECK(map.route("cd", "fuel_price=2&consumption=5")["price"]["fuel"].number() == near(1.45, 0.001));
}

TEST_CASE("the cheapest route follows the request's prices") {
    const DrawnMap map{two_ways("highway=trunk | toll=yes")};
    CHECK(map.path("ab", "metric=cheapest") == "amb");
    CHECK(map.path("ab", "metric=cheapest&toll_price=1") == "acdb");
    CHECK(map.path("ab", "metric=cheapest&toll_price=1&hour_price=60") == "amb");
    CHECK(map.route("ab", "metric=cheapest")["weight_name"].text() == "price");
    CHECK(map.path("ab", "metric=cheapest&toll_price=1&algorithm=ch") == "InvalidOptions");
}

TEST_CASE("a booth's charge replaces the price per kilometre") {
    const DrawnMap map{two_ways("toll=yes", "barrier=toll_booth | charge=2.50 EUR")};
    CHECK(map.route("ab")["price"]["toll"].number() == 2.5);
    CHECK(map.route("am")["price"]["toll"].number() == 0);
    CHECK(map.path("ab", "metric=cheapest") == "acdb");
    const DrawnMap abroad{two_ways("toll=yes", "barrier=toll_booth | charge=2.50 CHF")};
    CHECK(abroad.route("ab")["price"]["toll"].number() == near(4 * 0.09, 0.001));
}

TEST_CASE("a vehicle that pays nothing takes the fastest of the cheapest") {
    Drawing drawing = two_ways("surface=sand");
    drawing.profile = "bike";
    CHECK(DrawnMap{drawing}.path("ab", "metric=cheapest") == "acdb");
}

TEST_CASE("each kind of road can be excluded") {
    const auto [kind, tags] = GENERATE(table<std::string, std::string>({{"toll", "toll=yes"},
                                                                        {"motorway", "highway=motorway"},
                                                                        {"ferry", "route=ferry | motorcar=yes"},
                                                                        {"unpaved", "surface=gravel"},
                                                                        {"tunnel", "tunnel=yes"}}));
    const DrawnMap map{two_ways(tags)};
    CHECK(map.path("ab", "metric=shortest") == "amb");
    for (const std::string excluded : {"toll", "motorway", "ferry", "unpaved", "tunnel"}) {
        CAPTURE(kind, excluded);
        CHECK(map.path("ab", "metric=shortest&exclude=" + excluded) == (excluded == kind ? "acdb" : "amb"));
    }
}

TEST_CASE("a route stays out of a polygon, though it holds no node") {
    const DrawnMap map{{"  1\na   b\n 2 3\nc   d", {{"ab", ""}, {"acdb", ""}}}};
    CHECK(map.path("ab", "avoid=" + spell(map.places("123"), ',')) == "acdb");
    CHECK(map.path("ab", "avoid=8,48,9,48") == "InvalidValue");
    CHECK(map.path("ab", "avoid=20,20,21,20,21,21") == "ab");
    CHECK_THAT(map.ask("route", "ab", "avoid=47,7,49,7,48,9")["message"].text(), Contains("swapped"));
}

TEST_CASE("a larger vehicle goes round limits on ways and on nodes") {
    for (const Drawing& drawing :
         {two_ways("maxheight=2.5"), two_ways("", "barrier=height_restrictor | maxheight=2.5")}) {
        const DrawnMap map{drawing};
        CHECK(map.path("ab", "height=2.5") == "amb");
        CHECK(map.path("ab", "height=2.6") == "acdb");
        CHECK(map.path("ab", "height=1") == "amb");
    }
    for (const std::string dimension : {"width", "length", "weight"}) {
        CAPTURE(dimension);
        const DrawnMap map{two_ways("max" + dimension + "=5")};
        CHECK(map.path("ab", dimension + "=5") == "amb");
        CHECK(map.path("ab", dimension + "=5.5") == "acdb");
    }
}

TEST_CASE("a factor multiplies the weight of its roads, and nothing else") {
    const DrawnMap map{two_ways("highway=primary | toll=yes")};
    const Reply plain = map.route("ab");
    const Reply liked =
        map.route("ab", "factors=primary:1.5,TOLL:0.4,primary:2,secondary:9&steps=true&annotations=weight");
    CHECK(liked["weight"].number() == near(1.2 * plain["duration"].number(), 0.001));
    for (const char* total : {"distance", "duration", "price"}) CHECK(liked[total].json() == plain[total].json());
    CHECK(liked["weight_name"].text() == "routability");
    CHECK(liked["legs"][0]["steps"][0]["weight"].number() == liked["weight"].number());
    CHECK(liked["legs"][0]["annotation"]["weight"][0].number() == near(liked["weight"].number() / 2, 0.01));

    CHECK(map.path("ab", "metric=shortest&factors=primary:1.4") == "amb");
    CHECK(map.path("ab", "metric=shortest&factors=primary:1.6") == "acdb");
    CHECK(map.path("ab", "metric=shortest&factors=primary_link:9") == "amb");
    CHECK(map.path("ab", "metric=shortest&factors=unclassified:0.1") == "amb");
    CHECK(map.path("ab", "metric=shortest&factors=residential:0.6") == "acdb");
    CHECK(
        map.ask("table", "ab", "metric=shortest&factors=primary:3&annotations=distance")["distances"][0][1].number() ==
        near(6000, 1));
    CHECK(map.ask("trip", "ab", "metric=shortest&factors=primary:1.25")["trips"][0]["weight"].number() ==
          near(10000, 2));
    const std::string body =
        fmt::format(R"({{"coordinates": [[{}], [{}]], "factors": )", spell(map.places("a")), spell(map.places("b")));
    for (const char* factors : {R"({"primary": 1.2}})", R"(["primary:1.2"]})", R"("primary:1.2"})"})
        CHECK(map.send("POST", "/route/v1/car", body + factors)["routes"][0]["weight"].number() ==
              liked["weight"].number());
}

TEST_CASE("the factor of toll is that of booths too, and motorway means the class") {
    const DrawnMap booth{two_ways("", "barrier=toll_booth | charge=0.10 EUR")};
    const double price = booth.route("ab", "metric=cheapest")["weight"].number();
    CHECK(booth.route("ab", "metric=cheapest&factors=toll:2")["weight"].number() == near(price + 0.1, 1e-4));
    CHECK(booth.path("ab", "metric=cheapest&factors=toll:9") == "acdb");
    CHECK(DrawnMap{two_ways("highway=motorway_link")}.path("ab", "factors=motorway:50") == "acdb");
}

TEST_CASE("an area multiplies the part of a road that lies in it") {
    const DrawnMap map{{.picture = "  1 2 5\na       b\n  3 4 6\n\nc       d", .ways{{"ab", ""}, {"acdb", ""}}}};
    const auto area = [&](const char* corners, double factor) {
        std::vector<std::string> points;
        for (const Coordinate place : map.places(corners)) points.push_back('[' + spell({place}) + ']');
        return fmt::format(R"({{"geometry":{{"type":"Polygon","coordinates":[[{}]]}},"factor":{}}})",
                           fmt::join(points, ","), factor);
    };
    const auto weight = [&](const std::string& areas) {
        return map
            .send("POST", "/route/v1/car/" + spell(map.places("ab")),
                  R"({"metric":"shortest","areas":)" + areas + '}')["routes"][0]["weight"]
            .number();
    };
    CHECK(weight('[' + area("1243", 3) + ']') == near(600, 1));
    CHECK(weight('[' + area("1243", 0.5) + ']') == near(350, 1));
    CHECK(weight('[' + area("1243", 2) + ',' + area("1563", 1.5) + ']') == near(650, 1));
    CHECK(weight('[' + area("1243", 50) + ']') == near(1000, 1));
    constexpr const char* kWide =
        R"({{"factor":2,"geometry":{{"type":"Polygon","coordinates":[[[-{0},-80],[{0},-80],[{0},90],[-{0},90]]]}}}})";
    for (const int reach : {100, 180}) CHECK(weight(fmt::format(kWide, reach)) == near(800, 1));
    const auto east_end = [&](const std::string& more) {
        const Reply rings = map.ask("isochrone", "a", "metric=shortest&limits=300" + more)["features"][0]["geometry"];
        return rings.json();
    };
    CHECK(east_end("&areas=[" + area("1243", 50) + ']') != east_end(""));
}

TEST_CASE("a bad factor or area is refused with its name and its range") {
    const DrawnMap map{two_ways("")};
    const auto message = [&](const std::string& options) { return map.ask("route", "ab", options)["message"].text(); };
    for (const char* bad :
         {"primary:0.05", "primary:101", "primary:x", "primary:", "primary", "primary:nan", "primary:50,primary:3"})
        CHECK_THAT(message(std::string{"factors="} + bad), Contains("factors") && Contains("from 0.1 to 100"));
    CHECK_THAT(message("factors=primry:2"), Contains("factors") && Contains("primary_link") && Contains("'primry'"));
    const std::string polygon = R"("geometry":{"type":"Polygon","coordinates":[[[8,48],[9,48],[9,49]]]}})";
    for (const char* bad : {R"({"factor":0,)", R"({"factor":"much",)", "{"})
        CHECK_THAT(message(std::string{"areas="} + bad + polygon), Contains("areas") && Contains("from 0.1 to 100"));
    CHECK_THAT(message(R"(areas={"factor":2,"geometry":{"type":"Point"}})"), Contains("areas must be GeoJSON"));
}

TEST_CASE("a map without the values of highway serves the factors that it can, and refuses the others") {
    const DrawnMap drawn{two_ways("highway=primary_link")};
    Network old = drawn.network();
    old.roads->highways.reset();
    const Engine engine{Snapshot::of({{old}})};
    const auto metres = [&](const char* name) {
        return best_route(engine, drawn.places("ab"), {.factors{{name, 50}}}).totals.distance;
    };
    CHECK(metres("primary") == near(4000, 1));
    CHECK(metres("primary_link") == near(6000, 1));
    CHECK_THROWS_WITH(metres("residential"), Contains("import the extract again"));
}

TEST_CASE("a place that the request's options cut off takes the nearest road that joins the others") {
    // The place 1 is nearest to the stretch f-g, which only toll roads reach.
    const DrawnMap map{{"a b c d e\n\n    1\n  f   g",
                        {{"ab", ""},
                         {"bc", ""},
                         {"cd", ""},
                         {"de", ""},
                         {"bf", "toll=yes"},
                         {"fg", "oneway=yes"},
                         {"gd", "toll=yes"}}}};
    const auto offset = [&](const Reply& reply) { return reply["waypoints"][1]["distance"].number(); };
    CHECK(offset(map.ask("route", "a1")) == near(100, 1));
    CHECK(offset(map.ask("route", "a1", "exclude=toll")) == near(200, 1));
    CHECK(offset(map.ask("route", "a1e", "exclude=toll")) == near(200, 1));
    CHECK(offset(map.ask("trip", "a1e", "exclude=toll")) == near(200, 1));
    CHECK(offset(map.ask("route", "f1", "exclude=toll")) == near(100, 1));  // Within the pocket, nothing moves.
    for (const std::string algorithm : {"auto", "cch"}) {
        const Reply table = map.ask("table", "a1", "exclude=toll&annotations=distance&algorithm=" + algorithm);
        CHECK(table["distances"].json() == "[[0,200],[200,0]]");
    }
    for (const std::string service : {"route", "trip"}) {
        CHECK_THAT(map.ask(service, "a1e", "exclude=toll&radiuses=;150;")["message"].text(),
                   Contains("exclude=toll") && Contains("coordinate 1 (") && Contains("is cut off"));
    }
}

TEST_CASE("a via point moves off a road that its options let it enter and leave, but not drive through") {
    const DrawnMap map{{"a b c d e\n\n    1\n  f   g",
                        {{"ab", ""}, {"bc", ""}, {"cd", ""}, {"de", ""}, {"bf", ""}, {"fg", ""}, {"gd", "toll=yes"}}}};
    CHECK(map.ask("route", "a1", "exclude=toll")["waypoints"][1]["distance"].number() == near(100, 1));
    CHECK(map.ask("route", "a1e", "exclude=toll")["waypoints"][1]["distance"].number() > 110);
}

TEST_CASE("options that close other roads move no waypoint round a closure by traffic") {
    const DrawnMap map{{"a b c d 1 e", {{"ab", "toll=yes"}, {"bc", ""}, {"cd", ""}, {"de", ""}}}};
    map.send("PUT", "/traffic/v1/car", "100,101,0\n101,100,0\n");
    CHECK(map.path("c1") == "NoRoute");
    CHECK(map.path("c1", "exclude=toll") == "NoRoute");
    CHECK_THAT(map.ask("route", "ac", "exclude=toll&radiuses=9;9")["message"].text(),
               Contains("coordinate 0: with exclude=toll"));
}

TEST_CASE("where options cut a map in halves, a refusal names the leg") {
    const DrawnMap map{{.picture = "a b c d", .ways{{"ab", ""}, {"bc", "maxheight=2"}, {"cd", ""}}, .step = 1000}};
    CHECK(map.path("ad") == "abcd");
    CHECK_THAT(map.ask("route", "aad", "height=3")["message"].text(),
               Contains("this height") && Contains("from coordinate 1") && Contains("to coordinate 2"));
}

TEST_CASE("the parts of one area count once where they overlap, and two areas multiply") {
    const DrawnMap map{{"a b", {{"ab", ""}}}};
    const std::string square = "[[[7.9,47.9],[8.1,47.9],[8.1,48.1],[7.9,48.1]]]";
    const std::string area =
        R"({"factor":3,"geometry":{"type":"MultiPolygon","coordinates":[)" + square + ',' + square + "]}}";
    CHECK(map.route("ab", "metric=shortest&areas=" + area)["weight"].number() == near(300, 0.5));
    CHECK(map.route("ab", "metric=shortest&areas=[" + area + ',' + area + ']')["weight"].number() == near(900, 1.5));
}

}  // namespace chemin::test
