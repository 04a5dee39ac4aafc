#include <fmt/core.h>

#include "engine/benchmark/measurement.hpp"
#include "support/file.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

constexpr const char* kWest = "-20.0254,44.9997";
constexpr const char* kEast = "-19.9746,45.0003";

struct Demo {
    Demo() {
        REQUIRE(run({"demo", "-o", extract}).status == 0);
        REQUIRE(run({"import", extract, "-o", map, "--profile", "car,foot"}).status == 0);
    }

    Scratch scratch;
    std::string extract = scratch.path("demo.osm");
    std::string map = scratch.path("demo.chemin");
};

}  // namespace

TEST_CASE_METHOD(Demo, "the demo town has a different route for each metric") {
    CHECK((scratch.read("demo.osm") == read_text(CHEMIN_SOURCE_DIR "/data/demo-town.osm")));
    const auto by = [&](const std::string& metric) {
        return Reply{run({"route", map, kWest, kEast, "--metric", metric, "--json"}).out}["routes"][0];
    };
    CHECK(by("fastest")["price"]["toll"].number() > 0);
    CHECK(by("shortest")["price"]["ferry"].number() > 0);
    CHECK(by("cheapest")["price"]["total"].number() == by("cheapest")["price"]["fuel"].number());
    CHECK_THAT(run({"route", map, kWest, kEast, "--profile", "walking"}).out, Contains("fastest route for foot"));
    CHECK_THAT(run({"route", map, kWest, kEast, "--exclude", "toll"}).out, Contains("toll 0.00"));
}

TEST_CASE_METHOD(Demo, "every query command follows a file of traffic and a file of areas") {
    const Reply usual = Reply{run({"route", map, kWest, kEast, "--annotations", "nodes", "--json"}).out}["routes"][0];
    const std::vector<Reply> nodes = usual["legs"][0]["annotation"]["nodes"].items();
    const std::size_t middle = nodes.size() / 2;
    const std::string traffic = scratch.write(
        "jam.csv", fmt::format("{:.0f},{:.0f},0\n0,0,5\n", nodes[middle].number(), nodes[middle + 1].number()));
    const std::string areas =
        scratch.write("areas.geojson", R"({"type": "FeatureCollection", "features": [{"type": "Feature",
        "properties": {"Factor": "2"}, "geometry": {"type": "Polygon", "coordinates": [[[-21, 44], [-19, 44], [-20, 47]]]}}]})");
    const std::string pairs =
        scratch.write("pairs.csv", fmt::format("from_lon,from_lat,to_lon,to_lat\n{},{}\n", kWest, kEast));
    const std::string places = scratch.write("places.csv", fmt::format("lon,lat\n{}\n{}\n", kWest, kEast));

    const Outcome jammed = run({"route", map, kWest, kEast, "--traffic", traffic, "--json"});
    CHECK_THAT(jammed.err, Contains("1 of 2 speeds name no segment"));
    const Reply detour = Reply{jammed.out}["routes"][0]["duration"];
    CHECK(detour.number() > usual["duration"].number());
    CHECK_THAT(run({"batch", map, pairs, "--traffic", traffic}).out, Contains(detour.json()));
    CHECK_THAT(run({"table", map, places, "--traffic", traffic}).out, Contains(detour.json()));
    CHECK_THAT(run({"compare", map, "--traffic", traffic, "--algorithm", "ch"}).complaint(), Contains("traffic"));
    CHECK(run({"compare", map, "--traffic", traffic, "--areas", areas, "--factors", "toll:3", "--queries", "30"})
              .status == 0);

    const Reply doubled =
        Reply{run({"route", map, kWest, kEast, "--metric", "shortest", "--areas", areas, "--json"}).out}["routes"][0];
    CHECK(doubled["weight"].number() == near(2 * doubled["distance"].number(), 0.01));
    CHECK_THAT(run({"batch", map, pairs, "--metric", "shortest", "--areas", areas}).out,
               Contains("Ok," + doubled["weight"].json()));
    CHECK_THAT(run({"route", map, kWest, kEast, "--areas", pairs}).complaint(), Contains("areas is not JSON"));
}

TEST_CASE_METHOD(Demo, "hub labels are built only when asked for, and their routes come with a path") {
    const std::vector<std::string> route{"route", map, kWest, kEast, "--json", "--algorithm", "hub"};
    CHECK_THAT(run(route).complaint(), Contains("chemin preprocess --algorithm hub"));
    REQUIRE(run({"import", extract, "-o", map, "--no-preprocess"}).status == 0);
    REQUIRE(run({"preprocess", map, "--algorithm", "hub"}).status == 0);
    CHECK_THAT(run({"info", map}).out, Contains("MB of hub labels"));
    const Reply reply{run(route).out};
    CHECK(reply["search"]["algorithm"].text() == "hub");
    CHECK(reply["routes"].json() == Reply{run({"route", map, kWest, kEast, "--json"}).out}["routes"].json());
    CHECK(run({"compare", map, "--queries", "50", "--algorithm", "dijkstra,hub"}).status == 0);
}

