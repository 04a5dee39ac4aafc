#include <bzlib.h>

#include <osmium/builder/attr.hpp>
#include <osmium/io/pbf_output.hpp>
#include <osmium/io/writer.hpp>
#include <protozero/varint.hpp>

#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/scratch.hpp"

// Every file here has the same street of 111 m, and every `TestMap` names its files .osm.
namespace chemin::test {
namespace {

using namespace std::string_literals;

const std::vector kEnds{Coordinate::degrees(0, 0), Coordinate::degrees(0.001, 0)};

std::string street_xml(std::string_view attributes = {}) {
    return osm_node(1, kEnds[0], "", attributes) + osm_node(2, kEnds[1], "", attributes) +
           osm_way(1, {1, 2}, "", attributes);
}

std::string street_pbf(const std::string& compression) {
    namespace attr = osmium::builder::attr;
    osmium::memory::Buffer buffer{1024};
    osmium::builder::add_node(buffer, attr::_id(1), attr::_location(0.0, 0.0));
    osmium::builder::add_node(buffer, attr::_id(2), attr::_location(0.001, 0.0));
    osmium::builder::add_way(buffer, attr::_id(1), attr::_nodes({1, 2}), attr::_tag("highway", "residential"));
    const Scratch scratch;
    osmium::io::Writer writer{osmium::io::File{scratch.path("street"), "pbf,pbf_compression=" + compression}};
    writer(std::move(buffer));
    writer.close();
    return scratch.read("street");
}

/// As the OpenStreetMap wiki's page "O5m" describes it: ids and places are differences, and 0xff resets them.
std::string street_o5m() {
    const auto number = [](std::int64_t value) {
        std::string bytes;
        protozero::write_varint(std::back_inserter(bytes), protozero::encode_zigzag64(value));
        return bytes;
    };
    const auto dataset = [&](char type, const std::string& rest) {
        const std::string body = number(1) + '\0' + rest;
        return std::string{type, static_cast<char>(body.size())} + body;
    };
    return "\xff\xe0\x04o5m2" + dataset(0x10, number(0) + number(0)) + dataset(0x10, number(10'000) + number(0)) +
           '\xff' + dataset(0x11, '\2' + number(1) + number(1) + "\0highway\0residential\0"s) + '\xfe';
}

std::string bzip2(std::string text) {
    std::string packed(text.size() + 1000, '\0');
    auto size = static_cast<unsigned>(packed.size());
    REQUIRE(BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(), static_cast<unsigned>(text.size()), 1, 0, 0) ==
            BZ_OK);
    return packed.substr(0, size);
}

double metres_in(const std::string& file) {
    return std::round(TestMap{{file}}.ask("route", kEnds)["routes"][0]["distance"].number());
}

}  // namespace

TEST_CASE("a file is read by its content, whatever its name") {
    CHECK(metres_in(street_pbf("zlib")) == 111);
    CHECK(metres_in(street_o5m()) == 111);
    CHECK(metres_in("n1 x0 y0\nn2 x0.001 y0\nw1 Thighway=residential Nn1,n2\n") == 111);
    CHECK(metres_in(bzip2(osm_file(street_xml()))) == 111);
}

TEST_CASE("a PBF may be packed with lz4") { CHECK(metres_in(street_pbf("lz4")) == 111); }

TEST_CASE("a bzip2 file may have several streams") {
    const std::string xml = osm_file(street_xml());
    std::string streams;
    for (std::size_t at = 0; at < xml.size(); at += 50) streams += bzip2(xml.substr(at, 50));
    CHECK(metres_in(streams) == 111);
    CHECK_THROWS_WITH(metres_in(streams.substr(0, streams.size() - 20)), Contains("cut short"));
}

TEST_CASE("timestamps are not needed") {
    for (const char* time : {"2024-05-01T10:00:00.123Z", "2024-05-01T12:00:00+02:00", "yesterday"})
        CHECK(metres_in(osm_file(street_xml("timestamp='"s + time + '\''))) == 111);
}

TEST_CASE("Overpass's centres and bounds are passed over") {
    CHECK(metres_in(osm_file(osm_node(1, kEnds[0]) + osm_node(2, kEnds[1]) +
                             "<way id='1'><center lat='0' lon='0.0005'/><nd ref='1'/><nd ref='2'/>"
                             "<tag k='highway' v='residential'/></way>"
                             "<relation id='1'><center lat='0' lon='0'/><member type='way' ref='1' role=''/>"
                             "</relation>")) == 111);
}

TEST_CASE("a reply that Overpass broke off is refused") {
    CHECK_THROWS_WITH(
        metres_in(osm_file(street_xml() + "<remark> runtime error: Query timed out in \"print\". </remark>")),
        Contains("the download is incomplete") && Contains("timed out"));
    CHECK(metres_in(osm_file(street_xml() + "<remark> runtime remark: Timeout is 180. </remark>")) == 111);
}

TEST_CASE("another format is named, with the command that converts it") {
    CHECK_THROWS_WITH(metres_in(R"({"version": 0.6, "elements": []})"),
                      Contains("Overpass's JSON") && Contains("[out:xml]"));
    CHECK_THROWS_WITH(metres_in(R"({"type": "FeatureCollection"})"), Contains("GeoJSON") && Contains("ogr2osm"));
    CHECK_THROWS_WITH(metres_in("PK\3\4 and more"), Contains("zip") && Contains("unzip"));
    CHECK_THROWS_WITH(metres_in("<html><body>Not found</body></html>"), Contains("starts with <html>"));
}

}  // namespace chemin::test
