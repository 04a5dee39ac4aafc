#include "chemin/chemin.hpp"
#include "store/section_file.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

/// Imports `input`, and flips a bit of its landmarks, which no search below reads.
std::string damaged_map(const Scratch& scratch, const std::string& input) {
    REQUIRE(run({"import", input, "-o", scratch.path("whole")}).status == 0);
    const SectionFile file{scratch.path("whole")};
    const std::span<const std::byte> rows = file.bytes("/networks/0/metrics/0/landmarks1/rows", 1);
    std::string bytes = scratch.read("whole");
    bytes.at(bytes.find(std::string_view{reinterpret_cast<const char*>(rows.data()), rows.size()})) ^= 1;
    return scratch.write("damaged", bytes);
}

void check_refused_unless_told(std::vector<std::string> command) {
    CAPTURE(command);
    const Outcome refused = run(command);
    CHECK(refused.status == 1);
    CHECK(refused.out.empty());
    CHECK_THAT(refused.err, Contains("damaged: the checksum of section"));
    command.emplace_back("--no-verify");
    CHECK(run(command).status == 0);
}

}  // namespace

TEST_CASE("every command and the library refuse a damaged map of roads, unless told not to verify") {
    const Scratch scratch;
    const std::string map = damaged_map(scratch, CHEMIN_SOURCE_DIR "/data/demo-town.osm");
    const std::string places =
        scratch.write("places.csv", "lon,lat,from_lon,from_lat,to_lon,to_lat\n-20,45,-20,45,-19.98,45\n");
    check_refused_unless_told({"route", map, "-20,45", "-19.98,45"});
    check_refused_unless_told({"batch", map, places});
    check_refused_unless_told({"table", map, places});
    check_refused_unless_told({"compare", map, "--queries", "3", "--algorithm", "ch"});

    CHECK_THROWS_WITH(api::Map{map}, Contains("checksum"));
    CHECK(api::Map{map, {.verify = false}}.profiles().size() == 1);
    api::Map whole{scratch.path("whole")};
    CHECK_THROWS_WITH(whole.reload(map), Contains("checksum"));
}

TEST_CASE("a field is refused on a damaged grid") {
    const Scratch scratch;
    const std::string grid = scratch.write("room.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    check_refused_unless_told({"field", damaged_map(scratch, grid), "0,0"});
}

}  // namespace chemin::test
