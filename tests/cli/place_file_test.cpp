#include "formats/input/place_file.hpp"

#include <fmt/format.h>

#include "support/times.hpp"
#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

std::string places_in(std::string_view text) {
    std::string all;
    for (const ListedPlace& place : PlaceFile::parse(text, "file").places())
        all += place.fault ? place.label + " bad;"
                           : fmt::format("{} {} {};", place.label, place.location.lon(), place.location.lat());
    return all;
}

/// Each point as its longitude and, if it has one, its second of the minute.
std::string traces_in(std::string_view text) {
    std::string all;
    for (const Track& track : PlaceFile::parse(text, "file").traces()) {
        all += fmt::format("{}/{}:", track.name, track.segment);
        for (const ListedPlace& point : track.points) {
            const std::optional<double> time = parse_timestamp(point.time);
            all += fmt::format(" {}{}", point.location.lon(), time ? fmt::format("@{}", std::fmod(*time, 60)) : "");
        }
        all += ';';
    }
    return all;
}

}  // namespace

TEST_CASE("traces come by a shared id, as WKT, and with the times of coordinateProperties") {
    const std::string expected = "7/1: 1@1 2@2;8/1: 3@3 4@4;";
    CHECK(traces_in("id,x,y,time\n7,2,0,2\n8,3,0,3\n7,1,0,1\n8,4,0,4\n") == expected);
    CHECK(traces_in("taxi_id,x,y,time\n7,2,0,20260304080002\n8,3,0,1780000023000000\n7,1,0,20260304080001\n8,4,0,"
                    "1780000024\n") == expected);
    CHECK(traces_in("id,vehicle,x,y\n7,van,1,0\n8,van,3,0\n7,van,2,0\n8,van,4,0\n") == "van 7/1: 1 2;van 8/1: 3 4;");
    CHECK(traces_in("id,wkt\n7,\"LINESTRING (1 0 9 1, 2 0 9 2)\"\n8,LINESTRING EMPTY\n") == "7/1: 1@1 2@2;8/1: 0;");
    CHECK(traces_in("id,x,y,time\n7,1,0,1\n8,2,0,2\n9,3,0,3\n") == "1/1: 1@1 2@2 3@3;");
    CHECK(
        traces_in("id,geometry\n7,\"LINESTRING M (1 0 1, 2 0 2)\"\n8,\"SRID=4326;LineString ZM(3 0 9 3,4 0 9 4)\"\n") ==
        expected);
    CHECK(traces_in("id,wkt,time\n7,POINT (1 0),1\n7,POINT (2 0),2\n8,POINT(3 0),3\n8,POINT Z (4 0 9),4\n") ==
          expected);
    CHECK(traces_in("MULTILINESTRING ((1 0, 2 0),\n (3 0, 4 0))\nLINESTRING Z (5 0 9, 6 0 9)\n") ==
          "1/1: 1 2;1/2: 3 4;2/1: 5 6;");
    CHECK(traces_in(R"({"type": "Feature", "id": 7, "properties": {"coordinateProperties": {"times": [1, 2]}},
                        "geometry": {"type": "LineString", "coordinates": [[1, 0], [2, 0]]}})") == "7/1: 1@1 2@2;");
    CHECK(places_in("name,wkt\na,POINT (1 2)\nb,\"POLYGON ((0 0, 1 1))\"\nc,POINT (1\n") == "a 1 2;b bad;c bad;");
}

TEST_CASE("GPX is read in the encoding that it declares") {
    const auto named = [](const std::string& encoding, const std::string& name) {
        return "<?xml version='1.0' encoding='" + encoding + "'?><gpx><wpt lon='1' lat='2'><name>" + name +
               "</name></wpt></gpx>\n";
    };
    CHECK(places_in(named("windows-1252", "\x80\xfc")) == "€ü 1 2;");
    CHECK(places_in(named("windows-1251", "\xc4\xe0")) == "Да 1 2;");
    CHECK(places_in(named("GB2312", "\xb1\xb1")) == "北 1 2;");
    std::string wide = "\xff\xfe";
    for (const char byte : named("UTF-16", "\xfc")) wide += {byte, '\0'};
    CHECK(places_in(wide) == "ü 1 2;");
    CHECK_THROWS_WITH(places_in(named("no-such", "a")), Contains("unknown encoding"));
}

