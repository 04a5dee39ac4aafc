#include "import/demo_town.hpp"

#include <fmt/core.h>

#include <array>
#include <cassert>
#include <map>
#include <vector>

#include "graph/geo.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Metres east and north of the middle of the river.
using Place = std::pair<int, int>;

constexpr int kBlock = 200;
constexpr int kQuay = 400;
constexpr int kHalfWidth = 2000;
constexpr int kHalfHeight = 800;

class OsmXmlBuilder {
public:
    /// `tags` are `key=value`, separated by `|`.
    int way(const std::vector<Place>& places, std::string_view tags) {
        ways_ += fmt::format(R"(  <way id="{}" version="1">)", ++way_count_);
        for (const Place& place : places) ways_ += fmt::format(R"(<nd ref="{}"/>)", node(place));
        ways_ += tag_elements(tags) + "</way>\n";
        return way_count_;
    }

    void tag(Place place, std::string_view tags) { node_tags_[node(place)] = tag_elements(tags); }

    void restrict_turn(int from, Place via, int to, std::string_view kind) {
        relations_ += fmt::format(
            R"(  <relation id="{0}" version="1"><member type="way" ref="{0}" role="from"/>)"
            R"(<member type="node" ref="{1}" role="via"/><member type="way" ref="{2}" role="to"/>{3}</relation>)"
            "\n",
            from, node(via), to, tag_elements(fmt::format("type=restriction|restriction={}", kind)));
    }

    std::string xml() {
        const Plane plane{Coordinate::degrees(-20, 45)};  // In the open sea, where no real town is.
        std::string text =
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\" generator=\"chemin demo\">\n";
        for (std::size_t id = 1; id <= places_.size(); ++id) {
            // The town follows a bend of the river, so that it is not a perfect grid.
            const Vector flat{static_cast<double>(places_[id - 1].first), static_cast<double>(places_[id - 1].second)};
            const Coordinate at =
                plane.unproject(flat + Vector{110 * std::sin(flat.y / 600), 70 * std::sin(flat.x / 750)});
            text += fmt::format(R"(  <node id="{}" version="1" lon="{:.7f}" lat="{:.7f}">{}</node>)"
                                "\n",
                                id, at.lon(), at.lat(), node_tags_[id]);
        }
        return text + ways_ + relations_ + "</osm>\n";
    }

private:
    static std::string tag_elements(std::string_view tags) {
        std::string elements;
        for (const std::string_view tag : split(tags, '|')) {
            elements += fmt::format(R"(<tag k="{}" v="{}"/>)", cut(tag, '=').first, cut(tag, '=').second);
        }
        return elements;
    }

    std::size_t node(Place place) {
        const auto [entry, is_new] = ids_.try_emplace(place, places_.size() + 1);
        if (is_new) places_.push_back(place);
        return entry->second;
    }

    std::map<Place, std::size_t> ids_;
    std::vector<Place> places_;
    std::map<std::size_t, std::string> node_tags_;
    std::string ways_;
    std::string relations_;
    int way_count_ = 0;
};

/// A straight line with a node every block. It must be at least one block long.
std::vector<Place> street(Place from, Place to) {
    const int blocks = std::max(std::abs(to.first - from.first), std::abs(to.second - from.second)) / kBlock;
    assert(blocks > 0);
    std::vector<Place> places;
    for (int i = 0; i <= blocks; ++i) {
        places.emplace_back(from.first + (to.first - from.first) * i / blocks,
                            from.second + (to.second - from.second) * i / blocks);
    }
    return places;
}

/// `side` is -1 for the west bank and 1 for the east.
void draw_bank(OsmXmlBuilder& town, int side) {
    constexpr std::array<std::string_view, 9> kTrees{"Alder", "Birch", "Cedar", "Damson", "Elm",
                                                     "Fir",   "Gorse", "Hazel", "Ivy"};
    constexpr std::array<std::string_view, 9> kTrades{"Bakers",  "Coopers", "Dyers",   "Fullers", "Glovers",
                                                      "Hatters", "Joiners", "Millers", "Potters"};
    const char* bank = side < 0 ? "West" : "East";
    for (int y = -kHalfHeight, i = 0; y <= kHalfHeight; y += kBlock, ++i) {
        const char* oneway = i % 2 == 0 ? "no" : i % 4 == 1 ? "yes" : "-1";
        town.way(street({side * kQuay, y}, {side * kHalfWidth, y}),
                 y == 0              ? fmt::format("highway=tertiary|name={} High Street|maxspeed=30", bank)
                 : y == -kHalfHeight ? fmt::format("highway=secondary|name={} Bridge Road|maxspeed=50", bank)
                                     : fmt::format("highway=residential|name={} {}|oneway={}", kTrees[i],
                                                   side < 0 ? "Street" : "Way", oneway));
    }
    for (int x = kQuay, i = 0; x < kHalfWidth; x += kBlock, ++i) {
        town.way(street({side * x, -kHalfHeight}, {side * x, kHalfHeight}),
                 x == kQuay ? fmt::format("highway=tertiary|name={} Quay", bank)
                            : fmt::format("highway=residential|name={} {}", kTrades[i], side < 0 ? "Lane" : "Row"));
    }
    town.way(street({side * kHalfWidth, -kHalfHeight}, {side * kHalfWidth, kHalfHeight + kBlock}),
             fmt::format("highway=primary|name={} Avenue|maxspeed=60", bank));
    for (const int x : {800, 1200, 1600}) town.tag({side * x, -kHalfHeight}, "highway=traffic_signals");
    town.tag({side * 1000, 400}, "barrier=bollard");
    town.way({{side * kQuay, 0}, {side * 250, 0}}, fmt::format("highway=tertiary|name={} Slipway", bank));
}

