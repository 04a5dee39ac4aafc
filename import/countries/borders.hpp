#pragma once

#include <memory>
#include <string>

#include "graph/geo.hpp"

namespace chemin {

/// A country, or a territory with traffic laws of its own, such as Hong Kong.
struct Country {
    /// The open sea.
    static const Country& none();

    std::string code;  ///< Of ISO 3166-1, in lower case. Empty for none.
    bool drives_on_left = false;
};

/// Finds countries by the borders of the Rapid editor's country-coder. They are drawn to put each settlement on its own
/// side, and are coarse between settlements.
class CountryFinder {
public:
    CountryFinder();
    ~CountryFinder();
    CountryFinder(const CountryFinder&) = delete;
    CountryFinder& operator=(const CountryFinder&) = delete;

    /// The result lasts as long as the program.
    const Country& country_at(Coordinate place);

private:
    class Shapes;

    std::unique_ptr<Shapes> shapes_;
};

}  // namespace chemin
