#pragma once

#include "import/places/place_tags.hpp"
#include "import/places/text_pool.hpp"

namespace chemin {

/// Its texts are in a survey's pool, and invalid where they are not given.
struct Address {
    TextId street{};
    TextId number{};
    TextId postal{};  ///< A packed `PostalTags`.
    Coordinate location{};
    bool is_interpolated = false;

    bool is_whole() const { return street.valid() && number.valid(); }
};

/// One named object. A street is mostly several.
struct NamedObject : PlaceTags {
    Coordinate location{};
    std::vector<Coordinate> samples{};  ///< Along a street, from one end to the other. Otherwise just the location.
    OsmObject object{OsmType::node, {}};
    Address address{};
};

/// All that an extract says of names and addresses.
struct PlaceSurvey {
    std::vector<NamedObject> objects;
    std::vector<Address> addresses;  ///< Whole ones.
    TextPool<TextId> texts;

    std::string_view text(TextId id) const { return id.valid() ? texts.texts()[id] : std::string_view{}; }
    PostalTags postal_tags(const Address& address) const { return PostalTags::unpack(text(address.postal)); }
};

}  // namespace chemin