/// A roundabout at the top of the avenue, and the ramps to and from the motorway.
void draw_interchange(OsmXmlBuilder& town, int side) {
    const int x = side * kHalfWidth;
    const int y = kHalfHeight + kBlock + 40;
    town.way({{x, y - 40},
              {x + 28, y - 28},
              {x + 40, y},
              {x + 28, y + 28},
              {x, y + 40},
              {x - 28, y + 28},
              {x - 40, y},
              {x - 28, y - 28},
              {x, y - 40}},
             "highway=primary|junction=roundabout");
    town.way({{x + side * 40, y}, {x + side * 400, y + 60}}, "highway=unclassified|name=Farm Road|surface=gravel");
    const std::string ramp = "highway=motorway_link|oneway=";
    town.way({{x - side * 40, y}, {side * 1800, 1130}, {side * 1500, 1200}},
             ramp + (side < 0 ? "yes|destination=East Bank" : "-1"));
    town.way({{x, y + 40}, {side * 1850, 1190}, {side * 1500, 1240}},
             ramp + (side < 0 ? "-1" : "yes|destination=West Bank"));
}

void draw_crossings(OsmXmlBuilder& town) {
    constexpr std::string_view kMotorway = "highway=motorway|ref=M 1|name=North Viaduct|toll=yes|maxspeed=120";
    town.way(street({-1500, 1200}, {1500, 1200}), kMotorway);
    town.way(street({1500, 1240}, {-1500, 1240}), kMotorway);
    town.way({{-250, 0}, {0, 30}, {250, 0}}, "route=ferry|name=Town Ferry|motor_vehicle=yes|duration=00:06");
    town.way(street({-kQuay, -kHalfHeight}, {kQuay, -kHalfHeight}),
             "highway=secondary|name=Old Bridge|bridge=yes|maxspeed=50|maxweight=7.5");
    town.way({{-kQuay, 600}, {0, 620}, {kQuay, 600}}, "highway=cycleway|name=Heron Footbridge|bridge=yes|foot=yes");
    town.way(street({0, -1400}, {0, 1800}), "waterway=river|name=River Wend");

    const int drive =
        town.way({{-2200, -200}, {-kHalfWidth, -200}}, "highway=service|name=Depot Drive|access=destination");
    const int yard = town.way({{-2200, -200}, {-2200, -400}, {-kHalfWidth, -400}},
                              "highway=service|name=Depot Yard|access=destination");
    town.restrict_turn(yard, {-2200, -200}, drive, "no_right_turn");
}

void draw_places(OsmXmlBuilder& town) {
    town.tag({-620, 20}, "place=town|name=Wendford");
    town.tag({1210, 20}, "place=suburb|name=Eastside");
    town.tag({-1430, 420}, "amenity=hospital|name=Wendford Infirmary|addr:street=Gorse Street|addr:housenumber=12");
    town.tag({1630, -380}, "amenity=hospital|name=Eastside Clinic|addr:street=Cedar Way|addr:housenumber=7a");
    town.tag({-380, 90}, "amenity=cafe|name=Café Héron");
}

/// What is only there to be seen. None of it is a road.
void draw_background(OsmXmlBuilder& town) {
    std::vector<Place> banks = street({250, -1400}, {250, 1800});
    std::ranges::copy(street({-250, 1800}, {-250, -1400}), std::back_inserter(banks));
    banks.push_back(banks.front());
    town.way(banks, "natural=water|water=river");
    town.way({{-985, 215}, {-815, 215}, {-815, 385}, {-985, 385}, {-985, 215}}, "leisure=park");
    town.way({{1015, -585}, {1185, -585}, {1185, -415}, {1015, -415}, {1015, -585}}, "leisure=park");
    town.way({{500, 880}, {1100, 860}, {1650, 900}, {1450, 1120}, {900, 1140}, {450, 1080}, {500, 880}},
             "natural=wood");
    town.way(street({-2600, -1050}, {2600, -1050}), "railway=rail");
}

}  // namespace

std::string demo_town() {
    OsmXmlBuilder town;
    for (const int side : {-1, 1}) {
        draw_bank(town, side);
        draw_interchange(town, side);
    }
    draw_crossings(town);
    draw_places(town);
    draw_background(town);
    return town.xml();
}

}  // namespace chemin
