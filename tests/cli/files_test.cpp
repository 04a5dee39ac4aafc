#include <sys/stat.h>
#include <unistd.h>

#include <chemin/chemin.hpp>

#include "formats/input/speed_file.hpp"
#include "support/csv.hpp"
#include "support/numbers.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

struct StreetFiles {
    StreetFiles() {
        REQUIRE(run({"import", extract, "-o", map}).status == 0);
        scratch.write("other", scratch.read("map"));
    }

    Scratch scratch;
    std::string extract = scratch.write("street.osm", Drawing{"a b c", {{"abc", ""}}}.xml());
    std::string map = scratch.path("map");
    std::string other = scratch.path("other");
    std::string places = scratch.write("places.csv", "lon,lat\n8,48\n");
    std::string jam = scratch.write("jam", "97,98,5\n");
};

}  // namespace

TEST_CASE_METHOD(StreetFiles, "no result overwrites an input, a map or another result") {
    std::filesystem::create_symlink(places, scratch.path("link"));
    const std::string areas = scratch.write("areas.geojson", "[]");
    const std::string fresh = scratch.path("fresh");
    const std::string before = scratch.read("map");
    for (const auto& [words, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"route", map, "8,48", "8.001,48", "--gpx", map}, "its own input"},
             {{"route", map, "8,48", "8.001,48", "--geojson", other}, "a map"},
             {{"route", map, "8,48", "8.001,48", "--traffic", jam, "--gpx", jam}, "its own input"},
             {{"route", map, "8,48", "8.001,48", "--areas", areas, "--geojson", areas}, "its own input"},
             {{"route", map, "8,48", "8.001,48", "--geojson", fresh, "--gpx", fresh}, "another of this command"},
             {{"compare", map, "--plot", map}, "its own input"},
             {{"nearest", map, places, "-o", other}, "a map"},
             {{"nearest", map, places, "-o", scratch.path("link")}, "its own input"},
             {{"search", map, "a", "--format", "csv", "-o", other}, "a map"},
             {{"demo", "-o", other}, "a map"},
             {{"import", extract, "-o", fresh, "--report", extract}, "its own input"},
             {{"import", extract, "-o", fresh, "--report", other}, "a map"},
             {{"import", extract, "-o", fresh, "--report", fresh}, "another of this command"},
             {{"import", extract, "--speeds", jam, "-o", jam}, "its own input"}}) {
        CAPTURE(words);
        CHECK_THAT(run(words).err, Contains("would overwrite " + cause));
    }
    CHECK((scratch.read("map") == before && scratch.read("other") == before));
    CHECK(scratch.read("jam") == "97,98,5\n");
    CHECK(!std::filesystem::exists(fresh));
    CHECK(run({"import", extract, "-o", other}).status == 0);
}

TEST_CASE_METHOD(StreetFiles, "a file holds what its name says") {
    for (const char* name : {"near.pdf", "near.SVG", "near.csv.gz", "near.chemin"})
        CHECK_THAT(run({"nearest", map, places, "-o", scratch.path(name)}).err, Contains("the result is CSV or"));
    CHECK_THAT(run({"nearest", map, places, "--format", "geojson", "-o", scratch.path("near.csv")}).err,
               Contains("the result is GeoJSON, not a .csv file"));
    CHECK(run({"compare", map, "--plot", scratch.path("ranks.png")}).status == 1);
    CHECK(run({"import", extract, "-o", scratch.path("new.osm.pbf")}).status == 1);
    CHECK(scratch.file_count() == 5);
    CHECK(run({"nearest", map, places, "-o", scratch.path("near.out")}).status == 0);
}

TEST_CASE_METHOD(StreetFiles, "a file that is written again keeps its permissions, its owner and its links") {
    const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
    REQUIRE((chmod(map.c_str(), 0640) == 0 && chown(map.c_str(), owner, getegid()) == 0));
    std::filesystem::create_symlink("map", scratch.path("current"));
    REQUIRE(run({"preprocess", scratch.path("current"), "--algorithm", "hub"}).status == 0);
    struct stat status {};
    REQUIRE(stat(map.c_str(), &status) == 0);
    CHECK((status.st_mode & 0777) == 0640);
    CHECK(status.st_uid == owner);
    CHECK(std::filesystem::is_symlink(scratch.path("current")));
    CHECK_THAT(run({"info", map}).out, Contains("hub labels"));
}

