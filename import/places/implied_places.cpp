#include "import/places/implied_places.hpp"

#include <map>
#include <set>

#include "graph/name_words.hpp"
#include "import/places/spot_index.hpp"

namespace chemin {
namespace {

void add_point(PlaceSurvey& survey, PlaceTags tags, Coordinate location, TextId postal = {}) {
    survey.objects.push_back({std::move(tags), location, {location}, {OsmType::relation, {}}, {.postal = postal}});
}

/// The one that is nearest to their medians, which a few stray ones do not move.
const Address& most_central(std::vector<const Address*>& addresses) {
    const auto median = [&](auto axis) {
        const auto middle = addresses.begin() + std::ssize(addresses) / 2;
        std::ranges::nth_element(addresses, middle, {}, [&](const Address* one) { return one->location.*axis; });
        return (*middle)->location.*axis;
    };
    const Coordinate centre{median(&Coordinate::x), median(&Coordinate::y)};
    const Plane plane{centre};
    return *std::ranges::min(addresses, {}, [&](const Address* one) {
        return std::pair{plane.distance(centre, one->location), one};
    });
}

}  // namespace

void add_districts(const Boundaries& boundaries, PlaceSurvey& survey) {
    std::vector<std::optional<PlaceTags>> districts;
    for (const Boundary& boundary : boundaries.all()) {
        const bool is_named = boundary.kind == Boundary::Kind::administrative;
        districts.push_back(is_named ? std::optional{read_district_tags(boundary.tags(), boundary.level)}
                                     : std::nullopt);
    }
    for (const NamedObject& object : survey.objects) {
        if (!object.is_region()) continue;
        for (const std::size_t i : boundaries.around(object.location)) {
            if (districts[i] && districts[i]->shares_name_with(object)) districts[i].reset();
        }
    }
    for (std::size_t i = 0; i < districts.size(); ++i) {
        if (!districts[i]) continue;
        const auto corners = [](const auto& rings) { return rings.front().size(); };
        const auto& outline = std::ranges::max_element(boundaries.all()[i].polygons, {}, corners)->front();
        Box box;
        for (const Coordinate corner : outline) box.extend(corner);
        const std::vector<std::size_t> at_centre = boundaries.around(box.centre());
        const bool is_inside = std::ranges::find(at_centre, i) != at_centre.end();
        add_point(survey, std::move(*districts[i]), is_inside ? box.centre() : outline.front());
    }
}

void add_postal_places(PlaceSurvey& survey) {
    constexpr std::uint32_t kTownReach = 3000;
    std::set<std::string> known;
    SpotIndex towns;
    for (std::size_t i = 0; i < survey.objects.size(); ++i) {
        const NamedObject& object = survey.objects[i];
        if (object.is_town()) towns.add({object.location, i});
        if (object.is_region()) std::ranges::transform(object.names, std::inserter(known, known.end()), key_of_name);
    }
    towns.sort();
    std::map<TextId, std::vector<const Address*>> by_postal_tags;
    for (const Address& address : survey.addresses) by_postal_tags[address.postal].push_back(&address);
    std::map<std::string, std::vector<const Address*>> by_postcode;
    std::map<std::string, std::vector<const Address*>> by_town;
    for (const auto& [id, addresses] : by_postal_tags) {
        const PostalTags postal = survey.postal_tags(*addresses.front());
        if (!postal.postcode.empty())
            std::ranges::copy(addresses, std::back_inserter(by_postcode[key_of_house_number(postal.postcode)]));
        if (const std::string key = key_of_name(postal.city); !key.empty() && !known.contains(key))
            std::ranges::copy(addresses, std::back_inserter(by_town[key]));
    }
    for (auto& [key, addresses] : by_postcode) {
        const Address& central = most_central(addresses);
        add_point(survey, {{std::string{survey.postal_tags(central).postcode}}, std::string{Gazetteer::kPostcode}, 75},
                  central.location, central.postal);
    }
    for (auto& [key, addresses] : by_town) {
        const Address& central = most_central(addresses);
        // Within a mapped town, it may be a slip of the pen, and claims no other streets.
        const bool is_in_town =
            towns
                .nearest(central.location, 5.0 * kTownReach,
                         [&](std::size_t town, double away) { return away <= survey.objects[town].reach_metres; })
                .has_value();
        add_point(survey,
                  {{std::string{survey.postal_tags(central).city}},
                   "town",
                   is_in_town ? 110U : 150U,
                   is_in_town ? 1 : kTownReach},
                  central.location);
    }
}

void add_stops(const transit::Timetable& timetable, PlaceSurvey& survey) {
    std::map<transit::StopId, std::uint32_t> importances;
    for (const transit::PatternId pattern : timetable.calls.ids()) {
        // Buses, coaches and trolleybuses, also among GTFS's extended types.
        const std::uint32_t type = timetable.lines[timetable.line_of[pattern]].type;
        const bool is_bus = type == 3 || type == 11 || type / 100 == 2 || type / 100 == 7 || type / 100 == 8;
        for (const transit::Call& call : timetable.calls[pattern]) {
            const transit::StopId station = timetable.stops[call.stop].station;
            std::uint32_t& importance = importances[station.valid() ? station : call.stop];
            importance = std::max(importance, is_bus ? 45U : 128U);
        }
    }
    for (const auto& [id, importance] : importances) {
        const transit::Stop& stop = timetable.stops[id];
        if (const std::string_view name = timetable.text(stop.name); !name.empty())
            add_point(survey, {{std::string{name}}, "stop", importance}, stop.location);
    }
}

}  // namespace chemin