TEST_CASE("places are the same in CSV, GPX and GeoJSON, as their writers vary them") {
    const std::string expected = "Café 8.5 -4;2 bad;3 1 2;";
    CHECK(places_in("name,lon,lat\nCafé,8.5,-4\n,east,1\n,1,2\n") == expected);
    CHECK(places_in("\xef\xbb\xbf[Export]\r\n\r\nY;X;ID\r\n-4;8,5;Café\r\n99;1\r\n;;\r\n2;1\r\n") == expected);
    CHECK(places_in(
              "\r\n<?xml version='1.0' encoding='ISO-8859-1'?><g:gpx xmlns:g='x'><g:metadata><g:name>no</g:name>"
              "</g:metadata><g:wpt lat='-4' lon='8,5'><g:name> <![CDATA[Caf\xe9]]></g:name><g:link><g:name>no</g:name>"
              "</g:link></g:wpt><g:wpt/><g:wpt lon='1' lat='2'/><g:trk><g:trkseg><g:trkpt lon='5' lat='5'/></g:trkseg>"
              "</g:trk></g:gpx>") == expected);
    CHECK(
        places_in(
            R"({"type": "FeatureCollection", "crs": {"properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}}, "features": [
        {"type": "Feature", "properties": {"ID": null, "NAME": "Caf\u00e9"}, "geometry": {"type": "Point", "coordinates": [8.5, -4, 99]}},
        {"type": "Feature", "properties": null, "geometry": null},
        {"type": "Feature", "id": 3, "geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0], [2, 0], [2, 4], [0, 0]]]]}}]})") ==
        expected);
}

TEST_CASE("each segment of each track is a trace, whatever extensions and times it has") {
    CHECK(traces_in(R"(<gpx><wpt lon="9" lat="9"/><rte><rtept lon="9" lat="9"/></rte>
        <trk><name>Run</name><extensions><name>no</name><trkpt lon="9" lat="9"/></extensions>
          <trkseg><trkpt lon="1" lat="0"><ele>5</ele><time>2026-03-04T08:00:01.500Z</time>
            <extensions><x:time>no</x:time><x:hr>140</x:hr></extensions></trkpt>
            <trkpt lon="2" lat="0"><time>2026-03-04T09:00:02+01:00</time></trkpt></trkseg>
          <trkseg/><trkseg><trkpt lon="3" lat="0"/></trkseg></trk>
        <trk><trkseg><trkpt lon="4" lat="0"><name>no</name></trkpt></trkseg></trk></gpx>)") ==
          "Run/1: 1@1.5 2@2;Run/2: 3;2/1: 4;");
    CHECK(traces_in(R"(<gpx><rte><name>Plan</name><rtept lon="1" lat="0"/><rtept lon="2" lat="0"/></rte></gpx>)") ==
          "Plan/1: 1 2;");
    CHECK(traces_in(R"({"type": "Feature", "properties": {"coordTimes": [[61, 62], [63]]},
        "geometry": {"type": "MultiLineString", "coordinates": [[[1, 0], [2, 0]], [[3, 0]]]}})") ==
          "1/1: 1@1 2@2;1/2: 3@3;");
}

TEST_CASE("the rows of a table form traces by their track, in the order of their times") {
    CHECK(
        traces_in(
            "Track ID;lon;lat;Time\nb;3;0;1772611203000\na;2;0;2026/03/04 08:00:02+00\na;1;0;2026-03-04 08:00:01\n") ==
        "b/1: 3@3;a/1: 1@1 2@2;");
    CHECK(traces_in("lon,lat,time\n2,0,62\n1,0,soon\n") == "1/1: 2@2 1;");
}

TEST_CASE("a file of places that cannot be read is refused with the cause") {
    CHECK_THROWS_WITH(places_in("<kml/>"), Contains("file: cannot be read as GPX") && Contains("<kml>"));
    CHECK_THROWS_WITH(places_in("<gpx>\n<trk><trkseg><trkpt"), Contains("line 2"));
    CHECK_THROWS_WITH(places_in(R"({"type": "Point", )"), Contains("GeoJSON") && Contains("at byte"));
    CHECK_THROWS_WITH(places_in(R"({"type": "FeatureCollection", "crs": {"properties": {"name": "EPSG:3857"}}})"),
                      Contains("EPSG:3857") && Contains("4326"));
    CHECK_THROWS_WITH(places_in("a,b\n1,2\n"), Contains("lon,lat"));
}

}  // namespace chemin::test
