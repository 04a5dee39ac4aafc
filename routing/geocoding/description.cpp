#include "routing/geocoding/description.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace chemin {
namespace {

/// The first index whose item is not `is_before`.
std::size_t first_not(const auto& items, auto is_before) {
    std::size_t low = 0;
    for (std::size_t high = items.size(); low < high;)
        is_before(items[(low + high) / 2]) ? low = (low + high) / 2 + 1 : high = (low + high) / 2;
    return low;
}

std::string translated(const Gazetteer& gazetteer, TextId name, std::string_view language) {
    if (language.empty()) return std::string{gazetteer.text(name)};
    std::string wanted = lower_case(trim(language));
    std::ranges::replace(wanted, '_', '-');
    const auto& all = gazetteer.translations;
    TextId best = name;
    for (std::size_t i = first_not(all, [&](auto one) { return one.name < name; });
         i < all.size() && all[i].name == name; ++i) {
        const std::string_view own = gazetteer.text(all[i].language);
        if (own == wanted) return std::string{gazetteer.text(all[i].text)};
        if (own == cut(wanted, '-').first) best = all[i].text;
    }
    return std::string{gazetteer.text(best)};
}

std::string joined_parts(std::initializer_list<std::string_view> parts, std::string_view separator) {
    std::string text;
    for (const std::string_view part : parts) text.append(text.empty() || part.empty() ? "" : separator).append(part);
    return text;
}

/// As on an envelope of that country.
std::string label_of(const api::NamedPlace& place, std::string_view country) {
    const bool is_english_style = is_one_of(country, {"au", "ca", "gb", "gg", "gi", "hk", "ie", "im", "in", "je", "ke",
                                                      "mt", "ng", "nz", "ph", "pk", "sg", "us", "za"});
    const bool has_number_first = is_english_style || is_one_of(country, {"fr", "lu", "ma", "mc", "th", "tn", "vn"});
    const std::string line = has_number_first ? joined_parts({place.housenumber, place.street}, " ")
                                              : joined_parts({place.street, place.housenumber}, " ");
    const bool is_line = is_one_of(place.kind, {Gazetteer::kAddress, Gazetteer::kStreet, Gazetteer::kPostcode});
    const std::string_view name = is_line ? std::string_view{} : place.name;
    const std::string town = is_english_style ? joined_parts({place.town, place.postcode}, " ")
                                              : joined_parts({place.postcode, place.town}, " ");
    return joined_parts({name, line, town, place.kind == "country" ? "" : place.country}, ", ");
}

}  // namespace

std::string_view kind_of(const Gazetteer& gazetteer, const PlaceHit& hit) {
    if (hit.other_street.valid()) return "crossing";
    return hit.house ? Gazetteer::kAddress : gazetteer.text(gazetteer.places[hit.place].kind);
}

api::NamedPlace describe(const Gazetteer& gazetteer, const PlaceHit& hit, std::string_view language) {
    const auto name_of_place = [&](PlaceId id) { return translated(gazetteer, gazetteer.places[id].name, language); };
    api::NamedPlace place{name_of_place(hit.place), std::string{kind_of(gazetteer, hit)}, {}, hit.location.place()};
    place.confidence = std::floor(hit.confidence * 100) / 100;
    if (hit.house || place.kind == Gazetteer::kStreet) place.street = place.name;
    if (hit.house) {
        place.housenumber = gazetteer.text(gazetteer.houses[hit.place][*hit.house].number);
        place.name += ' ' + place.housenumber;
    }
    if (hit.other_street.valid()) place.name += " & " + name_of_place(hit.other_street);
    const std::size_t door = first_not(gazetteer.doors, [&](Gazetteer::Door one) { return one.place < hit.place; });
    if (door < gazetteer.doors.size() && gazetteer.doors[door].place == hit.place) {
        place.street = translated(gazetteer, gazetteer.doors[door].street, language);
        place.housenumber = gazetteer.text(gazetteer.doors[door].number);
    }
    add_locality(place, gazetteer, hit.locality, language);
    return place;
}

void add_locality(api::NamedPlace& place, const Gazetteer& gazetteer, LocalityId id, std::string_view language) {
    const Gazetteer::Locality locality = gazetteer.localities[id];
    place.town = translated(gazetteer, locality.town, language);
    place.postcode = gazetteer.text(locality.postcode);
    place.country = translated(gazetteer, locality.country, language);
    place.label = label_of(place, gazetteer.text(locality.country_code));
}

bool is_within(std::span<const double> bbox, Coordinate place) {
    if (bbox.empty()) return true;
    const bool is_past_west = place.lon() >= bbox[0];
    const bool is_short_of_east = place.lon() <= bbox[2];
    return place.lat() >= bbox[1] && place.lat() <= bbox[3] &&
           (bbox[0] <= bbox[2] ? is_past_west && is_short_of_east : is_past_west || is_short_of_east);
}

}  // namespace chemin
