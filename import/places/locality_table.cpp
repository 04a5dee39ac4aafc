#include "import/places/locality_table.hpp"

#include "graph/name_words.hpp"
#include "import/countries/names.hpp"
#include "support/sorted.hpp"
#include "support/unicode.hpp"

namespace chemin {
namespace {

constexpr int kLevelOfTowns = 8;

}  // namespace

LocalityTable::LocalityTable(std::span<const MergedPlace> places, const Boundaries& boundaries, TextPool<TextId>& texts)
    : places_{places}, boundaries_{boundaries}, texts_{texts}, is_boundary_of_town_(boundaries.all().size()) {
    add_settlements();
    for (const Boundary& boundary : boundaries.all()) {
        region_of_boundary_.push_back(
            boundary.kind == Boundary::Kind::administrative
                ? add_region(read_district_tags(boundary.tags(), boundary.level), boundary.level >= kLevelOfTowns - 1)
                : RegionId{});
    }
}

void LocalityTable::add_settlements() {
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const MergedPlace& place = places_[i];
        if (!place.is_region()) continue;
        const RegionId region = add_region(place, place.reach_metres > 0 && place.kind != "island");
        bool has_boundary = false;
        for (const std::size_t index : boundaries_.around(place.location)) {
            const Boundary& boundary = boundaries_.all()[index];
            if (boundary.kind != Boundary::Kind::administrative ||
                !read_district_tags(boundary.tags(), boundary.level).shares_name_with(place))
                continue;
            has_boundary = true;
            if (place.is_town()) is_boundary_of_town_[index] = true;
        }
        if (has_boundary) continue;
        if (place.reach_metres > 1) regions_[region].centres.emplace_back(i);
        if (!place.is_town()) continue;
        towns_.add({place.location, i});
        region_of_town_[i] = region;
    }
    towns_.sort();
}

RegionId LocalityTable::region_named(std::string_view name, bool is_local) {
    const auto [entry, is_new] = region_of_key_.try_emplace(key_of_name(name), regions_.size());
    if (is_new) regions_.push_back({std::string{name}, {std::string{name}}});
    regions_[entry->second].is_local |= is_local;
    return entry->second;
}

RegionId LocalityTable::add_region(const PlaceTags& tags, bool is_local) {
    const RegionId region = region_named(tags.names.front(), is_local);
    regions_[region].all_names.insert(tags.names.begin(), tags.names.end());
    for (const auto& [language, text] : tags.translations)
        translations_.push_back({texts_.add(regions_[region].name), texts_.add(language), texts_.add(text)});
    return region;
}

RegionId LocalityTable::country_of(const std::string& code) {
    const auto [entry, is_new] = region_of_country_.try_emplace(code);
    const CountryNames* names = is_new ? CountryNames::of(code) : nullptr;
    if (names == nullptr) return entry->second;
    languages_.insert(names->languages.begin(), names->languages.end());
    PlaceTags tags{{std::string{names->own}}, "country"};
    tags.names.insert(tags.names.end(), names->others.begin(), names->others.end());
    for (const auto& [language, name] : names->translations) {
        tags.names.emplace_back(name);
        tags.translations.emplace_back(language, name);
    }
    return entry->second = add_region(tags, false);
}

RegionId LocalityTable::town_at(Coordinate location, std::span<const std::size_t> around) const {
    constexpr double kWidestReachMetres = 15'000;
    const auto first_that = [&](auto holds) {
        const auto found = std::ranges::find_if(around, holds);
        return found == around.end() ? RegionId{} : region_of_boundary_[*found];
    };
    if (const RegionId town = first_that([&](std::size_t i) { return is_boundary_of_town_[i]; }); town.valid())
        return town;
    const auto reaches = [&](std::size_t town, double away) { return away <= places_[town].reach_metres; };
    if (const auto town = towns_.nearest(location, kWidestReachMetres, reaches)) return region_of_town_.at(*town);
    return first_that([&](std::size_t i) { return boundaries_.all()[i].level == kLevelOfTowns; });
}

LocalityId LocalityTable::of_place(const MergedPlace& place, const PostalTags& postal) {
    const Scale scale = place.kind == "country"                                ? Scale::country
                        : is_one_of(place.kind, {"state", "island", "county"}) ? Scale::state
                        : place.is_town() || place.kind == "municipality"      ? Scale::town
                                                                               : Scale::spot;
    return find(place.location, scale == Scale::spot ? postal : PostalTags{}, scale);
}

LocalityId LocalityTable::of_house(Coordinate location, const PostalTags& postal) {
    return find(location, postal, Scale::spot);
}

LocalityId LocalityTable::find(Coordinate location, const PostalTags& postal, Scale scale) {
    constexpr std::array kDeepestLevels{0, 3, kLevelOfTowns, 99};
    const std::vector<std::size_t> around = boundaries_.around(location);
    std::vector<RegionId> regions;
    std::string postcode{postal.postcode};
    for (const std::size_t index : around) {
        const Boundary& boundary = boundaries_.all()[index];
        if (boundary.level <= kDeepestLevels[static_cast<std::size_t>(scale)])
            regions.push_back(region_of_boundary_[index]);
        if (postcode.empty() && scale == Scale::spot && boundary.kind == Boundary::Kind::postal_code)
            postcode = as_valid_utf8(boundary.tags()["postal_code"]);
    }
    RegionId town = scale == Scale::spot ? town_at(location, around) : RegionId{};
    // A post town need not be the one that the house lies in, and both will do.
    regions.push_back(town);
    if (!postal.city.empty()) regions.push_back(town = region_named(postal.city, true));
    if (!postal.suburb.empty()) regions.push_back(region_named(postal.suburb, true));

    std::string code = lower_case(postal.country);
    if (!country_of(code).valid())
        code = boundaries_.country_at(location).value_or(countries_.country_at(location).code);
    const RegionId country = country_of(code);
    if (scale != Scale::country) regions.push_back(country);
    std::erase(regions, RegionId{});
    sort_unique(regions);

    const auto name_of = [&](RegionId region) { return texts_.add(region.valid() ? regions_[region].name : ""); };
    const auto [entry, is_new] = ids_.try_emplace(
        {{name_of(town), texts_.add(postcode), name_of(country), texts_.add(code)}, std::move(regions)},
        entries_.size());
    if (is_new) entries_.push_back(&entry->first);
    return entry->second;
}

void LocalityTable::store(Gazetteer& gazetteer, std::vector<Gazetteer::Translation>& translations) const {
    std::vector<Gazetteer::Locality> localities;
    localities.reserve(entries_.size());
    for (const Entry* entry : entries_)
        localities.push_back({entry->texts[0], entry->texts[1], entry->texts[2], entry->texts[3]});
    gazetteer.localities = std::move(localities);
    gazetteer.regions_of =
        packed_lists<RegionId, LocalityId>(entries_.size(), [&](LocalityId id) { return entries_[id.value]->regions; });
    gazetteer.centres =
        packed_lists<PlaceId, RegionId>(regions_.size(), [&](RegionId id) { return regions_[id].centres; });
    std::vector<std::uint8_t> is_local;
    is_local.reserve(regions_.size());
    for (const Region& region : regions_) is_local.push_back(region.is_local ? 1 : 0);
    gazetteer.is_local = std::move(is_local);
    translations.insert(translations.end(), translations_.begin(), translations_.end());
}

}  // namespace chemin
