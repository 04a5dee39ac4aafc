#pragma once

#include "routing/weights/costing.hpp"

namespace chemin {

/// How unlikely a stretch of driving is, in decimetres of an ordinary road. It is mostly length, and partly time, since
/// people prefer quick roads and few turns. The time is the stored one: a jam makes a road no less likely to be in.
/// Satisfies `Weights`.
class Effort {
public:
    explicit Effort(const Costing& costing)
        : by_length_{costing.by_length()},
          stored_{*costing.network().stored.roads},
          time_share_{costing.metric() == Metric::shortest ? 0 : kTimeShare},
          per_time_{time_share_ * kUsualPaces[static_cast<std::size_t>(stored_.vehicle.mode)]} {}

    /// Tells which roads may be used.
    const Costing& costing() const { return by_length_; }

    /// Of some length of a vertex's road. At most twice that length.
    Cost along(VertexId vertex, Length length) const {
        const double time_per_length = stored_.pace(stored_.directed_edge_of[vertex]);
        return static_cast<Cost>(static_cast<double>(length.count) *
                                 std::min(1 - time_share_ + per_time_ * time_per_length, 2.0));
    }

    /// Boarding a ferry takes minutes, but is no less likely than any other turn.
    Cost of_turn(Duration time) const {
        constexpr Duration kLongest{2000};
        return static_cast<Cost>(per_time_ * static_cast<double>(std::min(time, kLongest).count));
    }

    Cost passing(VertexId vertex) const {
        return by_length_.passing(vertex) == kInfinity
                   ? kInfinity
                   : along(vertex, stored_.length(stored_.directed_edge_of[vertex]));
    }
    Cost turning(const Arc& arc) const { return of_turn(Duration{arc.cost}); }

private:
    static constexpr double kTimeShare = 0.3;
    /// In decimetres for each hundredth of a second, by `TravelMode`.
    static constexpr std::array kUsualPaces{1.0, 0.45, 0.14};

    Costing by_length_;
    const Roads& stored_;
    double time_share_;
    double per_time_;
};

}  // namespace chemin
