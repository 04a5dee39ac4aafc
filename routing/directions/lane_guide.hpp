#pragma once

#include "routing/directions/lanes.hpp"

namespace chemin {

/// The lanes of the road that leads up to the node before a traversal.
struct LaneAdvice {
    std::size_t traversal = 0;
    std::vector<Lane> lanes;
};

/// Works out where along a leg lanes are shown, and which are valid. Tell it of each junction in turn.
class LaneGuide {
public:
    /// `starts` has the distance along the leg at which each traversal starts. All arguments must outlive the guide.
    LaneGuide(const Roads& roads, std::span<const Traversal> traversals, std::span<const Length> starts)
        : roads_{roads}, traversals_{traversals}, starts_{starts} {}

    /// Whether no arrows hold at the node before a traversal. If nothing is told there, it need not be passed.
    bool is_idle_before(std::size_t traversal) const { return !pending_ && !is_marked(traversal - 1); }

    void pass(const Junction& junction, const std::optional<Maneuver>& maneuver);
    /// Arrows before a roundabout are for the whole turn.
    void enter_roundabout(std::size_t traversal, int angle);
    /// Says that the last maneuver turned out to be the start of a turn by `angle`.
    void widen_last_turn(int angle);

    /// In the order of the leg.
    std::vector<LaneAdvice> finish();

private:
    /// A junction that has lanes, a maneuver, or both.
    struct Site {
        LaneAdvice advice;
        Choices choices;
        std::optional<TurnDirection> turn{};  ///< Set if the driver is told to make one.
        bool repeats_last = false;            ///< Its arrows are those of the site before.
    };

    TextId markings_on(std::size_t traversal) const;
    bool is_marked(std::size_t traversal) const { return !roads_.text(markings_on(traversal)).empty(); }
    Choices choices_at(const Junction& junction) const;

    const Roads& roads_;
    std::span<const Traversal> traversals_;
    std::span<const Length> starts_;
    std::vector<Site> sites_;
    /// The last marked traversal, while some of its arrows are for a turn that is still to come.
    std::optional<std::size_t> pending_;
    bool is_pending_shown_ = false;
};

}  // namespace chemin
