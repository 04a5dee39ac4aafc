#include "chemin/chemin.hpp"
#include "store/section_file.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

/// The first section follows the header, at the first multiple of 64.
std::size_t offset_in(const SectionFile& file, std::span<const std::byte> section) {
    const auto start_of = [](const SectionFile::Section& other) { return other.bytes.data(); };
    return 64 + section.data() - start_of(std::ranges::min(file.sections(), {}, start_of));
}

/// Imports `input`, and flips a bit that no search below reads.
std::string damaged_map(const Scratch& scratch, const std::string& input) {
    REQUIRE(run({"import", input, "-o", scratch.path("whole")}).status == 0);
    const SectionFile file{scratch.path("whole")};
    const auto unread = std::ranges::find_if(file.sections(), [](const SectionFile::Section& section) {
        return section.name.starts_with("/networks/0/graph/in/items");
    });
    std::string bytes = scratch.read("whole");
    bytes.at(offset_in(file, unread->bytes)) ^= 1;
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

TEST_CASE("damage is refused at the start, in the middle and at the end of every section") {
    const Scratch scratch;
    const std::string input = CHEMIN_SOURCE_DIR "/tests/formats/roads.osm";
    REQUIRE(run({"import", input, "-o", scratch.path("whole"), "--profile", "foot", "--metric", "fastest"}).status ==
            0);
    const SectionFile file{scratch.path("whole")};
    const std::string whole = scratch.read("whole");
    int packed = 0;
    for (const auto& [name, bytes, checksum] : file.sections()) {
        if (bytes.empty()) continue;
        packed += static_cast<int>(name.ends_with(".packed"));
        for (const std::size_t at : {std::size_t{0}, bytes.size() / 2, bytes.size() - 1}) {
            CAPTURE(name, at);
            std::string damaged = whole;
            damaged.at(offset_in(file, bytes) + at) ^= 0x10;
            REQUIRE_THROWS_WITH(api::Map{scratch.write("damaged", damaged)}, Contains("damaged: the checksum"));
        }
    }
    CHECK(packed > 10);
}

TEST_CASE("a field is refused on a damaged grid") {
    const Scratch scratch;
    const std::string grid = scratch.write("room.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    check_refused_unless_told({"field", damaged_map(scratch, grid), "0,0"});
}

}  // namespace chemin::test
