#include "import/places/merging.hpp"

#include <map>

#include "graph/name_words.hpp"
#include "import/places/spot_index.hpp"
#include "support/disjoint_sets.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

/// Wide enough for a square or a roundabout of another name in the middle of a street.
constexpr double kWidestGapMetres = 200;
constexpr double kFarthestHouseMetres = 2000;

using SpotsByName = std::unordered_map<std::string, SpotIndex>;

std::string merging_key(std::string_view kind, std::string_view name) {
    return key_of_name(name) + '\n' + std::string{kind};
}

/// `names_of(object)` gives the names under which an object is listed.
SpotsByName index_by_name(std::span<const NamedObject> objects, auto names_of) {
    SpotsByName indexes;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        for (const std::string& name : names_of(objects[i])) {
            SpotIndex& index = indexes[merging_key(objects[i].kind, name)];
            for (const Coordinate sample : objects[i].samples) index.add({sample, i});
        }
    }
    for (auto& [key, index] : indexes) index.sort();
    return indexes;
}

/// For each address, the object that is its street.
std::vector<std::size_t> find_streets(std::vector<NamedObject>& objects, std::span<const Address> addresses,
                                      const TextPool<TextId>& texts) {
    constexpr std::uint32_t kImportanceOfUnmapped = 60;
    if (addresses.empty()) return {};
    const SpotsByName streets = index_by_name(objects, [](const NamedObject& object) {
        return std::span{object.names}.first(object.is_street() ? object.names.size() : 0);
    });
    std::vector<std::size_t> found;
    found.reserve(addresses.size());
    for (const Address& address : addresses) {
        const std::string_view name = texts.texts()[address.street];
        const auto named = streets.find(merging_key(Gazetteer::kStreet, name));
        std::optional<std::size_t> street;
        if (named != streets.end())
            street = named->second.nearest(address.location, kFarthestHouseMetres, [](auto...) { return true; });
        found.push_back(street.value_or(objects.size()));
        if (street) continue;
        objects.push_back({{{std::string{name}}, std::string{Gazetteer::kStreet}, kImportanceOfUnmapped},
                           address.location,
                           {address.location}});
    }
    return found;
}

/// The objects of each place, in the order of their first.
std::vector<std::vector<std::size_t>> group_objects(std::span<const NamedObject> objects) {
    DisjointSets sets{objects.size()};
    const auto shown_name = [](const NamedObject& object) { return std::span{object.names}.first(1); };
    for (const auto& [key, index] : index_by_name(objects, shown_name)) {
        for (const SpotIndex::Spot& spot : index.spots()) {
            const double gap = std::max<double>(kWidestGapMetres, objects[spot.number].reach_metres);
            index.for_each_within(spot.location, gap,
                                  [&](std::size_t other, double /*away*/) { sets.union_set(spot.number, other); });
        }
    }
    std::vector<std::vector<std::size_t>> groups;
    std::unordered_map<std::size_t, std::size_t> group_of_root;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const auto [entry, is_new] = group_of_root.try_emplace(sets.find_set(i), groups.size());
        (is_new ? groups.emplace_back() : groups[entry->second]).push_back(i);
    }
    return groups;
}

/// A street stands at the object that is nearest to its middle, under the spelling that most of its length has.
void settle_street(std::span<const NamedObject> objects, std::span<const std::size_t> group, MergedPlace& street) {
    const Plane plane{street.location};
    std::map<std::string_view, double> metres_by_name;
    double metres = 0;
    Vector moment;
    for (const std::size_t i : group) {
        const std::vector<Coordinate>& samples = objects[i].samples;
        double own = 1;
        for (std::size_t j = 1; j < samples.size(); ++j) own += plane.distance(samples[j - 1], samples[j]);
        metres += own;
        metres_by_name[objects[i].names.front()] += own;
        moment = moment + plane.project(objects[i].location) * own;
    }
    const Coordinate middle = plane.unproject(moment * (1 / metres));
    street.location =
        objects[std::ranges::min(group, {}, [&](std::size_t i) { return plane.distance(middle, objects[i].location); })]
            .location;
    street.names.front() =
        std::ranges::max_element(metres_by_name, {}, [](const auto& entry) { return entry.second; })->first;
    street.importance += static_cast<std::uint32_t>(std::min(metres / 100, 20.0));
}

MergedPlace merge_group(std::span<const NamedObject> objects, std::span<const std::size_t> group) {
    // A mapper puts a node where people go: at a town's centre, or at an entrance.
    const NamedObject& leader = objects[std::ranges::max(group, {}, [&](std::size_t i) {
        return std::pair{objects[i].object.type == OsmType::node, objects[i].importance};
    })];
    MergedPlace place{{{leader.names.front()}, leader.kind, 0, leader.reach_metres}, leader.location, leader.address};
    for (const std::size_t i : group) {
        place.importance = std::max(place.importance, objects[i].importance);
        place.names.insert(place.names.end(), objects[i].names.begin(), objects[i].names.end());
        if (!place.address.is_whole() && objects[i].address.is_whole()) place.address = objects[i].address;
        if (place.is_street() && objects[i].object.type == OsmType::way) place.ways.push_back(objects[i].object.id);
        std::ranges::copy(objects[i].translations, std::back_inserter(place.translations));
    }
    sort_unique(place.translations);
    place.translations.shrink_to_fit();
    std::sort(place.names.begin() + 1, place.names.end());
    place.names.erase(std::unique(place.names.begin() + 1, place.names.end()), place.names.end());
    place.names.shrink_to_fit();
    if (place.is_street()) settle_street(objects, group, place);
    return place;
}

}  // namespace

std::vector<MergedPlace> merge_places(PlaceSurvey& survey) {
    std::vector<NamedObject> objects = std::move(survey.objects);
    const std::vector<Address> addresses = std::move(survey.addresses);
    const std::vector<std::size_t> streets = find_streets(objects, addresses, survey.texts);
    std::vector<MergedPlace> places;
    std::vector<std::size_t> place_of(objects.size());
    for (const std::vector<std::size_t>& group : group_objects(objects)) {
        for (const std::size_t i : group) place_of[i] = places.size();
        places.push_back(merge_group(objects, group));
    }
    for (std::size_t i = 0; i < addresses.size(); ++i) places[place_of[streets[i]]].houses.push_back(addresses[i]);
    return places;
}

}  // namespace chemin
