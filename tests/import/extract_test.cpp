#include <fmt/core.h>

#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"

namespace chemin::test {
namespace {

/// Places 100 m apart on the equator.
Coordinate at(int step) { return Plane{{}}.unproject({step * 100.0, 0}); }

std::string nodes(std::initializer_list<int> ids) {
    std::string text;
    for (const int id : ids) text += osm_node(id, at(std::abs(id)));
    return text;
}

/// -1 if there is no route.
double metres(const TestMap& map, int from, int to) {
    const Reply reply = map.ask("route", {at(from), at(to)}, "radiuses=1;1");
    return reply.has("routes") ? std::round(reply["routes"][0]["distance"].number()) : -1;
}

}  // namespace

TEST_CASE("an extract may be in any order, and hold an object twice") {
    const std::string way = osm_way(1, {1, 2, 3});
    const TestMap map{{osm_file(way + nodes({3, 1, 2, 1}) + way)}};
    CHECK(metres(map, 1, 3) == 200);
    CHECK(map.network().roads->edges.size() == 1);
}

TEST_CASE("overlapping extracts join, and the newest version counts") {
    const std::string west = osm_file(nodes({1, 2}) + osm_way(1, {1, 2}, "oneway=yes", "version='2'"));
    const std::string east = osm_file(nodes({1, 2, 3}) + osm_way(1, {1, 2}, "", "version='1'") + osm_way(2, {2, 3}));
    for (const auto& files : {std::vector{west, east}, std::vector{east, west}}) {
        const TestMap map{files};
        CHECK(metres(map, 1, 3) == 200);
        CHECK(metres(map, 3, 1) == -1);
    }
}

TEST_CASE("a clipped way is split at the gap") {
    const TestMap map{{osm_file(nodes({1, 2, 4, 5}) + osm_way(1, {1, 2, 3, 4, 5}))}};
    CHECK(metres(map, 4, 5) == 100);
    CHECK(metres(map, 1, 5) == -1);
    CHECK_THAT(map.summary(), Contains("split at the gap"));
}

TEST_CASE("an editor's new and deleted objects are understood") {
    const TestMap map{
        {osm_file(nodes({-1, -2, 3}) + osm_way(-1, {-1, -2}) + osm_way(7, {-2, 3}, "", "action='delete'"))}};
    CHECK(map.ask("route", {at(1), at(2)}, "annotations=nodes")["routes"][0]["legs"][0]["annotation"]["nodes"].json() ==
          "[-1,-2]");
    CHECK(metres(map, 1, 3) == -1);
}

TEST_CASE("Overpass puts the places into the ways") {
    const TestMap map{
        {osm_file("<note>From Overpass</note><meta osm_base='2024-01-01T00:00:00Z'/>"
                  "<way id='1'><nd ref='1' lon='0' lat='0'/><nd ref='2' lon='0.0008993' lat='0'/>"
                  "<tag k='highway' v='primary'/></way>")}};
    CHECK(metres(map, 0, 1) == 100);
}

TEST_CASE("Overpass's relations with their members' places keep their restrictions") {
    const auto place = [](int node) { return fmt::format("lon='{:.7f}' lat='0'", at(node).lon()); };
    const auto way = [&](int from) {
        return fmt::format(
            "<way id='{0}'><bounds minlat='0' minlon='0' maxlat='0' maxlon='1'/><nd ref='{0}' {1}/>"
            "<nd ref='{2}' {3}/><tag k='highway' v='primary'/></way>",
            from, place(from), from + 1, place(from + 1));
    };
    const TestMap map{
        {osm_file(way(1) + way(2) +
                  fmt::format("<relation id='1'><bounds minlat='0' minlon='0' maxlat='0' maxlon='1'/>"
                              "<member type='way' ref='1' role='from'><nd {0}/><nd {1}/></member>"
                              "<member type='node' ref='2' role='via' {1}/>"
                              "<member type='way' ref='2' role='to'><nd {1}/><nd {2}/></member>"
                              "<tag k='type' v='restriction'/><tag k='restriction' v='no_straight_on'/></relation>",
                              place(1), place(2), place(3)))}};
    CHECK(metres(map, 3, 1) == 200);
    CHECK(metres(map, 1, 3) == -1);
}

TEST_CASE("an editor's changes win over the extract, in either order") {
    const std::string extract =
        osm_file(osm_node(1, at(1), "", "version='3'") + osm_node(2, at(2), "barrier=bollard", "version='3'") +
                 nodes({3, 4, 5, 6}) + osm_way(1, {1, 2, 3}, "", "version='3'") +
                 osm_way(2, {3, 4}, "", "version='3'") + osm_way(3, {5, 6}, "", "version='3'") + osm_way(4, {4, 5}));
    const std::string edits = osm_file(osm_node(1, at(0), "", "action='modify' version='3'") +
                                       osm_node(2, at(2), "", "action='modify' version='3'") +
                                       osm_way(2, {3, 4}, "oneway=yes", "action='modify' version='2'") +
                                       osm_way(3, {5, 6}, "untagged=yes", "action='modify' version='3'"));
    for (const auto& files : {std::vector{extract, edits}, std::vector{edits, extract}}) {
        const TestMap map{files};
        CHECK(metres(map, 0, 5) == 500);
        CHECK(metres(map, 4, 3) == -1);
        CHECK(metres(map, 5, 6) == -1);
    }
}

TEST_CASE("a road that is cut at the antimeridian is one road") {
    const std::vector ends{Coordinate::degrees(179.999, -16.8), Coordinate::degrees(-179.999, -16.8)};
    const TestMap map{{osm_file(osm_node(1, ends[0]) + osm_node(2, Coordinate::degrees(180, -16.8)) +
                                osm_node(3, Coordinate::degrees(-180, -16.8)) + osm_node(4, ends[1]) +
                                osm_way(1, {1, 2}) + osm_way(2, {3, 4}))}};
    for (const auto& places : {ends, std::vector{ends[1], ends[0]}})
        CHECK(map.ask("route", places, "radiuses=1;1")["routes"][0]["distance"].number() == near(212.9, 0.5));
}

TEST_CASE("roads cross the antimeridian") {
    const DrawnMap map{
        {.picture = "a 1 2 b c", .ways{{"ab", ""}, {"bc", ""}}, .origin = Coordinate::degrees(179.9986, -16.8)}};
    for (const std::string algorithm : {"ch", "astar"}) CHECK(map.path("1c", "algorithm=" + algorithm) == "1bc");
    CHECK(map.route("12")["distance"].number() == near(100, 0.3));
}

}  // namespace chemin::test
