#include "routing/geocoding/address_rater.hpp"

#include "support/text.hpp"

namespace chemin {
namespace {

using House = Gazetteer::House;

constexpr double kPointsForRegion = -4;
constexpr double kPointsForStrayParticle = -3;
constexpr double kPointsForStrayNumber = -15;
constexpr double kPointsForOtherPostcode = -12;
constexpr double kPointsForUnknownWord = -20;
/// Worse than a name that has the word with a wrong letter.
constexpr double kPointsForUnknownWordOfName = -50;

/// For a name that is no street's. `Żabbar` will do for `Ħaż-Żabbar`.
double confidence_in_part(const NameFit& name) {
    if (!name.is_distinctive) return 0.3;
    return name.missing_share == 0 ? 1 : 0.9 - 0.6 * name.missing_share;
}

std::string letters_and_digits(std::string_view text) {
    std::string kept = lower_case(text);
    std::erase_if(kept, [](char character) { return character == ' ' || character == '-'; });
    return kept;
}

}  // namespace

AddressRater::AddressRater(const Gazetteer& gazetteer, const TypedText& typed, const Readings& readings,
                           bool is_lenient)
    : gazetteer_{gazetteer}, typed_{typed}, readings_{readings}, is_lenient_{is_lenient} {
    if (typed.words.size() > 1)
        region_names_ = readings.find_names(gazetteer.region_names.postings, typed.all(), false);
    const WordMask loose = typed.particles | typed.codes | typed.fillers | typed.flats_in(typed.all());
    words_for_name_ = typed.all() & ~loose;
    // A short word may start a postcode, as in `VLT 1117`.
    for (std::size_t word = 0; word < typed.words.size(); ++word) {
        const bool is_before_postcode = (typed.postcodes & ~typed.after_commas & TypedText::bit(word + 1)) != 0;
        if (is_before_postcode && typed.words[word].text.size() <= 3) words_for_name_ &= ~TypedText::bit(word);
    }
    // A word may come twice, as in `Newport Road, Newport`.
    for (WordMask rest = typed.all(), before = 0; rest != before;) {
        before = rest;
        for (const TypedRegion& region : regions_in(before)) rest &= ~region.fit.words;
        words_for_name_ &= rest;
    }
}

void AddressRater::rate(PlaceId id, const Gazetteer::Place& place, const NameFit& name,
                        const std::function<void(const PlaceHit&)>& take) {
    Draft draft{{id, place.location, place.locality, {}, {}, name.points, name.confidence, place.importance},
                typed_.all() & ~name.words};
    // `Dock Street` is another street than `Upper Dock Street`.
    const bool is_street = gazetteer_.text(place.kind) == Gazetteer::kStreet;
    draft.confidence *= is_street && name.missing_share > 0 ? 0.45 : confidence_in_part(name);
    if (draft.rest == 0) return take(draft);
    std::optional<PlaceHit> best = finish(draft, place, name);
    if (is_street) rate_houses(draft, place, name, take);

    // A long street passes several towns and postcodes. Its houses tell which, and where.
    const bool names_locality = (draft.rest & ~(typed_.particles | (typed_.codes & ~typed_.postcodes))) != 0;
    std::vector<LocalityId> tried;
    for (const House house : names_locality ? gazetteer_.houses[id] : gazetteer_.houses.items.slice(0, 0)) {
        if (house.locality == place.locality || std::ranges::find(tried, house.locality) != tried.end()) continue;
        tried.push_back(draft.locality = house.locality);
        draft.location = house.location;
        const std::optional<PlaceHit> there = finish(draft, place, name);
        if (there && (!best || there->points > best->points)) best = there;
    }
    if (best) take(*best);
}

void AddressRater::rate_houses(const Draft& street, const Gazetteer::Place& place, const NameFit& name,
                               const std::function<void(const PlaceHit&)>& take) {
    const auto houses = gazetteer_.houses[street.place];
    const WordMask codes = typed_.codes & street.rest;
    for (std::size_t first = 0; first < typed_.words.size() && houses.size() > 0; ++first) {
        if (typed_.words[first].gap == NameWord::Gap::joined && (codes << 1 & TypedText::bit(first)) != 0 &&
            (typed_.postcodes & TypedText::bit(first)) != 0)
            continue;
        std::string key;
        for (std::size_t last = first + 1; (codes & TypedText::bit(last - 1)) != 0; ++last) {
            append_to_key(key, typed_.words[last - 1].text);
            const std::uint32_t ordinal = ordinal_in(key);
            const WordMask words = TypedText::span(first, last);
            std::size_t i = 0;
            for (std::size_t high = houses.size(); i < high;)
                houses[(i + high) / 2].ordinal < ordinal ? i = (i + high) / 2 + 1 : high = (i + high) / 2;
            for (; i < houses.size() && houses[i].ordinal == ordinal; ++i) {
                const House house = houses[i];
                const std::string own = key_of_house_number(gazetteer_.text(house.number));
                const bool is_in_range = last == first + 1 && own.find('-') != std::string::npos;
                if (own != key && !is_in_range) continue;
                Draft draft = street;
                draft.house = i;
                draft.location = house.location;
                draft.locality = house.locality;
                const bool is_beside_name = ((words << 1 | words >> 1) & name.words) != 0;
                draft.explain(words, (is_beside_name ? kMostPoints : 1) - (own == key ? 0 : 0.5),
                              house.origin == House::Origin::interpolated ? 0.85 : 1);
                if (const std::optional<PlaceHit> hit = finish(draft, place, name)) take(*hit);
            }
            if ((typed_.after_commas & TypedText::bit(last)) != 0) break;
        }
    }
}

std::optional<PlaceHit> AddressRater::finish(Draft draft, const Gazetteer::Place& place, const NameFit& name) {
    const WordMask before = draft.rest;
    const bool has_own_postcode = explain_postcode(draft);
    while (explain_a_region(draft, place)) continue;
    const WordMask of_locality = before & ~draft.rest;
    // A town has no flats.
    if (const WordMask flats = typed_.flats_in(draft.rest); flats != 0)
        draft.explain(flats, place.reach_metres > 0 ? kPointsForUnknownWordOfName : -1,
                      place.reach_metres > 0 ? 0.4 : 1);

    // `VLT 1117`, `D-52062`: a short word may go with a postcode.
    if (WordMask postcode = draft.rest & typed_.postcodes; postcode != 0) {
        const std::size_t first = std::countr_zero(postcode);
        if (first > 0 && typed_.words[first - 1].text.size() <= 3 && (typed_.after_commas >> first & 1) == 0)
            postcode |= TypedText::bit(first - 1);
        const bool differs =
            !has_own_postcode && !gazetteer_.text(gazetteer_.localities[draft.locality].postcode).empty();
        draft.explain(postcode, differs ? kPointsForOtherPostcode : -3,
                      !differs             ? 0.95
                      : draft.is_confirmed ? 0.7
                                           : 0.45);
    }
    if ((draft.rest & typed_.codes) != 0 && gazetteer_.text(place.kind) == Gazetteer::kStreet)
        draft.explain(typed_.codes, draft.house ? kPointsForStrayNumber / 2 : kPointsForStrayNumber,
                      draft.house ? 0.75 : 0.6);
    draft.explain(typed_.particles, kPointsForStrayParticle * std::popcount(draft.rest & typed_.particles), 1);
    // `No. 12`, `3 left`. But in `12 Upper Dock Street`, the word is part of another name.
    const WordMask numbers = typed_.codes | typed_.ordinals;
    const WordMask before_name = (name.words & ~typed_.after_commas) >> 1;
    const WordMask fillers = draft.rest & typed_.fillers & (numbers << 1 | numbers >> 1) & ~before_name;
    if (fillers != 0) draft.explain(fillers, kPointsForStrayParticle, 0.95);
    if (draft.rest == 0) return draft;

    // A word beside the name may be part of another name. One that stands apart is a firm, or a region that the map
    // lacks, and does no harm if the rest says where the place is.
    const bool is_beside_name = (typed_.spread(name.words, ~of_locality & typed_.all()) & draft.rest) != 0;
    if (!is_lenient_ || name.missing_share > 0 || (is_beside_name && !name.is_spelt_right)) return std::nullopt;
    const bool is_harmless = !is_beside_name && draft.is_confirmed && (draft.rest & typed_.codes) == 0 &&
                             place.reach_metres == 0 && gazetteer_.text(place.kind) != Gazetteer::kPostcode;
    draft.explain(draft.rest,
                  (is_beside_name ? kPointsForUnknownWordOfName : kPointsForUnknownWord) * std::popcount(draft.rest),
                  is_harmless      ? 0.8
                  : is_beside_name ? 0.25
                                   : 0.4);
    return draft;
}

bool AddressRater::explain_postcode(Draft& draft) const {
    if (draft.rest == 0) return false;
    const std::string_view postcode = gazetteer_.text(gazetteer_.localities[draft.locality].postcode);
    const std::string whole = letters_and_digits(postcode);
    const std::size_t first_part = postcode.find_first_of(" -");
    WordMask of_first_part = 0;
    for (std::size_t first = 0; first < typed_.words.size() && !whole.empty(); ++first) {
        std::size_t size = 0;
        for (std::size_t word = first; (draft.rest & TypedText::bit(word)) != 0; ++word) {
            if (!std::string_view{whole}.substr(size).starts_with(typed_.words[word].text)) break;
            size += typed_.words[word].text.size();
            if (size == first_part) of_first_part = TypedText::span(first, word + 1);
            if (size < whole.size()) continue;
            draft.explain(TypedText::span(first, word + 1), 0, 1);
            return draft.is_confirmed = true;
        }
    }
    // The first part alone names a district.
    if ((of_first_part & typed_.codes) == 0) return false;
    draft.explain(of_first_part, -1, 1);
    draft.is_confirmed = true;
    return false;
}

bool AddressRater::explain_a_region(Draft& draft, const Gazetteer::Place& place) {
    const auto own = gazetteer_.regions_of[draft.locality];
    const std::vector<TypedRegion>& regions = regions_in(draft.rest);
    const auto explain = [&](const TypedRegion& region, double points, double factor) {
        const double of_name = region.fit.points - 30;
        draft.explain(region.fit.words, kPointsForRegion + points + (region.fit.is_spelt_right ? of_name / 2 : of_name),
                      factor * region.fit.confidence * confidence_in_part(region.fit));
        draft.is_confirmed |= gazetteer_.is_local[region.id] != 0;
        return true;
    };
    for (const TypedRegion& region : regions) {
        if (std::find(own.begin(), own.end(), region.id) != own.end()) return explain(region, 0, 1);
    }
    for (const TypedRegion& region : regions) {
        double outward = std::numeric_limits<double>::infinity();
        for (const PlaceId id : gazetteer_.centres[region.id]) {
            const Gazetteer::Place centre = gazetteer_.places[id];
            const double northward = std::abs(centre.location.lat() - draft.location.lat()) * kMetresPerDegree;
            if (centre.reach_metres <= place.reach_metres || northward > centre.reach_metres) continue;
            outward = std::min(outward, metres_between(centre.location, draft.location) / centre.reach_metres);
        }
        if (outward <= 1) return explain(region, -1 - 6 * std::log1p(20 * outward), 1 - 0.4 * outward);
    }
    return false;
}

const std::vector<AddressRater::TypedRegion>& AddressRater::regions_in(WordMask words) {
    const auto [entry, is_new] = regions_.try_emplace(words);
    std::vector<TypedRegion>& regions = entry->second;
    if (!is_new || (words & ~typed_.codes) == 0) return regions;
    for (const NameId name : region_names_) {
        const NameFit fit = readings_.fit(gazetteer_.region_names.words[name], words, false);
        if (!fit.is_distinctive || fit.missing_share > 0.6 || (fit.words & ~typed_.codes) == 0) continue;
        for (const auto bearer : gazetteer_.region_names.bearers[name]) regions.push_back({bearer.id, fit});
    }
    std::ranges::stable_sort(regions, std::greater{}, [](const TypedRegion& region) {
        return std::pair{std::popcount(region.fit.words), region.fit.points};
    });
    // A city has its name in dozens of languages.
    std::vector<TypedRegion> distinct;
    for (const TypedRegion& region : regions) {
        const auto is_same = [&](const TypedRegion& other) {
            return other.id == region.id && other.fit.words == region.fit.words;
        };
        if (std::ranges::none_of(distinct, is_same)) distinct.push_back(region);
    }
    return regions = std::move(distinct);
}

}  // namespace chemin
