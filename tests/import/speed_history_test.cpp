#include "import/speeds/speed_history.hpp"

#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

std::vector<std::uint16_t> first_curve(std::string_view text) {
    const SpeedHistory history = SpeedHistory::parse(text, "speeds.csv");
    const std::span<const std::uint16_t> curve = history.curves[history.segments.front().second];
    return {curve.begin(), curve.end()};
}

}  // namespace

TEST_CASE("usual speeds are read as spreadsheets save them") {
    std::vector<std::uint16_t> expected(24);
    expected[8] = 1250;
    for (const char* text :
         {"from_osm_node,to_osm_node,hour,kmh\n1,2,8,12.5\n", "1,2,8,12.5",
          "\xEF\xBB\xBFSpeeds\r\n\r\nKMH;Hour;From OSM node;To OSM node\r\n12,5;08:00;1;2\r\n;;;\r\n",
          "from_osm_node\tto_osm_node\thour\tkmh\n1\t2\t8\t10\n1\t2\t8\t15\n1\t2\t9\t\n",
          "hour_of_day,osm_start_node_id,osm_end_node_id,speed_kph_mean\n8,1,2,12.5\n"}) {
        CAPTURE(text);
        CHECK(first_curve(text) == expected);
    }
}

TEST_CASE("a row for a day comes before one for all days") {
    const std::vector<std::uint16_t> curve =
        first_curve("from_osm_node,to_osm_node,hour,kmh,day\n1,2,8,10,\n1,2,8,20,Tu\n1,2,8,30,7\n");
    REQUIRE(curve.size() == kHoursPerWeek);
    CHECK(std::array{curve[8], curve[24 + 8], curve[6 * 24 + 8], curve[9]} ==
          std::array<std::uint16_t, 4>{1000, 2000, 3000, 0});
}

TEST_CASE("equal curves of speeds are stored once") {
    CHECK(SpeedHistory::parse("1,2,8,10\n2,3,8,10\n3,4,8,11\n", "").curves.size() == 2);
}

TEST_CASE("a malformed file of usual speeds is refused with its line") {
    const std::string header = "from_osm_node,to_osm_node,hour,kmh,day\n1,2,8,10,\n";
    for (const auto& [row, cause] : {std::pair{"1,2,24,10,", "hour"},
                                     {"1,2,8,-1,", "speed"},
                                     {"1,2,8,fast,", "speed"},
                                     {"1,x,8,10,", "node"},
                                     {"1,2,8,10,0", "day"}})
        CHECK_THROWS_WITH(first_curve(header + row), Contains("speeds.csv, line 3") && Contains(cause));
    CHECK_THROWS_WITH(first_curve("a,b,c,d\n1,2,3,4\n"), Contains("no header row"));
}

}  // namespace chemin::test
