#pragma once

#include "graph/roads.hpp"
#include "import/osm/extract.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// Collects the nodes of the ways that any profile uses, and stores each way once. Ways come in the order in which
/// edges first need them, so those that are near on the map are near here, and pack well.
class PointTable {
public:
    /// `extract` must outlive the table.
    explicit PointTable(const Extract& extract)
        : extract_{extract}, first_of_way_(extract.ways.size(), kNotStored), description_of_way_(extract.ways.size()) {}

    /// Keeps what `Ways` needs of a way's tags, which may be gone when it is added.
    void describe(WayIndex way, const Tags& tags);

    /// Returns where a way of the extract starts in the table.
    std::uint32_t add(WayIndex way) {
        if (first_of_way_[way] == kNotStored) first_of_way_[way] = enlist(way, extract_.ways[way].nodes.size());
        return first_of_way_[way];
    }

    /// The same for a way that the importer has made up. At least one of its nodes must have a location.
    std::uint32_t add(std::span<const NodeIndex> nodes) {
        made_up_.emplace_back(nodes.begin(), nodes.end());
        return enlist({}, nodes.size());
    }

    /// Sets `roads.points`, `osm_nodes`, `heights` and `ways`. They take no memory before. This must be the last call.
    void move_into(Roads& roads);

private:
    static constexpr std::uint32_t kNotStored = WayIndex::kNone;

    std::uint32_t enlist(WayIndex way, std::size_t size);
    void write(std::span<const NodeIndex> nodes);
    Ways ways() const;

    const Extract& extract_;
    std::vector<WayIndex> order_;  ///< An invalid one stands for the next of `made_up_`.
    std::vector<std::vector<NodeIndex>> made_up_;
    std::size_t size_ = 0;
    IdVector<WayIndex, std::uint32_t> first_of_way_;
    IdVector<WayIndex, std::uint16_t> description_of_way_;
    std::vector<Ways::Way> descriptions_{{}};  ///< Each once.
    PackedArray<Coordinate>::Builder points_;
    PackedArray<OsmId>::Builder osm_nodes_;
    PackedArray<std::int32_t>::Builder heights_;
    PackedArray<std::uint32_t>::Builder first_between_;
    PackedArray<std::int32_t>::Builder between_;
};

}  // namespace chemin
