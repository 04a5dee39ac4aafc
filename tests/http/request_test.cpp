#include "formats/polyline.hpp"
#include "tests/helpers/check.hpp"

namespace chemin::test {

TEST_CASE("a bad request is refused with its cause") {
    const DrawnMap map{{"a b", {{"ab", ""}}}};
    const auto [target, code, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"/route", "InvalidUrl", "{service}"},
        {"/route/v1/car/8,48;8,48%zz", "InvalidUrl", "percent"},
        {"/rout/v1/car/8,48;8,48", "InvalidService", "rout"},
        {"/route/v2/car/8,48;8,48", "InvalidVersion", "v2"},
        {"/route/v1/car/8,48", "InvalidOptions", "at least 2"},
        {"/route/v1/car/8,48;8", "InvalidQuery", "longitude,latitude"},
        {"/route/v1/car/8,48;nan,48", "InvalidQuery", "nan"},
        {"/route/v1/car/8,48;8,91", "InvalidValue", "Latitude 91"},
        {"/route/v1/car/48,8;48,8.001", "NoSegment", "swapped"},
        {"/route/v1/car/8,48;8,48?colour=red", "InvalidQuery", "colour"},
        {"/route/v1/car/8,48;8,48?metric=scenic", "InvalidValue", "fastest, shortest, cheapest"},
        {"/route/v1/car/8,48;8,48?fuel_price=1e999", "InvalidValue", "fuel_price"},
        {"/route/v1/car/8,48;8,48?radiuses=5", "InvalidOptions", "radiuses"},
        {"/route/v1/car/8,48;8,48?algorithm=ch&inflate=2", "InvalidOptions", "inflate"},
        {"/route/v1/car/8,48;8,48?%ff%00=1", "InvalidQuery", "no option"},
        {"/route/v1/car/8,48;8,48.flatbuffers", "NotImplemented", "flatbuffers"},
        {"/tile/v1/car/tile(1,2,3).mvt", "NotImplemented", "tile"},
    }));
    CAPTURE(target);
    CHECK(map.get(target)["code"].text() == code);
    CHECK_THAT(map.get(target)["message"].text(), Contains(cause));
}

TEST_CASE("a request may be spelled as OSRM's clients do, or be posted") {
    const DrawnMap map{{.picture = "a b", .ways{{"ab", ""}}, .step = 1000}};
    const std::string expected = map.get("/route/v1/car/8.001,48;8.005,48?metric=shortest")["routes"].json();
    for (const std::string target : {"/route/v1/driving/8.001,48;8.005,48.json?&metric=shortest&hints=;",
                                     "/route/v1/any/8.001%2C48%3B8.005%2C48?metric=Shortest",
                                     "/route/v1/car/polyline(__~cHguyo@?_X)?metric=shortest",
                                     "/route/v1/car/polyline%28__~cHguyo%40%3F_X%29?metric=shortest"}) {
        CHECK(map.get(target)["routes"].json() == expected);
    }
    const auto post = [&](const std::string& body) { return map.send("POST", "/route/v1/car", body); };
    CHECK(post(R"({"coordinates": [[8.001, 48], [8.005, 48]], "metric": "shortest", "radiuses": [5, null]})")["routes"]
              .json() == expected);
    const std::string off_road = R"({"coordinates": [[8.001, 48.001], [8.005, 48]], "radiuses": )";
    CHECK(post(off_road + "[null, 5]}")["code"].text() == "Ok");
    CHECK(post(off_road + "[5, null]}")["code"].text() == "NoSegment");
    CHECK(post(R"({"coordinates": [[8.001, 48], [8.005, 48]], "avoid": {"type": "Polygon",
                   "coordinates": [[[8.002, 47], [8.003, 47], [8.003, 49], [8.002, 47]]]}})")["code"]
              .text() == "NoRoute");
    CHECK_THAT(post("{")["message"].text(), Contains("not JSON"));
}

TEST_CASE("polylines match the example of their specification") {
    const std::vector line{Coordinate::degrees(-120.2, 38.5), Coordinate::degrees(-120.95, 40.7),
                           Coordinate::degrees(-126.453, 43.252)};
    std::array<char, 3 * kPolylineBytesPerPoint> text{};
    const std::string written{text.data(), write_polyline(text.data(), places_of(line), 5)};
    CHECK(written == "_p~iF~ps|U_ulLnnqC_mqNvxq`@");
    const std::vector<Vector> read = read_polyline(written, 5).value();
    REQUIRE(read.size() == line.size());
    for (std::size_t i = 0; i < line.size(); ++i) CHECK(Coordinate::degrees(read[i].x, read[i].y) == line[i]);
    CHECK(!read_polyline("_p~iF~ps", 5));
}

TEST_CASE("annotations add up, and the overview keeps every node only when full") {
    const DrawnMap map{{"a 1 b c 2 d", {{"abc", "toll=yes"}, {"cd", "name=\"Quoted\" \\ é"}}}};
    const Reply route = map.route("12", "annotations=nodes,distance,duration,price&geometries=geojson");
    const Reply annotation = route["legs"][0]["annotation"];
    CHECK(annotation["nodes"].json() == "[97,98,99,100]");
    CHECK(annotation["distance"].sum("") == Approx(route["distance"].number()));
    CHECK(annotation["duration"].sum("") == Approx(route["duration"].number()));
    CHECK(annotation["price"].sum("") == near(route["price"]["total"].number(), 1e-4));
    CHECK(map.marks_along(route["geometry"]) == "12");
    CHECK(map.path("12") == "1bc2");
    CHECK(!map.route("12", "overview=false").has("geometry"));
    CHECK(map.ask("route", "12")["waypoints"][1]["name"].text() == "\"Quoted\" \\ é");
}

TEST_CASE("the overview keeps a corner, in every kind of geometry") {
    const DrawnMap map{{"a b c\n    d", {{"abcd", ""}}}};
    CHECK(map.marks_along(map.route("ad", "geometries=geojson")["geometry"]) == "acd");
    for (const auto& [options, decimals] : {std::pair{"", 5}, {"geometries=polyline6", 6}}) {
        const std::vector<Vector> line = read_polyline(map.route("ad", options)["geometry"].text(), decimals).value();
        REQUIRE(line.size() == 3);
        CHECK(metres_between(Coordinate::degrees(line[1].x, line[1].y), map.places("c")[0]) < 1);
    }
}

TEST_CASE("nearest lists segments by distance") {
    const DrawnMap map{{"a   b\n  1\n\nc   d", {{"ab", "name=Near"}, {"cd", "name=Far"}}}};
    const Reply found = map.ask("nearest", "1", "number=5")["waypoints"];
    REQUIRE(found.items().size() == 2);
    CHECK(found[0]["nodes"].json() == "[97,98]");
    CHECK(found[0]["distance"].number() == near(100, 0.1));
    CHECK(found[1]["name"].text() == "Far");
    CHECK(map.ask("nearest", "1")["waypoints"].json() == '[' + found[0].json() + ']');
}

}  // namespace chemin::test
