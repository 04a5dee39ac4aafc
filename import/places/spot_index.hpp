#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {

/// Finds numbered spots near a place, by a sweep along their latitudes. It suits spots that lie thinly, such as those
/// of one name.
class SpotIndex {
public:
    struct Spot {
        Coordinate location;
        std::size_t number;
    };

    void add(Spot spot) { spots_.push_back(spot); }
    /// Call this after the last `add`.
    void sort() { std::ranges::stable_sort(spots_, {}, latitude_of); }
    const std::vector<Spot>& spots() const { return spots_; }

    /// Calls `visit(number, metres away)`.
    void for_each_within(Coordinate place, double metres, auto visit) const {
        const Plane plane{place};
        const double band = metres / kMetresPerDegree;
        auto spot = std::ranges::lower_bound(spots_, place.lat() - band, {}, latitude_of);
        for (; spot != spots_.end() && spot->location.lat() <= place.lat() + band; ++spot) {
            if (const double away = plane.distance(place, spot->location); away <= metres) visit(spot->number, away);
        }
    }

    /// The number of the nearest spot within `most_metres` for which `counts(number, metres away)` holds.
    std::optional<std::size_t> nearest(Coordinate place, double most_metres, auto counts) const {
        std::optional<std::pair<double, std::size_t>> best;
        for (const double share : {1.0 / 16, 1.0 / 4, 1.0}) {
            for_each_within(place, share * most_metres, [&](std::size_t number, double away) {
                if ((!best || away < best->first) && counts(number, away)) best = {away, number};
            });
            if (best) return best->second;
        }
        return std::nullopt;
    }

private:
    static double latitude_of(const Spot& spot) { return spot.location.lat(); }

    std::vector<Spot> spots_;
};

}  // namespace chemin
