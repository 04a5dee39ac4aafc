#pragma once

#include <optional>

#include "graph/gazetteer.hpp"

namespace chemin {

/// Below this confidence, a result is a guess.
inline constexpr double kLeastSure = 0.5;

/// A place, a house on it or its crossing with another street, and how well it answers a search.
struct PlaceHit {
    PlaceId place;
    Coordinate location;
    LocalityId locality;
    std::optional<std::uint32_t> house{};  ///< Its index among the street's.
    PlaceId other_street{};
    double points = 0;  ///< For how well it fits the text, and how near it is.
    double confidence = 1;
    std::uint32_t importance = 0;

    /// A city gets 30 points more than a shop.
    static double points_for(std::uint32_t importance) { return 0.2 * importance; }
    double score() const { return points + points_for(importance); }
    auto identity() const { return std::tuple{place, house, other_street}; }
};

}  // namespace chemin
