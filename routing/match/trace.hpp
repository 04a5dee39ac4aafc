#pragma once

#include <span>
#include <vector>

#include "routing/snapping/snapper.hpp"

// Prepares the fixes of a real receiver for matching.
namespace chemin {

/// One point of a GPS trace.
struct Fix {
    Waypoint waypoint;
    double accuracy = 5;  ///< The standard deviation of its error along each axis, in metres.
    std::optional<double> time{};

    Coordinate place() const { return waypoint.location; }
};

/// Also sets how far from the fix roads are looked for.
void set_accuracy(Fix& fix, double accuracy);

/// The accuracy of the receiver, from how far the trace lies from the roads and how much it jitters.
double estimate_accuracy(Snapper& snapper, const Costing& costing, std::span<const Fix> fixes);

/// Leaves out each fix that no vehicle could have got to and back from in the time.
void drop_spikes(std::vector<Fix>& fixes);

/// The mean of some fixes in a row, which is more accurate than any of them.
struct Anchor {
    Fix mean;
    std::span<const Fix> fixes;
};

/// Joins the fixes that lie too close together for their noise, and those of a standstill. Between two anchors the
/// vehicle has then really moved. The first and the last fix stay by themselves.
std::vector<Anchor> anchors_of(std::span<const Fix> fixes);

/// Fixes in a row that stay in one place.
struct Standstill {
    std::size_t first;
    std::size_t last;
    Coordinate place;
};

/// Those that last at least so long, also if the receiver was off meanwhile. The fixes must have times.
std::vector<Standstill> standstills_of(std::span<const Fix> fixes, double least_seconds);

}  // namespace chemin
