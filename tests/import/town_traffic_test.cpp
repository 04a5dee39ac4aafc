#include <fmt/format.h>

#include "support/embedded.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

constexpr long kGridSide = 25;
constexpr long kMiddle = kGridSide / 2;

/// Streets at 25 km/h, of which the middle row is asked for. At 100 m apart they make 20 km on a km².
struct StreetGrid {
    double metres = 100;
    std::string row_tags{};
    std::string node_tags{};  ///< Of a node in the middle of the row.

    Coordinate place(double column, double row) const {
        return Plane{Coordinate::degrees(8, 48)}.unproject({column * metres, row * metres});
    }

    std::string xml() const {
        constexpr long kTagged = 9999;
        std::string text = osm_node(kTagged, place(kMiddle + 0.5, kMiddle), node_tags);
        for (long i = 0; i < kGridSide; ++i) {
            std::vector<long> row;
            std::vector<long> column;
            for (long j = 0; j < kGridSide; ++j) {
                text += osm_node(1 + i * kGridSide + j, place(static_cast<double>(j), static_cast<double>(i)));
                row.push_back(1 + i * kGridSide + j);
                column.push_back(1 + j * kGridSide + i);
                if (i == kMiddle && j == kMiddle) row.push_back(kTagged);
            }
            text += osm_way(1 + i, row, i == kMiddle ? row_tags : "") + osm_way(100 + i, column);
        }
        return osm_file(text);
    }

    /// Over four blocks, and the junction at the end of each.
    double seconds(const TestMap& map, const std::string& options = {}) const {
        return map
            .ask("route", {place(kMiddle - 2, kMiddle), place(kMiddle + 2, kMiddle)}, options)["routes"][0]["duration"]
            .number();
    }
    double seconds() const { return seconds(TestMap{{xml()}}); }
};

constexpr double kEmptyGrid = 400 / (25 / 3.6);
/// Half of the vehicles stop when they give way, and each of two equal streets does so half of the time.
constexpr double kLostInGrid = 0.45 * kEmptyGrid + 4 * (3 + 25 / 3.6 / 1.5 / 2) / 2;

}  // namespace

TEST_CASE("traffic loses time in a town, and none in open country") {
    CHECK(StreetGrid{}.seconds() == near(kEmptyGrid + kLostInGrid, 0.2));
    const StreetGrid fields{400};
    CHECK(fields.seconds(TestMap{{fields.xml()}}) == near(4 * kEmptyGrid, 0.2));
    CHECK_FALSE(TestMap{{fields.xml()}}.network().roads->usual_speeds);
    const double suburb = StreetGrid{160}.seconds() / 1.6;
    CHECK((suburb > 1.1 * kEmptyGrid && suburb < kEmptyGrid + 0.7 * kLostInGrid));
}

TEST_CASE("each hindrance in a town costs what its cause does") {
    const double stopping = 25 / 3.6 / 1.5;
    const double plain = StreetGrid{}.seconds();
    CHECK(StreetGrid{.node_tags = "highway=crossing"}.seconds() - plain == near(1, 0.05));
    CHECK(StreetGrid{.node_tags = "highway=traffic_signals"}.seconds() - plain == near(6 + 5 + stopping / 2, 0.1));
    CHECK(StreetGrid{.node_tags = "highway=stop"}.seconds() - plain == near(stopping - (3 + stopping / 2) / 2, 0.05));
    CHECK(StreetGrid{.node_tags = "highway=stop | direction=backward"}.seconds() == plain);
    CHECK(StreetGrid{.row_tags = "highway=secondary | maxspeed=40"}.seconds() ==
          near(1.45 * 400 / (34 / 3.6) + 4 * 2, 0.2));
}

TEST_CASE("with a time, the loss follows the hours of weekdays and weekends") {
    const StreetGrid town;
    const TestMap map{{town.xml()}};
    const auto level_at = [&](const TestMap& asked, const std::string& time) {
        return (town.seconds(asked, "depart_at=2026-03-" + time) - kEmptyGrid) / kLostInGrid;
    };
    CHECK(level_at(map, "04T03:00") == near(0.5, 0.03));
    CHECK(level_at(map, "04T08:10") == near(1.45, 0.03));
    CHECK(level_at(map, "07T08:10") == near(0.85, 0.03));
    CHECK(level_at(TestMap{{town.xml()}, "car", {"town.weekend_days=['Fr', 'Sa']"}}, "06T08:10") == near(0.85, 0.03));

    // A file's speeds come first, and the other hours keep the curve.
    std::string speeds;
    for (long node = 1; node < kGridSide * kGridSide; ++node) speeds += fmt::format("{},{},8,36\n", node, node + 1);
    const long before_tagged = 1 + kMiddle * kGridSide + kMiddle;
    speeds += fmt::format("{},9999,8,36\n9999,{},8,36\n", before_tagged, before_tagged + 1);
    const TestMap measured{{town.xml()}, "car", {}, {.speeds = speeds}};
    CHECK(town.seconds(measured, "depart_at=2026-03-04T08:10") == near(40, 0.1));
    CHECK(level_at(measured, "04T03:00") == near(0.5, 0.03));
}

TEST_CASE("a full profile without the table of towns keeps its durations, and vans and lorries follow the car") {
    const StreetGrid town;
    std::string text{*embedded_file("car.toml")};
    text.erase(text.find("[town]"), text.find("\n[highways]") - text.find("[town]"));
    const Scratch scratch;
    CHECK(town.seconds(TestMap{{town.xml()}, scratch.write("own.toml", text)}, "depart_at=2026-03-04T08:10") ==
          near(kEmptyGrid, 0.2));
    CHECK(town.seconds(TestMap{{town.xml()}, "car", {"town.strength=0"}}) == near(kEmptyGrid, 0.2));
    CHECK(town.seconds(TestMap{{town.xml()}, "van"}) > town.seconds());
    CHECK(town.seconds(TestMap{{town.xml()}, "truck"}) > town.seconds(TestMap{{town.xml()}, "van"}));
    CHECK_THROWS_WITH((TestMap{{town.xml()}, "car", {"town.weekday=[1, 2]"}}), Contains("a list of 24 numbers"));
}

}  // namespace chemin::test