TEST_CASE_METHOD(StreetFiles, "the library refuses a map that was written to, until it is reloaded") {
    api::Map opened{map};
    const std::vector<api::Place> ends{{8, 48}, {8.001, 48}};
    const auto touch = [&] {
        last_write_time(std::filesystem::path{map},
                        last_write_time(std::filesystem::path{map}) + std::chrono::hours{1});
    };
    touch();
    CHECK(opened.route(ends));
    std::string bytes = scratch.read("map");
    bytes.at(64) ^= 1;
    scratch.write("map", bytes);
    CHECK_THROWS_WITH(opened.route(ends), Contains("overwritten while it was in use"));
    opened.reload(other);
    CHECK(opened.route(ends));
}

TEST_CASE("the columns of traffic are found by their whole names") {
    for (const char* text : {"from_osm_node,to_osm_node,speed_limit,speed\n1,2,50,10", "from,to,km,speed\n1,2,3,10",
                             "toll,source,start_time,to_node,from_node,km/h\n0,7,8,2,1,10",
                             "osm_start_node_id;osm_end_node_id;maxspeed;speed_kph_mean\n1;2;50;10",
                             "from,to,vitesse,note\n1,2,10,5", "de,vers,vitesse\n1,2,10"}) {
        CAPTURE(text);
        const SegmentSpeed speed = parse_speeds(text, "jam").at(0);
        CHECK((speed.from == OsmId{1} && speed.to == OsmId{2} && speed.km_per_hour == 10));
    }
    for (const char* text : {"from,to,km\n1,2,3", "from,to,speed_am,speed_pm\n1,2,3,4", "from,to,speed_limit\n1,2,3"})
        CHECK_THROWS_WITH(parse_speeds(text, "jam"), Contains("no header row") || Contains("two columns"));
    CHECK(parse_speeds("from,to,speed\n", "jam").empty());
    CHECK_THROWS(parse_speeds("\n\n", "jam"));
}

TEST_CASE("a cell stays joinable, unless a spreadsheet or a terminal would run it") {
    const auto written = [](const std::string& cell) {
        std::string row;
        write_csv_row(row, {&cell, 1});
        return row.substr(0, row.size() - 1);
    };
    for (const char* id : {"-A1", "-12.5", "+351 22 000", "@home", "-x_9.b-2"}) CHECK(written(id) == id);
    for (const std::string formula : {"=A1", "-2+3", "+cmd|' /C calc'!A0", "@SUM(A1)", "-Sheet2!A1"})
        CHECK(written(formula) == '\'' + formula);
    CHECK(written(std::string{"a\x1b[2J\0b\xc2\x9b", 9}) == "a [2J b  ");
    CHECK(written("\x01=1") == "' =1");
}

TEST_CASE("lines and areas are cut at the antimeridian") {
    const Scratch scratch;
    const Drawing drawing{.picture = "a b c d", .ways{{"abcd", ""}}, .origin = Coordinate::degrees(179.9988, -16.8)};
    const DrawnMap map{drawing};
    const Reply area = map.ask("isochrone", "a", "limits=100")["features"][0]["geometry"];
    REQUIRE(area["type"].text() == "MultiPolygon");
    REQUIRE(area["coordinates"].items().size() == 2);
    for (const Reply& polygon : area["coordinates"].items()) {
        std::vector<double> longitudes;
        for (const Reply& point : polygon[0].items()) longitudes.push_back(point[0].number());
        const auto [west, east] = std::ranges::minmax(longitudes);
        CHECK((east - west < 0.01 && (west == -180 || east == 180)));
    }
    run({"import", scratch.write("street.osm", drawing.xml()), "-o", scratch.path("map")});
    run({"route", scratch.path("map"), spell(map.places("a")), spell(map.places("d")), "--geojson",
         scratch.path("line")});
    const Reply pieces = Reply{scratch.read("line")}["geometry"]["coordinates"];
    CHECK(pieces[0].items().back().json() == "[180,-16.8]");
    CHECK(pieces[1][0].json() == "[-180,-16.8]");
}

}  // namespace chemin::test
