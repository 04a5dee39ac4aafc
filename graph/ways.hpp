#pragma once

#include "graph/directed_edge.hpp"
#include "graph/packed_array.hpp"

namespace chemin {

/// What a sign says.
struct PostedSpeed {
    enum class Kind : std::uint32_t { unknown, none, km_per_hour, miles_per_hour };

    Kind kind = Kind::unknown;
    std::uint32_t value = 0;

    bool operator==(const PostedSpeed&) const = default;
};

/// The OSM ways that the points of `Roads` come from, in their order. All profiles of a map share them.
struct Ways {
    struct Way {
        BothWays<PostedSpeed> limit{};
        std::uint32_t is_driveway = 0;  ///< 1 also for a parking aisle or a drive-through.

        bool operator==(const Way&) const = default;
    };

    PackedArray<std::uint32_t> first_point;
    PackedArray<OsmId> ids;  ///< 0 for a way that the importer has made up.
    PackedArray<Way> attributes;

    /// The index of the way that has this point.
    std::size_t of_point(std::uint32_t point) const {
        std::size_t low = 0;
        for (std::size_t high = first_point.size(); high - low > 1;) {
            const std::size_t middle = (low + high) / 2;
            (first_point[middle] <= point ? low : high) = middle;
        }
        return low;
    }

    static void fields(auto& self, auto visit) {
        visit("first_point", self.first_point);
        visit("ids", self.ids);
        visit("attributes", self.attributes);
    }
};

}  // namespace chemin
