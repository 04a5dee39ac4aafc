#include "routing/geocoding/geocoder.hpp"

#include <fmt/format.h>

#include "routing/geocoding/address_rater.hpp"
#include "routing/geocoding/description.hpp"
#include "routing/geocoding/hit_list.hpp"
#include "routing/geocoding/typed_coordinates.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

constexpr double kPointsForAlternativeName = -4;

/// The words whose names are worth a look. If only a name can explain a word, the rarest such word is enough.
WordMask leading_words(const Gazetteer& gazetteer, const TypedText& typed, const Readings& readings,
                       WordMask for_name) {
    WordMask rarest = 0;
    std::size_t least = SIZE_MAX;
    for (std::size_t word = 0; word < typed.words.size(); ++word) {
        if ((for_name & TypedText::bit(word)) == 0) continue;
        const std::size_t count = readings.count_names(gazetteer.place_names.postings, TypedText::bit(word));
        if (count < least) rarest = TypedText::bit(word);
        least = std::min(least, count);
    }
    return rarest != 0 ? rarest : typed.all() & ~typed.particles;
}

/// Where any word may stay unexplained, each one leads, unless it is in too many names to tell them apart.
WordMask telling_words(const Gazetteer& gazetteer, const TypedText& typed, const Readings& readings) {
    const std::size_t most = 200 + gazetteer.place_names.words.size() / 200;
    WordMask words = 0;
    for (std::size_t word = 0; word < typed.words.size(); ++word) {
        if (readings.count_names(gazetteer.place_names.postings, TypedText::bit(word)) <= most)
            words |= TypedText::bit(word);
    }
    return words & ~typed.particles;
}

/// The lenient round allows a slip in any word, and also lists the guesses that leave words unexplained.
void find_by_name(const Gazetteer& gazetteer, const TypedText& typed, bool is_lenient, HitList& hits) {
    const Readings readings{gazetteer.lexicon, typed,
                            is_lenient ? Readings::Typos::of_all_words : Readings::Typos::of_unknown_words};
    AddressRater rater{gazetteer, typed, readings, is_lenient};
    const NameIndex<PlaceId>& index = gazetteer.place_names;
    const WordMask leading = leading_words(gazetteer, typed, readings, rater.words_for_name()) |
                             (is_lenient ? telling_words(gazetteer, typed, readings) : 0);
    const std::function<void(const PlaceHit&)> take = [&](const PlaceHit& hit) { hits.add(hit); };
    for (const NameId name : readings.find_names(index.postings, leading, true)) {
        const NameFit fit = readings.fit(index.words[name], typed.all(), true);
        const bool leaves_words = (rater.words_for_name() & ~fit.words) != 0;
        if ((fit.words & ~typed.particles) == 0 || (leaves_words && (!is_lenient || fit.missing_share > 0))) continue;
        // `6th Avenue` has nothing to do with `9th Avenue`.
        if (!fit.is_distinctive && fit.words != typed.all()) continue;
        // A house number alone is no name, unless nothing else was typed.
        if ((fit.words & ~typed.codes) == 0 && fit.missing_share > 0 && fit.words != typed.all()) continue;
        for (const auto [id, is_alternative] : index.bearers[name]) {
            WorkLimit::spend();
            const Gazetteer::Place place = gazetteer.places[id];
            const double most = fit.words == typed.all() ? 0 : AddressRater::kMostPoints;
            if (!hits.wants(fit.points + most + PlaceHit::points_for(place.importance))) break;
            NameFit own = fit;
            own.points += is_alternative != 0 ? kPointsForAlternativeName : 0;
            rater.rate(id, place, own, take);
        }
    }
}

std::vector<PlaceHit> find_streets(const Gazetteer& gazetteer, std::span<const NameWord> words) {
    const api::SearchOptions streets{.limit = 50, .kind = std::string{Gazetteer::kStreet}};
    std::vector<NameWord> own(words.begin(), words.end());
    own.front().gap = NameWord::Gap::comma;
    HitList hits{gazetteer, streets};
    find_by_name(gazetteer, {gazetteer.lexicon, std::move(own)}, false, hits);
    return std::move(hits).finish_each_alone();
}

