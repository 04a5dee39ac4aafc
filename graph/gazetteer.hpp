#pragma once

#include <string_view>

#include "graph/box_pyramid.hpp"

namespace chemin {

using PlaceId = Id<struct PlaceTag>;        ///< A street, a town, a shop: whatever has a name.
using RegionId = Id<struct RegionTag>;      ///< All districts, towns, states and countries of one name.
using LocalityId = Id<struct LocalityTag>;  ///< What follows the street in a postal address.
using NameId = Id<struct NameTag>;          ///< A distinct sequence of words, however many places bear it.
using WordId = Id<struct WordTag>;          ///< A word as `words_of_name` spells it.

/// An inverted index from words to the names that have them, and from those to their bearers.
template <class BearerId>
struct NameIndex {
    struct Bearer {
        BearerId id;
        std::uint32_t is_alternative = 0;  ///< 1 unless this is the name that it is shown under.
    };

    PackedLists<PackedArray<NameId>, WordId> postings;
    PackedLists<PackedArray<WordId>, NameId> words;
    PackedLists<PackedArray<Bearer>, NameId> bearers;  ///< Places are listed by falling importance.

    static void fields(auto& self, auto visit) {
        visit("postings", self.postings);
        visit("words", self.words);
        visit("bearers", self.bearers);
    }
};

/// The words of all names, and the usual words of addresses in the map's languages.
struct Lexicon {
    enum Role : std::uint8_t {
        leading_type = 1 << 0,   ///< `rua`
        trailing_type = 1 << 1,  ///< `road`
        title = 1 << 2,          ///< `doctor`
        unit = 1 << 3,           ///< `flat`, which a number follows.
        filler = 1 << 4,         ///< `no.`, `left`
        suffix = 1 << 5,         ///< `straße`, which may end a longer word.
    };

    Lists<char, WordId> words;  ///< Sorted.
    Array<std::uint8_t, WordId> roles;
    PackedLists<PackedArray<WordId>, WordId> synonyms;  ///< Its short and long forms.

    std::string_view word(WordId id) const { return {words[id].data(), words[id].size()}; }
    bool has_role(WordId id, unsigned any_of) const { return (roles[id] & any_of) != 0; }

    static void fields(auto& self, auto visit) {
        visit("words", self.words);
        visit("roles", self.roles);
        visit("synonyms", self.synonyms);
    }
};

/// The named places and the addresses of a map. All profiles share it.
struct Gazetteer {
    static constexpr std::string_view kStreet = "street";
    static constexpr std::string_view kAddress = "address";
    static constexpr std::string_view kPostcode = "postcode";

    struct Place {
        Coordinate location;
        TextId name;
        TextId kind;
        LocalityId locality;
        std::uint32_t importance = 0;    ///< From 0 to about 250.
        std::uint32_t reach_metres = 0;  ///< How large a town, a district or an island is taken to be. Otherwise 0.
    };

    /// An address hangs under its street. So it takes a few bytes, and no entries in the index.
    struct House {
        enum class Origin : std::uint32_t { mapped, within_range, interpolated };

        Coordinate location;
        std::uint32_t ordinal = 0;  ///< 12 for `12a`, and for that one of the entries of `10-14`.
        TextId number;
        LocalityId locality;
        Origin origin = Origin::mapped;
    };

    /// The address of a place that is no street.
    struct Door {
        PlaceId place;
        TextId street;
        TextId number;
    };

    struct Crossing {
        Coordinate location;
        PlaceId other_street;
    };

    /// Any text may be empty.
    struct Locality {
        TextId town;
        TextId postcode;
        TextId country;
        TextId country_code;
    };

    struct Translation {
        TextId name;
        TextId language;
        TextId text;

        auto operator<=>(const Translation&) const = default;
    };

    Lists<char, TextId> texts;
    PackedArray<Place, PlaceId> places;                     ///< Along a Hilbert curve, which makes them pack well.
    BoxPyramid boxes;                                       ///< Round each place and its houses.
    PackedLists<PackedArray<House>, PlaceId> houses;        ///< Sorted by `ordinal`.
    PackedLists<PackedArray<Crossing>, PlaceId> crossings;  ///< Each is listed under the earlier of its streets.
    PackedArray<Door> doors;                                ///< Sorted by place.
    PackedArray<Translation> translations;                  ///< Sorted.

    PackedArray<Locality, LocalityId> localities;
    PackedLists<PackedArray<RegionId>, LocalityId> regions_of;  ///< By its addresses' tags, and by borders.
    Array<std::uint8_t, RegionId> is_local;                     ///< Whether it is no larger than a town.
    /// Its places that have no border. What lies within their reach may be in it.
    PackedLists<PackedArray<PlaceId>, RegionId> centres;

    Lexicon lexicon;
    NameIndex<PlaceId> place_names;
    NameIndex<RegionId> region_names;

    std::string_view text(TextId id) const { return {texts[id].data(), texts[id].size()}; }

    static void fields(auto& self, auto visit) {
        visit("texts", self.texts);
        visit("places", self.places);
        visit("boxes", self.boxes);
        visit("houses", self.houses);
        visit("crossings", self.crossings);
        visit("doors", self.doors);
        visit("translations", self.translations);
        visit("localities", self.localities);
        visit("regions_of", self.regions_of);
        visit("is_local", self.is_local);
        visit("centres", self.centres);
        visit("lexicon", self.lexicon);
        visit("place_names", self.place_names);
        visit("region_names", self.region_names);
    }
};

}  // namespace chemin
