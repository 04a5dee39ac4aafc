#include "import/places/gazetteer_builder.hpp"

#include "graph/name_words.hpp"
#include "import/places/crossings.hpp"
#include "import/places/implied_places.hpp"
#include "import/places/name_indexer.hpp"
#include "store/sections.hpp"

namespace chemin {
namespace {

/// The numbers that `10-14` stands for beside its first. None for any other key.
std::vector<std::uint32_t> rest_of_range(std::string_view key) {
    constexpr std::uint32_t kWidestRange = 40;
    const std::uint32_t first = ordinal_in(key);
    const std::uint32_t last = ordinal_in(cut(key, '-').second);
    std::vector<std::uint32_t> numbers;
    if (last <= first || last - first > kWidestRange) return numbers;
    const std::uint32_t step = (last - first) % 2 == 0 ? 2 : 1;
    for (std::uint32_t away = step; away <= last - first; away += step) numbers.push_back(first + away);
    return numbers;
}

class GazetteerBuilder {
public:
    GazetteerBuilder(std::vector<MergedPlace> places, const PlaceSurvey& survey, const Boundaries& boundaries)
        : places_{along_hilbert_curve(std::move(places))},
          survey_{survey},
          texts_{pool_with_kinds(places_)},
          localities_{places_, boundaries, texts_} {}

    Gazetteer build(const Extract& roads) && {
        add_places();
        gazetteer_.houses =
            packed_lists<House, PlaceId>(places_.size(), [&](PlaceId id) { return houses_of(places_[id.value]); });
        add_boxes();
        gazetteer_.crossings = find_crossings(places_, roads);
        localities_.store(gazetteer_, translations_);
        std::ranges::sort(translations_);
        const auto is_same = [](const auto& a, const auto& b) { return a.name == b.name && a.language == b.language; };
        translations_.erase(std::unique(translations_.begin(), translations_.end(), is_same), translations_.end());
        gazetteer_.translations = std::move(translations_);
        index_names(places_, localities_, gazetteer_);
        gazetteer_.texts = stored_texts<TextId>(texts_.texts());
        for_each_section("", gazetteer_, []<class T>(const std::string& /*name*/, T& part) {
            if constexpr (Packable<T>) part = part.packed();
        });
        return std::move(gazetteer_);
    }

private:
    using House = Gazetteer::House;

    static std::vector<MergedPlace> along_hilbert_curve(std::vector<MergedPlace> places) {
        std::vector<std::pair<std::uint64_t, std::size_t>> order;
        order.reserve(places.size());
        for (const MergedPlace& place : places) order.emplace_back(hilbert_key(place.location), order.size());
        std::ranges::sort(order);
        std::vector<MergedPlace> sorted;
        sorted.reserve(order.size());
        for (const auto& [key, index] : order) sorted.push_back(std::move(places[index]));
        return sorted;
    }

    /// The kinds and the commonest house numbers come first, so that their ids take few bits.
    static TextPool<TextId> pool_with_kinds(std::span<const MergedPlace> places) {
        TextPool<TextId> texts;
        for (const MergedPlace& place : places) texts.add(place.kind);
        for (int number = 1; number <= 200; ++number) texts.add(std::to_string(number));
        return texts;
    }

    TextId own_text(TextId of_survey) { return texts_.add(std::string{survey_.text(of_survey)}); }

    /// The town that most of a street's houses name.
    std::string_view town_of_houses(const MergedPlace& street) const {
        std::map<std::string_view, std::size_t> counts;
        for (const Address& address : street.houses) ++counts[survey_.postal_tags(address).city];
        counts[""] = 0;
        return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
    }

    void add_places() {
        std::vector<Gazetteer::Place> stored;
        std::vector<Gazetteer::Door> doors;
        for (const MergedPlace& place : places_) {
            PostalTags postal = survey_.postal_tags(place.address);
            if (place.is_street()) postal.city = town_of_houses(place);
            if (place.address.is_whole() && !place.is_street())
                doors.push_back(
                    {PlaceId{stored.size()}, own_text(place.address.street), own_text(place.address.number)});
            stored.push_back({place.location, texts_.add(place.names.front()), texts_.add(place.kind),
                              localities_.of_place(place, postal), place.importance, place.reach_metres});
            for (const auto& [language, text] : place.translations)
                translations_.push_back({stored.back().name, texts_.add(language), texts_.add(text)});
        }
        gazetteer_.places = std::move(stored);
        gazetteer_.doors = std::move(doors);
    }

