#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "routing/clock/timed_roads.hpp"
#include "routing/live/live_network.hpp"
#include "routing/weights/barred_territories.hpp"
#include "routing/weights/factor_areas.hpp"
#include "routing/weights/factors.hpp"
#include "routing/weights/request_weights.hpp"

namespace chemin {

/// The vehicles that the same limits stop.
struct SizeClass {
    Size smallest;
    bool opens_roads = false;  ///< Whether they fit some limit that the profile's own vehicle does not.
};

/// How a request's weights differ from those of a network's metric. Requests whose options come to the same thing on
/// that network have the same weighting: 6 litres at 2 and 4 litres at 3, or two heights with no mapped limit between.
struct Weighting {
    /// Throws `Refusal` for options that the network cannot serve.
    static Weighting of(const LiveNetwork& network, const Request& request);

    /// That of a request with no option but its metric.
    static const Weighting& plain(Metric metric);

    /// Gives it a scale of its own. The factors must be set first, and the network must have roads.
    ///
    /// Its weights are as fine as they can be while a long route still fits a hierarchy's 32 bits: in a city, about a
    /// five-hundredth of the unit of the stored ones. A request's are rounded up and a bound's down, so that no
    /// rounding lifts a bound above a request.
    void set_rates(const LiveNetwork& network, const Rates& rates, Rounding direction);

    bool has_factors() const { return !factors.empty() || areas; }
    bool closes_roads() const { return !excluded.empty() || !barred.empty() || size || avoided; }
    /// If so, no stored index is a bound, since each lacks some road.
    bool opens_roads() const { return size && size->opens_roads; }

    /// Whether the two give the same weight to every road that both allow.
    bool weighs_like(const Weighting& other) const;
    /// Whether `other` closes every road that this one does.
    bool closes_no_more_than(const Weighting& other) const;

    Metric metric = Metric::fastest;

    std::optional<WeightScale> scale{};  ///< Nothing: the metric's own weights, with no factors.
    Rounding rounding = Rounding::down;
    std::vector<Factor> factors{};  ///< Sorted.
    std::shared_ptr<const FactorAreas> areas{};

    Traits excluded{};
    BarredTerritories barred{};
    std::optional<SizeClass> size{};  ///< Nothing: the profile's own.
    std::shared_ptr<const PolygonIndex> avoided{};

    /// Each road has its least weight within it. Nothing: its stored one, or that of the traffic which holds now.
    std::optional<Period> period{};
};

}  // namespace chemin
