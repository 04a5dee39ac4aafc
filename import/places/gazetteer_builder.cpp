#include "import/places/gazetteer_builder.hpp"

#include <set>

#include "import/places/merging.hpp"
#include "import/places/spot_index.hpp"
#include "store/sections.hpp"
#include "support/folding.hpp"

namespace chemin {
namespace {

void add_places(std::span<const MergedPlace> places, TextPool<TextId>& texts, Gazetteer& gazetteer) {
    SpotIndex towns;
    double widest_reach = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        texts.add(places[i].kind);  // The kinds come first, so that their ids take few bits.
        if (!places[i].is_town()) continue;
        towns.add({places[i].location, i});
        widest_reach = std::max<double>(widest_reach, places[i].reach_metres);
    }
    towns.sort();
    const auto reaches = [&](std::size_t town, double away) { return away <= places[town].reach_metres; };
    std::vector<Gazetteer::Place> stored;
    for (const MergedPlace& place : places) {
        const bool is_part_of_town = !place.is_town() && !is_one_of(place.kind, {"country", "state", "island"});
        const auto town = is_part_of_town ? towns.nearest(place.location, widest_reach, reaches) : std::nullopt;
        stored.push_back({place.location, texts.add(place.names.front()), texts.add(place.kind),
                          town ? PlaceId{*town} : PlaceId{}, place.importance, place.reach_metres});
    }
    gazetteer.places = std::move(stored);
}

void add_houses(std::span<const MergedPlace> places, const TextPool<TextId>& address_texts, TextPool<TextId>& texts,
                Gazetteer& gazetteer) {
    std::vector<std::uint32_t> first{0};
    std::vector<Gazetteer::House> houses;
    for (const MergedPlace& place : places) {
        std::map<std::string, Gazetteer::House> by_number;
        for (const Address& address : place.addresses) {
            std::string numbers{address_texts.texts()[address.number]};
            std::ranges::replace(numbers, ',', ';');
            for (const std::string_view number : split(numbers, ';')) {
                const auto [house, is_new] = by_number.try_emplace(folded_words(number));
                if (is_new) house->second = {address.location, texts.add(std::string{trim(number)})};
            }
        }
        for (const auto& [number, house] : by_number) houses.push_back(house);
        first.push_back(static_cast<std::uint32_t>(houses.size()));
    }
    gazetteer.houses = {std::move(first), std::move(houses)};
}

/// `Paul's` folds to two words, and is typed as `pauls` too.
std::set<std::string> indexed_words(std::span<const std::string_view> words) {
    std::set<std::string> indexed(words.begin(), words.end());
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (words[i] == "s") indexed.insert(std::string{words[i - 1]} + 's');
    }
    return indexed;
}

void add_index(std::span<const MergedPlace> places, Gazetteer& gazetteer) {
    std::vector<Gazetteer::Name> names;
    std::map<std::string, std::vector<NameId>, std::less<>> names_by_word;
    for (std::size_t i = 0; i < places.size(); ++i) {
        std::set<std::string> known{""};
        for (const std::string& name : places[i].names) {
            const auto [folded, is_new] = known.insert(folded_words(name));
            if (!is_new) continue;
            const std::vector<std::string_view> words = split(*folded, ' ');
            for (const std::string& word : indexed_words(words)) names_by_word[word].emplace_back(names.size());
            const auto count =
                std::ranges::count_if(words, [](auto word) { return !Gazetteer::is_particle(word) && word != "s"; });
            names.push_back({PlaceId{i}, static_cast<std::uint32_t>(count > 0 ? count : std::ssize(words)),
                             &name == places[i].names.data() ? 0U : 1U});
        }
    }
    std::vector<std::string_view> words;
    std::vector<std::uint32_t> first{0};
    std::vector<NameId> postings;
    for (const auto& [word, having_it] : names_by_word) {
        words.push_back(word);
        postings.insert(postings.end(), having_it.begin(), having_it.end());
        first.push_back(static_cast<std::uint32_t>(postings.size()));
    }
    gazetteer.names = std::move(names);
    gazetteer.words = stored_texts<WordId>(words);
    gazetteer.postings = {std::move(first), std::move(postings)};
}

}  // namespace

Gazetteer build_gazetteer(PlaceSurvey survey) {
    std::vector<MergedPlace> unsorted = merge_places(std::move(survey.objects), survey.addresses, survey.address_texts);
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    order.reserve(unsorted.size());
    for (const MergedPlace& place : unsorted) order.emplace_back(hilbert_key(place.location), order.size());
    std::ranges::sort(order);
    std::vector<MergedPlace> places;
    places.reserve(order.size());
    for (const auto& [key, index] : order) places.push_back(std::move(unsorted[index]));

    Gazetteer gazetteer;
    TextPool<TextId> texts;
    add_places(places, texts, gazetteer);
    add_houses(places, survey.address_texts, texts, gazetteer);
    add_index(places, gazetteer);
    gazetteer.texts = stored_texts<TextId>(texts.texts());
    for_each_section("", gazetteer, []<class T>(const std::string& /*name*/, T& part) {
        if constexpr (Packable<T>) part = part.packed();
    });
    return gazetteer;
}

}  // namespace chemin
