#pragma once

#include "routing/isochrone/raster.hpp"
#include "routing/isochrone/reach.hpp"
#include "routing/router.hpp"

namespace chemin {

/// Snaps the centre of an isochrone: to the nearest road if a route leads from there to the fallback (backward: from
/// the fallback to there), and otherwise to the fallback. Throws `Refusal` if no road is near.
Snap isochrone_centre(Router& router, const Costing& costing, const Waypoint& waypoint, Direction direction);

/// Outlines the land that lies close to a reached road, and nearer to it than to any that is not reached, for one limit
/// after another. Each result holds the one before.
class ReachOutliner {
public:
    /// `costing` must have roads. It and `centres`, of which there must be one, must outlive the outliner.
    ReachOutliner(const Costing& costing, std::span<const Snap> centres, Direction direction, std::size_t limit_count);

    /// `reached` must hold all that it did in the call before. Points are in degrees, and longitudes may run past the
    /// antimeridian.
    std::vector<Outline> outline(std::span<const EdgeInterval> reached);

private:
    /// A reached segment of road, on the plane.
    struct Line {
        Vector from;
        Vector to;
    };

    std::vector<Line> lines_of(std::span<const EdgeInterval> reached) const;
    double diameter_of(std::span<const Line> lines) const;
    void add_rasters(std::span<Line> lines, std::vector<Raster>& rasters) const;
    bool is_cut_off(EdgeId edge) const;
    void draw_other_roads(Raster& raster, Vector low, Vector high) const;

    const Costing& costing_;
    std::span<const Snap> centres_;
    Plane plane_;
    std::size_t limit_count_;
    IdVector<ComponentId, bool> is_joined_;  ///< Whether a route joins it and a centre, in the isochrone's direction.
    std::uint32_t last_rank_ = 0;            ///< The highest `Edge::component` of a centre.
    std::size_t limits_done_ = 0;
    double diameter_ = 0;          ///< Of the reach of one centre, in metres. It sets the level of detail.
    std::vector<Raster> rasters_;  ///< Of the last limit.
};

}  // namespace chemin
