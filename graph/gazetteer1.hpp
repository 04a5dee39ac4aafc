#pragma once

#include "graph/gazetteer.hpp"

namespace chemin {

/// The first version of `Gazetteer`, which stored maps may hold. It is only read to be migrated.
struct Gazetteer1 {
    struct Place {
        Coordinate location;
        TextId name;
        TextId kind;
        PlaceId town;
        std::uint32_t importance;
        std::uint32_t reach_metres;
    };

    /// Its text is not stored: the postings tell which words it has.
    struct Name {
        PlaceId place;
        std::uint32_t word_count;
        std::uint32_t is_alternative;
    };

    struct House {
        Coordinate location;
        TextId number;
    };

    Lists<char, TextId> texts;
    PackedArray<Place, PlaceId> places;
    PackedLists<PackedArray<House>, PlaceId> houses;
    PackedArray<Name, NameId> names;
    Lists<char, WordId> words;
    PackedLists<PackedArray<NameId>, WordId> postings;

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
