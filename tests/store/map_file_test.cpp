#include "store/map_file.hpp"

#include "store/map_writer.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

std::string imported(const Scratch& scratch, const std::string& threads = "2") {
    const std::string input = scratch.write("town.osm", RandomTown{1, RandomTown::Kind::varied, 20}.xml);
    REQUIRE(run({"import", input, "-o", scratch.path("map"), "--threads", threads}).status == 0);
    return scratch.read("map");
}

}  // namespace

TEST_CASE("the same input gives the same bytes, whatever the thread count") {
    const Scratch scratch;
    CHECK((imported(scratch, "1") == imported(scratch, "5")));
}

TEST_CASE("a map that is read and written again is unchanged") {
    const Scratch scratch;
    imported(scratch);
    const SectionFile original{scratch.path("map")};
    MapWriter{scratch.path("copy")}.commit(read_map(original));
    const SectionFile copy{scratch.path("copy")};
    CHECK(std::ranges::equal(original.sections(), copy.sections(), [](const auto& a, const auto& b) {
        return a.name == b.name && std::ranges::equal(a.bytes, b.bytes);
    }));
}

TEST_CASE("a damaged map file is refused with the cause") {
    const Scratch scratch;
    const std::string bytes = imported(scratch);
    const auto flipped = [&](std::size_t at) {
        std::string damaged = bytes;
        damaged[at] ^= 0x40;
        return scratch.write("bad", damaged);
    };
    CHECK_THROWS_WITH(SectionFile{scratch.write("bad", bytes.substr(0, bytes.size() / 2))}, Contains("cut off"));
    CHECK_THROWS_WITH(SectionFile{scratch.write("bad", bytes.substr(0, 12))}, Contains("cut off"));
    CHECK_THROWS_WITH(SectionFile{flipped(0)}, Contains("not a Chemin map"));
    CHECK_THROWS_WITH(SectionFile{flipped(8)}, Contains("newer"));
    CHECK_THROWS_WITH(SectionFile{flipped(bytes.size() - 1)}, Contains("table of sections"));
    CHECK_THROWS_WITH(SectionFile{flipped(100)}.verify(), Contains("checksum"));
}

TEST_CASE("a damaged single value is refused as the map opens") {
    const SectionFile file{CHEMIN_SOURCE_DIR "/tests/fuzz/inputs/map/damaged-flag"};
    CHECK_THROWS_WITH(read_map(file), Contains("checksum"));
}

TEST_CASE("a file that is not committed leaves the old one, and no litter") {
    const Scratch scratch;
    const std::string path = scratch.write("map", "old");
    {
        AtomicFile file{path};
        file.write(std::as_bytes(std::span{"new"}));
        CHECK_THROWS_WITH(AtomicFile{path}, Contains("another process"));
    }
    CHECK(scratch.read("map") == "old");
    CHECK(scratch.file_count() == 1);
}

}  // namespace chemin::test
