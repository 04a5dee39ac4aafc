#include "store/map_file.hpp"

#include "store/map_writer.hpp"
#include "support/atomic_file.hpp"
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

TEST_CASE("profiles share their points and names, and info lists each stored byte once, by size") {
    const Scratch scratch;
    const std::string map = scratch.path("map");
    const std::string extract = CHEMIN_SOURCE_DIR "/data/demo-town.osm";
    REQUIRE(run({"import", extract, "-o", map, "--profile", "car,bike"}).status == 0);
    const SectionFile file{map};
    for (const std::string name : {"points.packed", "osm_nodes.packed", "texts/items"})
        CHECK(file.bytes("/networks/0/roads/" + name, 1).data() == file.bytes("/networks/1/roads/" + name, 1).data());

    const Reply info{run({"info", map, "--json"}).out};
    const std::vector<Reply> sections = info["sections"].items();
    CHECK(std::ranges::is_sorted(sections, std::greater{}, [](const Reply& one) { return one["bytes"].number(); }));
    const double overhead = info["bytes"].number() - info["sections"].sum("bytes");
    CHECK((overhead > 0 && overhead < 200.0 * static_cast<double>(file.sections().size())));
    CHECK_THAT(run({"info", map}).out, Contains("/networks/0/roads/points.packed, and 1 more"));
}

TEST_CASE("a section that this version does not know is passed over") {
    const Scratch scratch;
    imported(scratch);
    const SectionFile original{scratch.path("map")};
    const auto rewritten = [&](auto change) {
        std::vector<std::pair<std::string, SectionWriter::Extent>> sections;
        SectionWriter writer{scratch.path("other")};
        for (const auto& [name, bytes, checksum] : original.sections()) {
            std::vector<std::byte> content{bytes.begin(), bytes.end()};
            change(name, content);
            sections.emplace_back(name, writer.append(content));
        }
        sections.emplace_back("/networks/0/roads/tides1", writer.append(std::as_bytes(std::span{"high"})));
        writer.commit(sections);
        return scratch.path("other");
    };
    CHECK(run({"compare", rewritten([](auto&, auto&) {}), "--queries", "5"}).status == 0);

    // The checksum is right, but the last frame but one starts in the wrong place.
    const std::string wrong = rewritten([](const std::string& name, std::vector<std::byte>& content) {
        if (name.ends_with("first_point.packed")) content.at(content.size() - 8 - 12 - 12 + 6) ^= std::byte{1};
    });
    CHECK_THAT(run({"info", wrong, "--verify"}).err, Contains("first_point do not fit together"));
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
        CHECK(scratch.file_count() == 1);  // So nothing is left even if the program is killed now.
    }
    CHECK(scratch.read("map") == "old");
    CHECK(scratch.file_count() == 1);
}

}  // namespace chemin::test