/// `High Street & Mill Road, Newport`, `corner of High Street and Mill Road`.
void find_crossings(const Gazetteer& gazetteer, std::span<const NameWord> words, HitList& hits) {
    const auto joins = [](const NameWord& word) {
        return is_one_of(word.text, {"and", "at", "con", "corner", "e", "ecke", "en", "et", "of", "und", "x", "y"});
    };
    while (!words.empty() && joins(words.front())) words = words.subspan(1);
    constexpr int kMostTries = 3;
    for (std::size_t at = 1, tries = 0; at + 1 < words.size() && tries < kMostTries; ++at) {
        if (!joins(words[at])) continue;
        ++tries;
        const std::vector<PlaceHit> firsts = find_streets(gazetteer, words.first(at));
        if (firsts.empty()) continue;
        for (const PlaceHit& second : find_streets(gazetteer, words.subspan(at + 1))) {
            for (const PlaceHit& first : firsts) {
                for (const auto [location, other] : gazetteer.crossings[std::min(first.place, second.place)]) {
                    if (other != std::max(first.place, second.place)) continue;
                    hits.add({first.place,
                              location,
                              second.locality,
                              {},
                              second.place,
                              first.points + second.points,
                              first.confidence * second.confidence,
                              second.importance});
                }
            }
        }
    }
}

/// Only their distance or, without `near`, their importance orders them.
void list_all(const Gazetteer& gazetteer, const SearchRequest& request, HitList& hits) {
    const bool wants_houses = is_word(request.kind, Gazetteer::kAddress);
    WorkLimit::spend((wants_houses ? gazetteer.houses.items.size() : gazetteer.places.size()) / 4);
    for (const PlaceId id : gazetteer.places.ids()) {
        const Gazetteer::Place place = gazetteer.places[id];
        if (!wants_houses)
            hits.add({id, place.location, place.locality, {}, {}, 0, 1, request.near ? 0 : place.importance});
        const auto houses = gazetteer.houses[id];
        for (std::uint32_t i = 0; wants_houses && i < houses.size(); ++i) {
            const Gazetteer::House house = houses[i];
            if (house.origin != Gazetteer::House::Origin::within_range)
                hits.add({id, house.location, house.locality, i});
        }
    }
}

std::vector<PlaceHit> find_hits(const Gazetteer& gazetteer, const SearchRequest& request) {
    HitList hits{gazetteer, request};
    const std::vector<NameWord> words = words_of_name(request.q.value_or(""));
    if (words.size() > TypedText::kMaxWords)
        throw Refusal{Code::too_big, fmt::format("A search may have at most {} words", TypedText::kMaxWords)};
    if (words.empty()) {
        if (!trim(request.kind).empty()) list_all(gazetteer, request, hits);
        return std::move(hits).finish_each_alone();
    }
    const TypedText typed{gazetteer.lexicon, words};
    find_by_name(gazetteer, typed, false, hits);
    if (!hits.has_sure_hit()) find_crossings(gazetteer, words, hits);
    if (!hits.has_sure_hit() && words.size() > 1) find_by_name(gazetteer, typed, true, hits);
    return std::move(hits).finish();
}

}  // namespace

std::vector<api::NamedPlace> geocode(const Gazetteer& gazetteer, const SearchRequest& request) {
    constexpr std::size_t kMaxBytes = 1000;
    if (request.q && request.q->size() > kMaxBytes)
        throw Refusal{Code::too_big, fmt::format("A search may have at most {} bytes", kMaxBytes)};
    if (const std::optional<api::NamedPlace> point = typed_coordinates(gazetteer, request.q.value_or("")))
        return is_within(request.bbox, Coordinate::of(point->location)) ? std::vector{*point}
                                                                        : std::vector<api::NamedPlace>{};
    std::vector<api::NamedPlace> found;
    for (const PlaceHit& hit : find_hits(gazetteer, request))
        found.push_back(describe(gazetteer, hit, request.language));
    return found;
}

}  // namespace chemin
