#pragma once

#include <string_view>

#include "graph/geo.hpp"
#include "graph/packed_array.hpp"
#include "support/text.hpp"

namespace chemin {

using PlaceId = Id<struct PlaceTag>;  ///< A street, a town, a shop: whatever has a name.
using NameId = Id<struct NameTag>;    ///< One of a place's names.
using WordId = Id<struct WordTag>;    ///< A word of any name, as `folded_words` spells it.

/// The named places of a map, with an inverted index from words to names. All profiles share it.
struct Gazetteer {
    static constexpr std::string_view kStreet = "street";
    static constexpr std::string_view kAddress = "address";

    struct Place {
        Coordinate location;
        TextId name;
        TextId kind;
        PlaceId town;                ///< The nearest, if there is one in reach.
        std::uint32_t importance;    ///< From 0 to about 250.
        std::uint32_t reach_metres;  ///< How far round it other places count as being in it. 0 for most kinds.
    };

    /// Its text is not stored: a search needs only to know which words it has.
    struct Name {
        PlaceId place;
        std::uint32_t word_count;      ///< Without particles, unless it has no other words.
        std::uint32_t is_alternative;  ///< 0 or 1.
    };

    /// An address hangs under its street. So it takes a few bytes, and no entries in the index.
    struct House {
        Coordinate location;
        TextId number;
    };

    Lists<char, TextId> texts;
    PackedArray<Place, PlaceId> places;               ///< Along a Hilbert curve, which makes them pack well.
    PackedLists<PackedArray<House>, PlaceId> houses;  ///< Sorted by the folded words of their numbers.
    PackedArray<Name, NameId> names;
    Lists<char, WordId> words;  ///< Sorted.
    PackedLists<PackedArray<NameId>, WordId> postings;

    std::string_view text(TextId id) const { return {texts[id].data(), texts[id].size()}; }
    std::string_view word(WordId id) const { return {words[id].data(), words[id].size()}; }

    /// Whether a folded word is an article or a preposition, which mappers and users put in or leave out as they like.
    static bool is_particle(std::string_view word) {
        return word.size() <= 5 && is_one_of(word, {"da", "das", "de", "dei", "del", "della", "der", "des", "di", "do",
                                                    "dos", "du", "el", "il", "la", "le", "of", "the", "van"});
    }

    static void fields(auto& self, auto visit) {
        visit("texts", self.texts);
        visit("places", self.places);
        visit("houses", self.houses);
        visit("names", self.names);
        visit("words", self.words);
        visit("postings", self.postings);
    }
};

}  // namespace chemin
