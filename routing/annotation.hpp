#pragma once

#include <vector>

#include "routing/route.hpp"

namespace chemin {

/// The part of a leg between two neighbouring OSM nodes. As in OSRM's annotations, its duration excludes turns. Its
/// price includes turns and booths, so that the prices add up to the leg's.
struct AnnotatedSegment {
    OsmId from;  ///< Both are 0 on a walk across a square.
    OsmId to;
    Quantities driven;
    Quantities entry;                        ///< The turn and the toll booth before it.
    bool is_live;                            ///< Whether traffic gives its speed.
    double factor;                           ///< The request's, on this segment.
    std::optional<DirectedEdge> directed{};  ///< Nothing on a walk across a square.
    Duration usual{};                        ///< What it takes without traffic, and without a time.

    double metres_per_second() const { return driven.length.units() / std::max(driven.duration, Duration{1}).units(); }
    double price(const Costing& costing) const { return costing.tariff().price(driven + entry).total(); }
    double weight(const Costing& costing) const {
        if (costing.metric() != Metric::cheapest) return costing.value(driven, factor);
        return costing.has_factors() ? costing.value(driven, factor) + costing.value(entry, 1) : price(costing);
    }
};

/// As Mapbox words it: `low` down to three quarters of the usual speed, `moderate` to a half, `heavy` to a quarter, and
/// then `severe`. It is `unknown` unless traffic or the hour gives the speed.
std::string_view congestion_of(const Costing& costing, const AnnotatedSegment& segment);

/// Splits a leg into its segments. A leg always has a traversal, so there is at least one.
std::vector<AnnotatedSegment> annotate(const Costing& costing, const Leg& leg);

}  // namespace chemin
