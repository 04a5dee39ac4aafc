#pragma once

#include "graph/roads.hpp"
#include "tests/helpers/dice.hpp"

namespace chemin::test {

/// A crooked grid with gaps, one-ways, parallel roads and turn restrictions. A varied town also has loops, and all
/// kinds of roads, tolls, limits and barriers.
struct RandomTown {
    enum class Kind : std::uint8_t { plain, low_bridges, varied };

    struct Street {
        std::size_t from;
        std::size_t to;
        Coordinate bend;
        bool one_way;
        double height = 9;  ///< Of the tallest vehicle that passes. It is not set in a varied town.
    };

    struct Restriction {
        std::vector<std::size_t> streets;
        std::vector<std::size_t> corners;  ///< Between them.
        bool only;
    };

    RandomTown(std::uint64_t seed, Kind kind, std::size_t side = 9);

    Coordinate anywhere();
    std::vector<Coordinate> anywhere(std::size_t count);

    /// Prices, exclusions, a polygon and a size, each by chance, as a URL's options.
    std::string weight_options();
    /// Likewise factors and areas.
    std::string factor_options();
    /// CSV of speeds for a share of the segments. Some close theirs, and some may be empty.
    std::string speeds(const Roads& roads, double share, double share_restored = 0);

    Dice dice;
    double extent;
    std::vector<Coordinate> corners;
    std::vector<Street> streets;
    std::vector<Restriction> restrictions;
    std::string xml;
};

}  // namespace chemin::test
