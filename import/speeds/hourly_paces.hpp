#pragma once

#include <vector>

#include "graph/roads.hpp"

namespace chemin {

/// How the durations of one profile's roads follow the hours of the week.
struct HourlyPaces {
    using Curve = std::vector<std::uint16_t>;  ///< As `SpeedCurve::paces`, for each hour of the week.

    IdVector<CurveId, Curve> curves{};
    IdVector<DirectedEdge, CurveId> of_edge{};  ///< Invalid for a road that is the same at all hours.
};

/// Gives a road another duration, and the fuel that goes with it. Nothing else may share the edges.
inline void set_duration(std::span<Edge> edges, const Vehicle& vehicle, DirectedEdge directed, Duration duration) {
    Edge& edge = edges[directed.edge().value];
    EdgeDirection& along = edge.directions[directed.direction()];
    const auto speed = [&](Duration taken) { return 3.6 * edge.length.get().units() / taken.units(); };
    along.fuel = Fuel::at_least(along.fuel.get().units() * vehicle.fuel_ratio(speed(duration), speed(along.duration)));
    along.duration = duration;
}

}  // namespace chemin
