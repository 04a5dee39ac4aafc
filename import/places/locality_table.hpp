#pragma once

#include <map>
#include <set>

#include "import/countries/borders.hpp"
#include "import/osm/boundaries.hpp"
#include "import/places/merging.hpp"
#include "import/places/spot_index.hpp"

namespace chemin {

/// Finds the town, the postcode, the country and the other regions of places and houses, and numbers the distinct ones.
class LocalityTable {
public:
    struct Region {
        std::string name;
        std::set<std::string> all_names{};
        std::vector<PlaceId> centres{};
        bool is_local = false;
    };

    /// All must outlive it. `texts` are those of the gazetteer.
    LocalityTable(std::span<const MergedPlace> places, const Boundaries& boundaries, TextPool<TextId>& texts);

    /// Its own tags go first, then the boundaries, and then the nearest town.
    LocalityId of_place(const MergedPlace& place, const PostalTags& postal);
    LocalityId of_house(Coordinate location, const PostalTags& postal);

    const IdVector<RegionId, Region>& regions() const { return regions_; }
    /// Of the countries so far.
    const std::set<std::string_view>& languages() const { return languages_; }

    /// Also adds the translations of the regions' names.
    void store(Gazetteer& gazetteer, std::vector<Gazetteer::Translation>& translations) const;

private:
    /// How far down the hierarchy of regions a place lies.
    enum class Scale : std::uint8_t { country, state, town, spot };

    struct Entry {
        std::array<TextId, 4> texts;  ///< Those of a `Gazetteer::Locality`.
        std::vector<RegionId> regions;

        auto operator<=>(const Entry&) const = default;
    };

    RegionId region_named(std::string_view name, bool is_local);
    RegionId add_region(const PlaceTags& tags, bool is_local);
    /// Invalid for an unknown code.
    RegionId country_of(const std::string& code);
    void add_settlements();
    RegionId town_at(Coordinate location, std::span<const std::size_t> around) const;
    LocalityId find(Coordinate location, const PostalTags& postal, Scale scale);

    std::span<const MergedPlace> places_;
    const Boundaries& boundaries_;
    TextPool<TextId>& texts_;
    CountryFinder countries_;

    IdVector<RegionId, Region> regions_;
    std::map<std::string, RegionId> region_of_key_;
    std::map<std::string, RegionId> region_of_country_;
    std::vector<RegionId> region_of_boundary_;
    std::vector<bool> is_boundary_of_town_;
    std::map<std::size_t, RegionId> region_of_town_;  ///< By the index of its place.
    SpotIndex towns_;
    std::vector<Gazetteer::Translation> translations_;
    std::set<std::string_view> languages_;

    std::map<Entry, LocalityId> ids_;
    std::vector<const Entry*> entries_;
};

}  // namespace chemin
