#include "import/places/place_tags.hpp"

#include <array>

#include "graph/name_words.hpp"
#include "support/unicode.hpp"

namespace chemin {
namespace {

struct RankedKind {
    std::string_view kind;
    std::uint32_t importance;
    std::uint32_t reach_metres = 0;
};

constexpr std::uint32_t kUsualImportance = 70;

// The importance only orders names that fit a query equally well.
constexpr auto kSettlementRanks = std::to_array<RankedKind>({{"country", 220},
                                                             {"city", 210, 15'000},
                                                             {"town", 180, 6'000},
                                                             {"state", 170},
                                                             {"island", 160, 15'000},
                                                             {"borough", 155, 5'000},
                                                             {"village", 150, 3'000},
                                                             {"suburb", 150, 3'000},
                                                             {"quarter", 130, 1'500},
                                                             {"hamlet", 120, 1'000},
                                                             {"neighbourhood", 120, 1'000},
                                                             {"square", 100}});
constexpr auto kLandmarkRanks = std::to_array<RankedKind>({{"aerodrome", 150},
                                                           {"station", 125},
                                                           {"hospital", 115},
                                                           {"university", 115},
                                                           {"ferry_terminal", 110},
                                                           {"bus_station", 105},
                                                           {"stadium", 105},
                                                           {"mall", 100},
                                                           {"attraction", 100},
                                                           {"museum", 95},
                                                           {"beach", 90},
                                                           {"park", 85},
                                                           {"parking", 50},
                                                           {"building", 50},
                                                           {"bus_stop", 40},
                                                           {"tram_stop", 40},
                                                           {"platform", 30},
                                                           {"information", 20}});
constexpr auto kStreetRanks = std::to_array<RankedKind>({{"motorway", 95},
                                                         {"trunk", 95},
                                                         {"primary", 95},
                                                         {"pedestrian", 95},
                                                         {"secondary", 90},
                                                         {"tertiary", 85},
                                                         {"residential", 80},
                                                         {"unclassified", 80},
                                                         {"living_street", 80}});

/// The first of these keys that an object has gives its kind.
constexpr auto kKindKeys =
    std::to_array<std::string_view>({"amenity", "shop", "tourism", "leisure", "historic", "healthcare", "office",
                                     "craft", "aeroway", "natural", "man_made", "landuse", "building"});

RankedKind ranked_among(std::span<const RankedKind> ranks, std::string_view kind) {
    const auto found = std::ranges::find(ranks, kind, &RankedKind::kind);
    return found == ranks.end() ? RankedKind{kind, kUsualImportance} : *found;
}

std::optional<RankedKind> kind_of_place(const Tags& tags, OsmType type) {
    const std::string_view highway = tags["highway"];
    const bool is_stop = is_one_of(highway, {"bus_stop", "platform", "services", "rest_area"});
    if (type != OsmType::node && !highway.empty() && !is_stop) {
        if (is_one_of(highway, {"proposed", "abandoned", "razed", "no"})) return std::nullopt;
        return RankedKind{Gazetteer::kStreet, ranked_among(kStreetRanks, highway).importance};
    }
    if (tags.has("place")) return ranked_among(kSettlementRanks, tags["place"]);
    if (is_one_of(tags["railway"], {"station", "halt", "tram_stop"}))
        return ranked_among(kLandmarkRanks, tags["railway"]);
    if (is_stop) return ranked_among(kLandmarkRanks, highway);
    for (const std::string_view key : kKindKeys) {
        const std::string_view value = trim(cut(tags[key], ';').first);
        if (is_one_of(value, {"", "no", "coastline", "runway", "taxiway", "pipeline"})) continue;
        // `building=street` must not pass for a street.
        return ranked_among(kLandmarkRanks,
                            key == "building" || is_one_of(value, {"yes", Gazetteer::kStreet}) ? key : value);
    }
    if (!is_one_of(tags["public_transport"], {"station", "platform"})) return std::nullopt;
    return ranked_among(kLandmarkRanks, tags["public_transport"]);
}

/// `name:pt` and `name:zh-Hans` are names, and `name:etymology` is none.
bool is_other_name(std::string_view key) {
    const auto [stem, suffix] = cut(key, ':');
    return is_one_of(stem, {"name", "alt_name", "int_name", "loc_name", "official_name", "short_name"}) &&
           suffix.substr(0, suffix.find_first_of("-_")).size() <= 3;
}

std::vector<std::string> names_in(const Tags& tags) {
    std::vector<std::string> names;
    const auto add = [&](std::string_view name) {
        if (!name.empty() && std::ranges::find(names, name) == names.end()) names.push_back(as_valid_utf8(name));
    };
    add(tags["name"]);
    for (const auto& [key, value] : tags.pairs()) {
        if (key == "name" || !is_other_name(key)) continue;
        for (const std::string_view name : split(value, ';')) add(trim(name));
    }
    if (!tags.has("highway") || !is_one_of(cut(tags["highway"], '_').first,
                                           {"motorway", "trunk", "primary", "secondary", "tertiary", "unclassified"}))
        return names;
    for (const std::string_view number : split(tags["ref"], ';')) add(trim(number));
    return names;
}

std::vector<std::pair<std::string, std::string>> translations_in(const Tags& tags) {
    std::vector<std::pair<std::string, std::string>> translations;
    for (const auto& [key, value] : tags.pairs()) {
        if (key.starts_with("name:") && is_other_name(key) && !value.empty() && value != tags["name"])
            translations.emplace_back(as_valid_utf8(lower_case(cut(key, ':').second)), as_valid_utf8(value));
    }
    return translations;
}

/// Each tenfold of inhabitants adds five, and so does each mark of fame.
std::uint32_t fame_of(const Tags& tags) {
    const double inhabitants = std::clamp(parse_number<double>(tags["population"]).value_or(1), 1.0, 1e7);
    return static_cast<std::uint32_t>(5 * std::log10(inhabitants)) + (tags["capital"] == "yes" ? 5 : 0) +
           (tags.has("wikidata") || tags.has("wikipedia") ? 5 : 0);
}

}  // namespace

std::optional<PlaceTags> read_place_tags(const Tags& tags, OsmType type) {
    if (type == OsmType::relation && !is_one_of(tags["type"], {"multipolygon", "boundary"})) return std::nullopt;
    std::vector<std::string> names = names_in(tags);
    const std::optional<RankedKind> kind = names.empty() ? std::nullopt : kind_of_place(tags, type);
    if (!kind) return std::nullopt;
    return PlaceTags{std::move(names), as_valid_utf8(kind->kind), kind->importance + fame_of(tags), kind->reach_metres,
                     translations_in(tags)};
}

PlaceTags read_district_tags(const Tags& tags, int level) {
    // Its boundary says what lies in it, so it needs no reach.
    const RankedKind kind = level <= 2   ? RankedKind{"country", 220}
                            : level <= 4 ? RankedKind{"state", 150}
                            : level <= 6 ? RankedKind{"county", 125}
                            : level <= 8 ? RankedKind{"municipality", 125, 1}
                                         : RankedKind{"district", 110, 1};
    return {names_in(tags), std::string{kind.kind}, kind.importance, kind.reach_metres, translations_in(tags)};
}

bool PlaceTags::shares_name_with(const PlaceTags& other) const {
    const auto has = [](const PlaceTags& place, const std::string& key) {
        return std::ranges::any_of(place.names, [&](const std::string& name) { return key_of_name(name) == key; });
    };
    return has(other, key_of_name(names.front())) || has(*this, key_of_name(other.names.front()));
}

PostalTags PostalTags::of(const Tags& tags) {
    const auto first_of = [&](std::initializer_list<std::string_view> keys) {
        const auto* key = std::ranges::find_if(keys, [&](std::string_view one) { return tags.has(one); });
        return key == keys.end() ? std::string_view{} : trim(cut(tags[*key], ';').first);
    };
    return {first_of({"addr:postcode"}), first_of({"addr:city", "addr:town"}),
            first_of({"addr:suburb", "addr:village", "addr:hamlet"}), first_of({"addr:country"})};
}

std::string PostalTags::pack() const {
    std::string packed;
    for (const std::string_view part : {postcode, city, suburb, country})
        packed.append(as_valid_utf8(part)).push_back('\0');
    return packed.size() > 4 ? packed : "";
}

PostalTags PostalTags::unpack(std::string_view packed) {
    PostalTags tags;
    for (std::string_view* part : {&tags.postcode, &tags.city, &tags.suburb, &tags.country})
        std::tie(*part, packed) = cut(packed, '\0');
    return tags;
}

}  // namespace chemin
