#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "graph/roads.hpp"
#include "support/text.hpp"

namespace chemin {

inline constexpr Traits kAllRoadKinds = [] {
    Traits all;
    for (const auto& [name, trait] : kRoadKinds) all.set(trait);
    return all;
}();

/// All that factors by name can tell of a road.
struct RoadType {
    HighwayId highway{};
    Traits kinds{};  ///< Those of `kRoadKinds`.

    static RoadType of(const Roads& roads, DirectedEdge directed) {
        return {roads.highway(directed), roads.traits(directed).among(kAllRoadKinds)};
    }
    /// A kind of `kRoadKinds` or else a `highway`, in any letter case.
    static std::optional<RoadType> named(std::string_view name) {
        const std::string word = lower_case(trim(name));
        for (const auto& [kind, trait] : kRoadKinds) {
            if (kind == word) return {{.kinds = trait}};
        }
        const std::optional<HighwayId> highway = chemin::named<HighwayId>(kHighwayNames, word);
        return highway && !word.empty() ? std::optional{RoadType{*highway}} : std::nullopt;
    }

    auto operator<=>(const RoadType&) const = default;
};

/// A toll booth counts as a toll road of no `highway`.
inline constexpr RoadType kBooth{{}, Trait::toll};

/// Multiplies the weight of some roads.
struct Factor {
    static constexpr double kLeast = 0.1;
    static constexpr double kMost = 100;

    RoadType roads;  ///< Either one `highway` or one kind.
    double value = 1;

    bool applies_to(RoadType type) const {
        return roads.kinds.empty() ? type.highway == roads.highway : type.kinds.has(roads.kinds);
    }
    auto operator<=>(const Factor&) const = default;
};

/// The product of the factors that apply.
inline double factor_for(std::span<const Factor> factors, RoadType type) {
    double product = 1;
    for (const Factor& factor : factors) product *= factor.applies_to(type) ? factor.value : 1;
    return product;
}

}  // namespace chemin