TEST_CASE_METHOD(Demo, "compare runs the algorithms in the order given") {
    const Outcome outcome = run({"compare", map, "--queries", "30", "--algorithm", "boost-dijkstra,ch", "--json"});
    const Reply reply{outcome.out};
    CHECK(outcome.status == 0);
    CHECK(reply["queries"].number() == 30);
    REQUIRE(reply["algorithms"].items().size() == 2);
    CHECK(reply["algorithms"][0]["name"].text() == "boost-dijkstra");
    CHECK(reply["algorithms"][1]["name"].text() == "ch");
    CHECK(reply["algorithms"][1]["mismatches"].number() == 0);
    CHECK(reply["algorithms"][1]["settled"].number() < reply["algorithms"][0]["settled"].number());
}

// Other tests trust compare to find a wrong answer, and no algorithm gives it one.
TEST_CASE("compare counts the answers that differ by more than inflate allows") {
    const Measurement yardstick{Algorithm::dijkstra, {100, 100, 100, 100, kInfinity}};
    const Measurement measured{Algorithm::astar, {100, 101, 151, kInfinity, kInfinity}};
    CHECK(count_mismatches(measured, yardstick, 1) == 3);
    CHECK(count_mismatches(measured, yardstick, 1.5) == 2);
}

TEST_CASE_METHOD(Demo, "preprocessing can be done later") {
    run({"import", extract, "-o", map, "--no-preprocess"});
    CHECK_THAT(run({"route", map, kWest, kEast}).out, Contains("bidirectional"));
    CHECK_THAT(run({"route", map, kWest, kEast, "--algorithm", "ch"}).err, Contains("chemin preprocess"));
    CHECK(run({"preprocess", map}).status == 0);
    CHECK_THAT(run({"route", map, kWest, kEast}).out, Contains("search    ch,"));
    for (const std::string algorithm : {"alt", "cch"})
        CHECK_THAT(run({"route", map, kWest, kEast, "--algorithm", algorithm}).out, Contains("search    " + algorithm));
    CHECK_THAT(run({"info", map, "--verify"}).out, Contains("all checksums right"));
}

TEST_CASE_METHOD(Demo, "a bad input gets one line, and leaves the map as it was") {
    const std::string before = scratch.read("demo.chemin");
    const std::vector<std::pair<std::string, std::string>> inputs{
        {scratch.path("missing.osm.pbf"), "No such file"},
        {scratch.write("empty.osm.pbf", ""), "is empty"},
        {scratch.write("cut.osm", scratch.read("demo.osm").substr(0, 5000)), "not a whole OpenStreetMap"},
        {scratch.write("page.osm.pbf", "<html>404</html>"), "not a whole OpenStreetMap"},
        {scratch.write("sea.osm", osm_file(osm_node(1, {}))), "no roads"},
        {scratch.write("short.gr", "p sp 2 2\na 1 2 5\n"), "promises 2"},
        {scratch.write("wrong.gr", "p sp 2 1\na 1 3 5\n"), "line 2"},
    };
    for (const auto& [path, cause] : inputs) {
        const Outcome outcome = run({"import", path, "-o", map});
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.complaint(), Contains(path) && Contains(cause));
    }
    CHECK((scratch.read("demo.chemin") == before));
}

TEST_CASE_METHOD(Demo, "an import does not overwrite another extract") {
    CHECK(run({"import", extract, "-o", scratch.write("other.osm", "<osm/>")}).status == 1);
    CHECK(scratch.read("other.osm") == "<osm/>");
}

TEST_CASE_METHOD(Demo, "a map file is not served as a profile that it lacks") {
    const Outcome outcome = run({"serve", map, "--port", "0", "--profile", "truck"});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Contains("no profile") && Contains("truck"));
}

TEST_CASE("wrong usage has its own status") {
    CHECK(run({}).status == 2);
    CHECK(run({"import", "x.osm"}).status == 2);
    CHECK(run({"route", "map", "1", "2", "--metric", "scenic"}).status == 2);
    CHECK(run({"--help"}).status == 0);
}

TEST_CASE("a DIMACS graph is routed by vertex number") {
    const Scratch scratch;
    const std::string map = scratch.path("map");
    run({"import", scratch.write("g.gr", "c a comment\r\np sp 3 3\r\na 1 2 3\r\n\r\na 2 3 4\r\na 1 3 9\r\n"), "-o",
         map});
    CHECK(Reply{run({"route", map, "1", "3", "--json"}).out}["path"].json() == "[1,2,3]");
    CHECK(run({"batch", map, scratch.write("p.csv", "source,target\n1,3\n3,1\n0,1\n")}).out ==
          "source,target,status,weight\n1,3,Ok,7\n3,1,NoRoute,\n0,1,InvalidValue,\n");
}

