#pragma once

#include "engine/learning/observations.hpp"
#include "import/speeds/hourly_paces.hpp"

namespace chemin {

/// How far the durations of like elements are expected to differ together from the map's, as standard deviations of
/// their logarithm.
struct Spreads {
    float always = 0;
    float with_traffic = 0;  ///< For each unit of `LearntPeriods::levels`.
    float by_period = 0;
};

/// Something that an element has in common with others: its class, its district, its street, or only itself.
struct Likeness {
    std::uint64_t key;
    const Spreads* spreads;
    float weight = 1;  ///< How much the element is of it.
};

/// What is learnt of one element is lent to all that share one of these. So each road follows its own drives if it has
/// many, and otherwise those of its street, its district and its class.
std::vector<Likeness> likenesses_of(const Roads& roads, const HourlyPaces& paces, const Element& element);

}  // namespace chemin
