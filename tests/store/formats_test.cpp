#include "chemin/chemin.hpp"
#include "store/section_file.hpp"
#include "support/file.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/reply.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

// The files in tests/formats are never made anew. A new format version adds its own, from the same inputs.
namespace chemin::test {
namespace {

std::string unpacked(const Scratch& scratch, const std::string& version, const std::string& name) {
    return scratch.write(name, read_text(CHEMIN_SOURCE_DIR "/tests/formats/" + version + '/' + name + ".gz"));
}

double weight_of_route(const std::vector<std::string>& places) {
    std::vector<std::string> words{"route", "--json"};
    words.insert(words.end(), places.begin(), places.end());
    const Reply reply{run(words).out};
    return (reply.has("routes") ? reply["routes"][0] : reply)["weight"].number();
}

}  // namespace

TEST_CASE("the map files and the profile of every released format still open, whole, also once they are upgraded") {
    const std::string version = GENERATE("1", "2");
    const bool upgrades = GENERATE(false, true);
    CAPTURE(version, upgrades);
    const Scratch scratch;
    const auto stored = [&](const std::string& name) {
        std::string path = unpacked(scratch, version, name);
        if (upgrades) REQUIRE(run({"upgrade", path}).status == 0);
        REQUIRE(SectionFile{path}.format() == (upgrades ? SectionFile::kFormatVersion : std::stoul(version)));
        return path;
    };
    const std::string roads = stored("roads");
    CHECK(run({"info", roads, "--verify"}).status == 0);
    CHECK(run({"compare", roads, "--queries", "20", "--algorithm", "dijkstra,alt,ch,cch"}).status == 0);
    CHECK(weight_of_route({roads, "0,0", "0.002,0.001", "--metric", "shortest"}) == near(333.6, 0.2));
    CHECK(weight_of_route({roads, "0,0", "0.002,0.001", "--metric", "shortest", "--profile", "foot"}) ==
          near(268.5, 0.2));
    CHECK(weight_of_route({stored("grid"), "0,0", "1,1"}) == 2);
    CHECK(weight_of_route({stored("graph"), "1", "2"}) == 2);
    const std::string extract = CHEMIN_SOURCE_DIR "/tests/formats/roads.osm";
    CHECK(run({"import", extract, "-o", scratch.path("new"), "--profile", unpacked(scratch, version, "profile.toml")})
              .status == 0);
}

TEST_CASE("the names of a map with the first gazetteer are found, also once it is upgraded") {
    const Scratch scratch;
    const std::string old = unpacked(scratch, "2", "names");
    api::upgrade_map(old, scratch.path("new"));
    CHECK_THAT(run({"info", old}).out, Contains("/gazetteer1/"));
    CHECK_THAT(run({"info", scratch.path("new")}).out, Contains("/gazetteer2/") && !Contains("/gazetteer1/"));
    for (const std::string& path : {old, scratch.path("new")}) {
        const api::Map map{path};
        CHECK(map.search("12a Mill Road, Wendford").at(0).location == api::Place{8.001, 48.0002});
        CHECK(map.search("luke").at(0).label == "Mater Dei, Wendford, Deutschland");
        CHECK(map.reverse({8.001, 48}).at(0).housenumber == "12a");
        CHECK(!map.geocode({"Hill Road"}).at(0));
    }
}

TEST_CASE("a timetable without details keeps its rules, also once it is upgraded") {
    const Scratch scratch;
    const std::string old = unpacked(scratch, "2", "timetable");
    api::upgrade_map(old, scratch.path("new"));
    for (const std::string& path : {old, scratch.path("new")}) {
        api::Map map{path};
        // The change from b to c takes five minutes, which rules out the first trip from there.
        const api::Journey journey = map.journeys({}, {.depart_at = "2026-03-04T07:55", .stops{"a", "d"}}).at(0);
        CHECK(journey.legs.back().trip_id == "later");
        CHECK(!journey.price);
        CHECK_THROWS_WITH(map.set_realtime("\x0a\x05\x0a\x03\x32.0"), Contains("import it again"));
    }
}

TEST_CASE("an upgraded town is smaller, and gives the same routes") {
    const Scratch scratch;
    const std::string old = unpacked(scratch, "1", "town");
    const std::string before = scratch.read("town");
    api::upgrade_map(old, scratch.path("new"));
    CHECK((scratch.read("town") == before));
    CHECK(scratch.read("new").size() < before.size() / 2);

    const api::Map as_released{old};
    const api::Map upgraded{scratch.path("new")};
    Dice dice{1};
    const auto anywhere = [&] { return api::Place{dice.between(-20.03, -19.97), dice.between(44.99, 45.01)}; };
    for (int i = 0; i < 200; ++i) {
        const std::vector ends{anywhere(), anywhere()};
        const api::Request request{.profile = i % 2 == 0 ? "car" : "foot", .metric = static_cast<api::Metric>(i % 3)};
        CAPTURE(i);
        REQUIRE(upgraded.routes(ends, request).value().routes[0].weight ==
                as_released.routes(ends, request).value().routes[0].weight);
    }
}

TEST_CASE("only a map of an earlier format gets the advice to upgrade, and only a whole one is upgraded") {
    const Scratch scratch;
    const std::string map = unpacked(scratch, "1", "graph");
    std::string damaged = scratch.read("graph");
    damaged[64] ^= 1;
    CHECK_THAT(run({"upgrade", scratch.write("damaged", damaged)}).err, Contains("damaged: the checksum"));
    CHECK((scratch.read("damaged") == damaged));

    CHECK_THAT(run({"route", map, "1", "2"}).err, Contains("'chemin upgrade " + map + "'"));
    CHECK_THAT(run({"upgrade", map}).out, Contains("in format 2"));
    CHECK(run({"route", map, "1", "2"}).err.empty());
    CHECK_THAT(run({"upgrade", map}).out, Contains("has format 2 already"));
}

}  // namespace chemin::test
