#pragma once

#include <string_view>

#include "graph/packed_array.hpp"

namespace chemin {

/// All roads of one country that lie in the same low-emission zones, or in none.
using TerritoryId = Id<struct TerritoryTag>;

struct Territories {
    static constexpr char kSeparator = '\n';

    Lists<char, TerritoryId> countries;  ///< Codes of ISO 3166-1, in upper case. Empty on the open sea.
    Lists<char, TerritoryId> zones;      ///< Their names, with `kSeparator` between two.
    PackedArray<TerritoryId, EdgeId> of_edge;

    std::string_view country(TerritoryId id) const { return {countries[id].data(), countries[id].size()}; }
    std::string_view zone_names(TerritoryId id) const { return {zones[id].data(), zones[id].size()}; }

    static void fields(auto& self, auto visit) {
        visit("countries", self.countries);
        visit("zones", self.zones);
        visit("of_edge", self.of_edge);
    }
};

}  // namespace chemin
