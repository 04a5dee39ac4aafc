#include "routing/weights/factor_areas.hpp"

#include <algorithm>
#include <iterator>

namespace chemin {
namespace {

std::vector<Polygon> polygons_of(std::span<const FactorArea> areas) {
    std::vector<Polygon> polygons;
    for (const FactorArea& area : areas) std::ranges::copy(area.parts, std::back_inserter(polygons));
    return polygons;
}

}  // namespace

FactorAreas::FactorAreas(std::span<const FactorArea> areas) : polygons_{polygons_of(areas)} {
    std::vector<PolygonFactor> discounts;
    std::vector<PolygonFactor> surcharges;
    for (std::size_t area = 0; area < areas.size(); ++area) {
        const auto& [parts, factor] = areas[area];
        factors_.insert(factors_.end(), parts.size(), {area, factor});
        discounts.insert(discounts.end(), parts.size(), {area, std::min(factor, 1.0)});
        surcharges.insert(surcharges.end(), parts.size(), {area, std::max(factor, 1.0)});
    }
    for (std::size_t polygon = 0; polygon < factors_.size(); ++polygon) {
        if (factors_[polygon].value < 1) least_ = std::min(least_, polygons_.product_near(polygon, discounts));
        if (factors_[polygon].value > 1) most_ = std::max(most_, polygons_.product_near(polygon, surcharges));
    }
}

double FactorAreas::along(std::span<const Coordinate> line) const {
    double metres = 0;
    double extra = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = metres_between(line[i - 1], line[i]);
        metres += length;
        extra += length * (polygons_.mean_product(line[i - 1], line[i], factors_) - 1);
    }
    return metres > 0 ? std::max(1 + extra / metres, least_) : 1;
}

double FactorAreas::along(const Roads& roads, DirectedEdge directed, Length from, Length to) const {
    if (from == to || !polygons_.is_near(roads.start_point(directed), to.units())) return 1;
    const Shape shape{roads, directed};
    double extra = 0;
    for (std::size_t i = shape.segment_from(from), last = shape.segment_to(to); i <= last; ++i) {
        const Length start = std::max(from, shape.offset(i));
        const Length end = std::min(to, shape.offset(i + 1));
        extra +=
            (end - start).units() * (polygons_.mean_product(shape.point_at(start), shape.point_at(end), factors_) - 1);
    }
    return std::max(1 + extra / (to - from).units(), least_);
}

}  // namespace chemin
