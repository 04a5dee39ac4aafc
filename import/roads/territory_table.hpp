#pragma once

#include <map>

#include "graph/territories.hpp"
#include "import/osm/boundaries.hpp"

namespace chemin {

/// Gives one profile's edges their territories.
class TerritoryTable {
public:
    /// `zones` are those of low emissions. Both must outlive the table.
    TerritoryTable(const Extract& extract, const Boundaries& zones) : extract_{extract}, zones_{zones} {}

    /// Of the next edge. All its nodes must have a location.
    void add(const Country& country, std::span<const NodeIndex> nodes);
    Territories finish() &&;

private:
    using Territory = std::pair<std::string_view, std::vector<std::size_t>>;

    std::vector<std::size_t> zones_along(std::span<const NodeIndex> nodes) const;

    const Extract& extract_;
    const Boundaries& zones_;
    std::map<Territory, TerritoryId> ids_;
    PackedArray<TerritoryId, EdgeId>::Builder of_edge_;
};

}  // namespace chemin
