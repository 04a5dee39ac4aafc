#include "tests/helpers/random_town.hpp"

#include <fmt/format.h>

#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

using namespace std::string_literals;

constexpr double kBlock = 200;

Coordinate at(Vector metres) { return Plane{Coordinate::degrees(8, 48)}.unproject(metres); }

long id_of(std::size_t index) { return static_cast<long>(index) + 1; }

std::string varied_tags(Dice& dice) {
    if (dice.chance(0.02)) return "route=ferry | motorcar=yes | name=Ferry";
    return fmt::format("highway={} | name={}",
                       dice.pick({"residential", "residential", "tertiary", "primary", "trunk_link"}),
                       dice.pick({"Ash", "Elm", "Oak", ""})) +
           dice.pick({"", "", "", "", "", "", " | maxspeed=70", " | toll=yes", " | access=destination",
                      " | maxheight=3", " | surface=gravel", " | tunnel=yes"}) +
           (dice.chance(0.88)
                ? ""
                : dice.pick({" | maxheight:physical=1.2", " | hazmat=no", " | charge=0.2 EUR", " | maxweight:forward=1",
                             " | maxweight=1 | maxweight:conditional=none @ destination",
                             " | maxweight=3.5 | maxweight:conditional=none @ destination"}));
}

void add_street(RandomTown& town, std::size_t from, std::size_t to) {
    const Coordinate middle = interpolate(town.corners[from], town.corners[to], 0.5);
    const Coordinate bend = Plane{middle}.unproject({town.dice.between(-40, 40), town.dice.between(-40, 40)});
    if (town.dice.chance(0.5)) std::swap(from, to);
    town.streets.push_back({from, to, bend, town.dice.chance(0.15)});
}

/// Follows a drivable walk of two to four streets that meets no corner twice.
void add_restriction(RandomTown& town) {
    RandomTown::Restriction restriction{{town.dice.below(town.streets.size())}, {}, town.dice.chance(0.25)};
    std::vector<std::size_t> seen{town.streets[restriction.streets[0]].from, town.streets[restriction.streets[0]].to};
    for (std::size_t more = 1 + town.dice.below(3); more > 0; --more) {
        std::vector<std::pair<std::size_t, std::size_t>> onward;
        for (std::size_t i = 0; i < town.streets.size(); ++i) {
            const RandomTown::Street& street = town.streets[i];
            if (street.from == seen.back()) onward.emplace_back(i, street.to);
            if (street.to == seen.back() && !street.one_way) onward.emplace_back(i, street.from);
        }
        std::erase_if(onward, [&](const auto& step) { return std::ranges::count(seen, step.second) > 0; });
        if (onward.empty()) return;
        const auto [street, corner] = onward[town.dice.below(onward.size())];
        restriction.streets.push_back(street);
        restriction.corners.push_back(seen.back());
        seen.push_back(corner);
    }
    town.restrictions.push_back(restriction);
}

std::string restriction_xml(long id, const RandomTown::Restriction& restriction) {
    const std::vector<std::size_t>& streets = restriction.streets;
    std::vector<OsmMember> members{{"way", id_of(streets.front()), "from"}, {"way", id_of(streets.back()), "to"}};
    if (streets.size() == 2) members.push_back({"node", id_of(restriction.corners.front()), "via"});
    for (std::size_t i = 1; i + 1 < streets.size(); ++i) members.push_back({"way", id_of(streets[i]), "via"});
    return osm_relation(id, members, restriction.only ? "restriction=only_straight_on" : "restriction=no_left_turn");
}

}  // namespace

