#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "routing/directions/lanes.hpp"
#include "routing/directions/steps.hpp"

namespace chemin {

/// The description of one step. The fields are those of OSRM's RouteStep and StepManeuver; any text may be empty.
struct Instruction {
    Maneuver maneuver;
    Bearing bearing_before = 0;
    Bearing bearing_after = 0;
    std::span<const Coordinate> line{};  ///< Starts at the maneuver.
    std::string_view mode{};
    std::string_view driving_side{};
    std::string_view name{};
    std::string_view ref{};
    std::string_view pronunciation{};
    std::string_view destinations{};
    std::string_view exits{};
    std::string_view rotary_name{};
    std::string_view rotary_pronunciation{};
    std::size_t via_point = 0;  ///< Which one an arrival is at, from 1. It is 0 at the route's end.
};

/// A junction that a step passes, or an end of its leg, as in OSRM's Intersection.
struct PassedIntersection {
    Coordinate location;
    std::span<const Branch> branches;
    std::optional<std::size_t> in{};   ///< The branch by which it is reached; none at a departure.
    std::optional<std::size_t> out{};  ///< The branch by which it is left; none at an arrival.
    Traits traits{};                   ///< Those of the outgoing road.
    std::span<const Lane> lanes{};     ///< Those of the incoming road.

    /// Calls `visit(name)` for each of OSRM's `classes`.
    void for_each_class(auto visit) const {
        for (const auto& [name, trait] : kRoadKinds) {
            if (traits.has(trait)) visit(name);
        }
        if (traits.has(Trait::destination_only)) visit(std::string_view{"restricted"});
    }
};

/// Describes the steps of one leg. What it returns points into its own buffers, and holds until the next call of the
/// same function.
class StepDescriber {
public:
    /// `network` must have roads, and both it and `route` must outlive the describer.
    StepDescriber(const LiveNetwork& network, const Route& route, std::size_t leg);

    /// `step` must be one of `steps_of` this leg.
    Instruction describe(const Step& step);

    /// Calls `visit(intersection)` for the place of the step's maneuver, and for each junction up to the next.
    void for_each_intersection(const Step& step, auto visit) {
        if (step.first == 0 || step.first == traversals_.size()) visit(end_of_leg(step));
        const std::size_t last = std::min(std::max(step.last, step.first + 1), traversals_.size());
        for (std::size_t i = std::max<std::size_t>(step.first, 1); i < last; ++i) {
            const bool is_junction = roads_.exits[roads_.start(traversals_[i].directed)].size() > 2;
            if (i == step.first || is_junction) visit(intersection_before(step, i));
        }
    }

private:
    Coordinate place_before(std::size_t traversal) const;
    PassedIntersection end_of_leg(const Step& step);
    PassedIntersection intersection_before(const Step& step, std::size_t traversal);

    const LiveNetwork& network_;
    const Roads& roads_;
    std::span<const Traversal> traversals_;
    const Snap& start_;
    const Snap& end_;
    std::size_t via_point_;
    std::vector<Coordinate> line_;
    Intersection intersection_;
    Branch only_branch_;
};

}  // namespace chemin
