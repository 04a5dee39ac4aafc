#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {

TEST_CASE("the report lists each object that was not understood, with its place") {
    const Scratch scratch;
    const std::string input = scratch.write(
        "in.osm",
        osm_file(osm_node(1, Coordinate::degrees(8, 48)) + osm_node(2, Coordinate::degrees(8.001, 48), "barrier=moat") +
                 osm_way(7, {1, 2}, "maxspeed==1+1, \"or so\"") + osm_way(8, {1, 2}, "highway=resdential") +
                 osm_relation(9, {{"way", 7, "from"}, {"node", 2, "via"}}, "restriction=no_u_turn") +
                 osm_relation(10, {{"way", 7, "from"}}, "restriction:hgv=no_u_turn")));
    const auto import = [&](const std::string& report) {
        return run({"import", input, "-o", scratch.path("map"), "--profile", "car,van", "--report", report});
    };
    REQUIRE(import(scratch.path("report.csv")).status == 0);
    CHECK(scratch.read("report.csv") ==
          "type,id,lon,lat,reason,tag,profiles\n"
          "node,2,8.0010000,48.0000000,unknown kind of barrier: closed,barrier=moat,car van\n"
          "relation,9,8.0010000,48.0000000,\"restriction without from, via and to: ignored\",,car van\n"
          "way,7,8.0005000,48.0000000,maxspeed not understood: ignored,\"maxspeed==1+1, \"\"or so\"\"\",car van\n"
          "way,8,8.0005000,48.0000000,unknown kind of highway: left out,highway=resdential,\n");

    const std::string before = scratch.read("in.osm") + scratch.read("map");
    for (const std::string& precious : {input, scratch.path("map")}) CHECK(import(precious).status != 0);
    CHECK((scratch.read("in.osm") + scratch.read("map") == before));
}

}  // namespace chemin::test
