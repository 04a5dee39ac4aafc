#pragma once

#include "routing/route.hpp"

namespace chemin {

/// The roads that a matched trace has driven, which can be cut anywhere. A place on it is its distance from the start.
class DrivenPath {
public:
    explicit DrivenPath(const LiveRoads& roads) : roads_{roads} {}

    /// `leg` must start where the path ends, and have no walks across squares. All else needs at least one.
    void append(const Leg& leg);

    Length length() const { return starts_.back(); }
    /// Of the places between `from` and `to`, the one nearest to `location`.
    Length nearest(Coordinate location, Length from, Length to) const;
    Snap snap_at(Length place, Coordinate input_location) const;
    Leg between(Length from, Length to) const;

private:
    /// The traversal that leads up to `place`.
    std::size_t traversal_at(Length place) const;
    /// The part of a traversal that lies between two places.
    Traversal part_of(std::size_t traversal, Length from, Length to) const;

    const LiveRoads& roads_;
    std::vector<Traversal> traversals_;
    std::vector<Length> starts_{Length{}};  ///< Of each traversal, and then the end of the last.
};

}  // namespace chemin