    /// Of the objects with one number that lie close together, the one with the fullest address stands for all.
    std::vector<House> houses_of(const MergedPlace& street) {
        constexpr double kWidestHouseMetres = 80;
        std::vector<Address> addresses = street.houses;
        std::ranges::stable_sort(addresses, std::greater{}, [&](const Address& address) {
            return std::pair{!address.is_interpolated, survey_.text(address.postal).size()};
        });
        const std::string_view usual_town = town_of_houses(street);
        std::map<std::string, std::vector<Coordinate>> known;
        std::vector<House> houses;
        std::vector<House> within_ranges;
        for (const Address& address : addresses) {
            std::string numbers{survey_.text(address.number)};
            std::ranges::replace(numbers, ',', ';');
            PostalTags postal = survey_.postal_tags(address);
            if (postal.city.empty()) postal.city = usual_town;
            for (const std::string_view number : split(numbers, ';')) {
                const std::string key = key_of_house_number(number);
                const auto is_same = [&](Coordinate other) {
                    return address.is_interpolated || metres_between(other, address.location) < kWidestHouseMetres;
                };
                if (key.empty() || std::ranges::any_of(known[key], is_same)) continue;
                known[key].push_back(address.location);
                houses.push_back({address.location, ordinal_in(key), texts_.add(std::string{trim(number)}),
                                  localities_.of_house(address.location, postal),
                                  address.is_interpolated ? House::Origin::interpolated : House::Origin::mapped});
                for (const std::uint32_t ordinal : rest_of_range(key))
                    within_ranges.push_back({address.location, ordinal, houses.back().number, houses.back().locality,
                                             House::Origin::within_range});
            }
        }
        std::ranges::copy_if(within_ranges, std::back_inserter(houses),
                             [&](const House& house) { return !known.contains(std::to_string(house.ordinal)); });
        std::ranges::stable_sort(houses, {}, &House::ordinal);
        return houses;
    }

    void add_boxes() {
        std::vector<Box> boxes(places_.size());
        for (const PlaceId id : gazetteer_.places.ids()) {
            boxes[id.value].extend(places_[id.value].location);
            for (const House house : gazetteer_.houses[id]) boxes[id.value].extend(house.location);
        }
        gazetteer_.boxes = BoxPyramid::over(std::move(boxes));
    }

    std::vector<MergedPlace> places_;
    const PlaceSurvey& survey_;
    TextPool<TextId> texts_;
    LocalityTable localities_;
    std::vector<Gazetteer::Translation> translations_;
    Gazetteer gazetteer_;
};

}  // namespace

Gazetteer build_gazetteer(PlaceSurvey survey, const Boundaries& boundaries, const Extract& roads,
                          const transit::Timetable* timetable) {
    add_districts(boundaries, survey);
    add_postal_places(survey);
    if (timetable != nullptr) add_stops(*timetable, survey);
    return GazetteerBuilder{merge_places(survey), survey, boundaries}.build(roads);
}

Gazetteer migrated(const Gazetteer1& stored, const transit::Timetable* timetable) {
    const auto text_of = [](std::span<const char> characters) {
        return std::string{characters.begin(), characters.end()};
    };
    PlaceSurvey survey;
    if (timetable != nullptr) add_stops(*timetable, survey);
    std::vector<MergedPlace> places = merge_places(survey);
    const std::size_t first = places.size();
    for (const PlaceId id : stored.places.ids()) {
        const Gazetteer1::Place old = stored.places[id];
        MergedPlace& place = places.emplace_back(MergedPlace{
            {{text_of(stored.texts[old.name])}, text_of(stored.texts[old.kind]), old.importance, old.reach_metres},
            old.location});
        for (const Gazetteer1::House house : stored.houses[id])
            place.houses.push_back(
                {.number = survey.texts.add(text_of(stored.texts[house.number])), .location = house.location});
    }
    std::vector<std::string> names(stored.names.size());
    for (const WordId word : stored.words.ids()) {
        for (const NameId name : stored.postings[word]) names[name.value] += ' ' + text_of(stored.words[word]);
    }
    for (const NameId id : stored.names.ids()) {
        if (const Gazetteer1::Name name = stored.names[id]; name.is_alternative != 0)
            places[first + name.place.value].names.push_back(std::move(names[id.value]));
    }
    const Boundaries none;
    return GazetteerBuilder{std::move(places), survey, none}.build({});
}

}  // namespace chemin