TEST_CASE_METHOD(Demo, "batch reads CSV as spreadsheets save it") {
    const auto results = [&](const std::string& csv) {
        const std::string out = run({"batch", map, scratch.write("pairs.csv", csv)}).out;
        return out.substr(out.find(",Ok,"));
    };
    const std::string clean = results("from_lon,from_lat,to_lon,to_lat\n-20.02,45,-19.98,45.001\n");
    const Reply route = Reply{run({"route", map, "-20.02,45", "-19.98,45.001", "--json"}).out}["routes"][0];
    CHECK(clean == fmt::format(",Ok,{},{},{},{}\n", route["weight"].json(), route["distance"].json(),
                               route["duration"].json(), route["price"]["total"].json()));
    CHECK(results("\xef\xbb\xbf"
                  "From_Lon;FROM_LAT;to_lon;to_lat\r\n;;;\r\n-20,02;45;-19,98;45,001\r\n") == clean);
    CHECK(
        results("My trips\n\nto_lat,\"to_lon\",note,from_lat,from_lon\n45.001,\"-19.98\",\"a,\"\"b\"\"\",45,-20.02") ==
        clean);
    CHECK(results("from_lon\tfrom_lat\tto_lon\tto_lat\n -20.02 \t45\t-19.98\t45.001\n\n") == clean);

    const Outcome mixed =
        run({"batch", map,
             scratch.write("pairs.csv",
                           "note,from_lon,from_lat,to_lon,to_lat\n=1+1,west,45,-20,45\nb,-20.02,45,-19.98,45\n")});
    CHECK(mixed.status == 0);
    CHECK_THAT(mixed.out, Contains("'=1+1,west,45,-20,45,InvalidValue") && Contains("b,-20.02,45,-19.98,45,Ok"));
    CHECK_THAT(mixed.err, Contains("line 2"));
    CHECK_THAT(run({"batch", map, scratch.write("pairs.csv", "a,b\n1,2\n")}).err, Contains("from_lon"));

    std::string wide = "\xff\xfe";
    for (const char letter : std::string_view{"from_lon,from_lat,to_lon,to_lat\n"}) wide += {letter, 0};
    CHECK_THAT(run({"batch", map, scratch.write("pairs.csv", wide)}).err, Contains("UTF-8"));
}

TEST_CASE_METHOD(Demo, "route prints directions, and writes GeoJSON and GPX") {
    const Outcome outcome =
        run({"route", map, kWest, kEast, "--geojson", scratch.path("r.json"), "--gpx", scratch.path("r.gpx")});
    const Reply route = Reply{run({"route", map, kWest, kEast, "--json"}).out}["routes"][0];
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, Contains(" 0.00 km  Head ") && Contains(fmt::format(" {:.2f} km  You have arrived",
                                                                                route["distance"].number() / 1000)));
    const Reply geometry = Reply{scratch.read("r.json")}["geometry"];
    CHECK(geometry["type"].text() == "LineString");
    CHECK(geometry.json() == route["geometry"].json());
    std::string track;
    for (const Reply& point : route["geometry"]["coordinates"].items())
        track += fmt::format("<trkpt lat=\"{:.7f}\" lon=\"{:.7f}\"/>\n", point[1].number(), point[0].number());
    CHECK_THAT(scratch.read("r.gpx"), Contains("<rtept lat=\"44.99") && Contains("<trkseg>\n" + track + "</trkseg>"));
}

TEST_CASE_METHOD(Demo, "table reads a spreadsheet, and gives a bad row its own status") {
    const std::string places = scratch.write(
        "places.csv",
        "Depots\r\nName;Latitude;Longitude\r\nlost;x;y\r\n=West;44,9997;-20,0254\r\nEast;45,0003;-19,9746\r\n");
    const Outcome outcome = run({"table", map, places});
    const Reply route = Reply{run({"route", map, kWest, kEast, "--json"}).out}["routes"][0];
    CHECK(std::ranges::count(outcome.out, '\n') == 10);
    CHECK_THAT(outcome.out, Contains(fmt::format("'=West,East,Ok,{},{},{}\n", route["distance"].json(),
                                                 route["duration"].json(), route["price"]["total"].json())) &&
                                Contains("East,East,Ok,0,0,0") && Contains("East,lost,InvalidValue,,,"));
    CHECK_THAT(outcome.err, Contains("line 3"));
}

}  // namespace chemin::test