RandomTown::RandomTown(std::uint64_t seed, Kind kind, std::size_t side)
    : dice{seed}, extent{static_cast<double>(side - 1) * kBlock} {
    const bool varied = kind == Kind::varied;
    for (std::size_t i = 0; i < side * side; ++i) {
        const std::size_t row = i / side;
        corners.push_back(at(Vector{static_cast<double>(i % side), static_cast<double>(row)} * kBlock +
                             Vector{dice.between(-50, 50), dice.between(-50, 50)}));
        const bool is_special = varied && dice.chance(0.08);
        xml += osm_node(
            id_of(i), corners[i],
            !is_special ? ""
                        : dice.pick({"barrier=bollard", "highway=traffic_signals",
                                     "barrier=toll_booth | charge=0.4 EUR", "barrier=height_restrictor | maxheight=2.2",
                                     "barrier=height_restrictor | maxheight=1.3"}));
        for (const bool is_parallel : {false, true}) {
            if (i % side > 0 && dice.chance(is_parallel ? 0.04 : 0.9)) add_street(*this, i - 1, i);
            if (row > 0 && dice.chance(is_parallel ? 0.04 : 0.9)) add_street(*this, i - side, i);
        }
        if (varied && dice.chance(0.04)) add_street(*this, i, i);
    }
    for (std::size_t i = 0; i < streets.size(); ++i) {
        const long bend = id_of(corners.size() + i);
        if (kind == Kind::low_bridges && dice.chance(0.25)) streets[i].height = dice.chance(0.6) ? 3 : 4;
        xml += osm_node(bend, streets[i].bend) +
               osm_way(id_of(i), {id_of(streets[i].from), bend, id_of(streets[i].to)},
                       (streets[i].one_way ? "oneway=yes"s : "oneway=no"s) + " | " +
                           (varied ? varied_tags(dice) : fmt::format("maxheight={}", streets[i].height)));
    }
    for (std::size_t i = 0; i < corners.size() / 3; ++i) add_restriction(*this);
    for (std::size_t i = 0; i < restrictions.size(); ++i) xml += restriction_xml(id_of(i), restrictions[i]);
    xml = osm_file(xml);
}

Coordinate RandomTown::anywhere() {
    return dice.chance(0.2) ? corners[dice.below(corners.size())]
                            : at({dice.between(0, extent), dice.between(0, extent)});
}

std::vector<Coordinate> RandomTown::anywhere(std::size_t count) {
    std::vector<Coordinate> places(count);
    std::ranges::generate(places, [&] { return anywhere(); });
    return places;
}

std::string RandomTown::weight_options() {
    std::string options;
    for (const char* price : {"fuel_price", "consumption", "toll_price", "ferry_price", "hour_price"}) {
        if (dice.chance(0.3))
            options += fmt::format("&{}={}", price, dice.pick({"0", "0.01", "0.7", "3", "25", "4000"}));
    }
    if (dice.chance(0.4))
        options += "&exclude=" + dice.pick({"toll", "ferry", "unpaved,tunnel", "toll,ferry,motorway"});
    if (dice.chance(0.3)) options += "&height=" + dice.pick({"1", "1.25", "2", "2.5", "4"});
    if (dice.chance(0.2)) options += dice.pick({"&weight=0.9", "&weight=5", "&hazmat=true"});
    if (dice.chance(0.3)) {
        const Plane near{anywhere()};
        options += "&avoid=" +
                   spell({near.unproject({-150, -90}), near.unproject({170, -60}), near.unproject({20, 190})}, ',');
    }
    return options;
}

std::string RandomTown::factor_options() {
    std::string options = "&factors=";
    for (const char* name : {"primary", "residential", "trunk_link", "toll", "unpaved", "ferry"}) {
        if (dice.chance(0.4)) options += fmt::format("{}:{},", name, dice.pick({"0.1", "0.83", "1.37", "3", "100"}));
    }
    std::vector<std::string> areas;
    while (dice.chance(0.3)) {
        const Plane near{anywhere()};
        const auto corner = [&](Vector metres) { return spell({near.unproject(metres)}); };
        areas.push_back(
            fmt::format(R"({{"factor":{},"geometry":{{"type":"Polygon","coordinates":[[[{}],[{}],[{}]]]}}}})",
                        dice.pick({"0.4", "2.5", "30"}), corner({-350, -190}), corner({370, -160}), corner({20, 390})));
    }
    return options + fmt::format("&areas=[{}]", fmt::join(areas, ","));
}

std::string RandomTown::speeds(const Roads& roads, double share, double share_restored) {
    std::string rows;
    for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * roads.edges.size()}) {
        const Shape shape{roads, directed};
        for (std::size_t i = 0; i + 1 < shape.size(); ++i) {
            if (!dice.chance(share)) continue;
            const std::string speed = fmt::format("{:.1f}", dice.chance(0.15) ? 0 : dice.between(1, 200));
            rows += fmt::format("{},{},{}\n", static_cast<long>(shape.osm_node(i)),
                                static_cast<long>(shape.osm_node(i + 1)), dice.chance(share_restored) ? "" : speed);
        }
    }
    return rows;
}

}  // namespace chemin::test
