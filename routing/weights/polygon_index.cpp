#include "routing/weights/polygon_index.hpp"

#include <boost/container/small_vector.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <cassert>

#include "support/work_limit.hpp"

BOOST_GEOMETRY_REGISTER_POINT_2D(chemin::Vector, double, boost::geometry::cs::cartesian, x, y)

// Points here are in the units of `Coordinate`, but their longitudes may run past the antimeridian. They are whole
// numbers, so the tests below are exact.
namespace chemin {
namespace {

namespace bg = boost::geometry;
using Envelope = bg::model::box<Vector>;

constexpr double kFullTurn = 2 * Coordinate::kHalfTurn;

Vector point_of(Coordinate place) { return {static_cast<double>(place.x), static_cast<double>(place.y)}; }

/// `place`, reached from `origin` the short way round the Earth.
Vector point_near(Coordinate origin, Coordinate place) {
    return {static_cast<double>(origin.x + eastward(origin, place)), static_cast<double>(place.y)};
}

/// Whether a ring spans at most a quarter of the Earth, if its corners are taken the short way round. Only then is it
/// meant to cross the antimeridian, and not to be as wide as its longitudes say.
bool is_narrow(const Ring& ring) {
    const auto east = [&](Coordinate corner) { return point_near(ring.front(), corner).x; };
    const auto [western, eastern] = std::ranges::minmax(ring, {}, east);
    return east(western) < east(eastern) && east(eastern) - east(western) <= kFullTurn / 4;
}

}  // namespace

struct LineSegment {
    Vector from;
    Vector to;

    Envelope envelope() const {
        return {{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}};
    }

    /// 1 if `point` lies to the left of the line, -1 if to the right, and 0 if on it.
    int side_of(Vector point) const {
        const auto wide = [](double steps) { return __int128_t{static_cast<std::int64_t>(steps)}; };
        const __int128_t turn =
            wide(to.x - from.x) * wide(point.y - from.y) - wide(to.y - from.y) * wide(point.x - from.x);
        return static_cast<int>(turn > 0) - static_cast<int>(turn < 0);
    }

    /// The envelopes of the two must intersect.
    bool meets(const LineSegment& other) const {
        return side_of(other.from) * side_of(other.to) <= 0 && other.side_of(from) * other.side_of(to) <= 0;
    }
};

class PolygonIndex::Index {
public:
    explicit Index(const std::vector<Polygon>& polygons) {
        std::vector<std::pair<Envelope, Side>> sides;
        std::vector<std::pair<Envelope, std::size_t>> outlines;
        for (const Polygon& rings : polygons) {
            const Coordinate origin = rings.front().front();
            const bool wraps = is_narrow(rings.front());
            const auto point_at = [&](Coordinate corner) {
                return wraps ? point_near(origin, corner) : point_of(corner);
            };
            const std::size_t first_side = sides.size();
            Envelope envelope{point_of(origin), point_of(origin)};
            for (const Ring& ring : rings) {
                for (std::size_t i = 0; i < ring.size(); ++i) {
                    const LineSegment line{point_at(ring[i]), point_at(ring[(i + 1) % ring.size()])};
                    sides.push_back({line.envelope(), {line, &ring != &rings.front()}});
                    bg::expand(envelope, line.from);
                }
            }
            if (polygons.size() > 1) own_sides_.emplace_back(sides.begin() + first_side, sides.end());
            outlines.emplace_back(envelope, outlines.size());
        }
        for (const auto& outline : outlines) envelopes_.push_back(outline.first);
        sides_ = {sides.begin(), sides.end()};
        polygons_ = {outlines.begin(), outlines.end()};
        bg::convert(polygons_.bounds(), bounds_);
        const double poleward = std::max(-bounds_.min_corner().y, bounds_.max_corner().y) / Coordinate::kPerDegree;
        steps_per_metre_ =
            Coordinate::kPerDegree / kMetresPerDegree / std::max(std::cos(poleward * kRadiansPerDegree), 1e-6);
    }

    /// Whether `holds(shift)` for a shift of 0, 360 or -360 degrees that makes `envelope` meet the polygons' bounds.
    bool for_any_shift(const Envelope& envelope, auto holds) const {
        return std::ranges::any_of(std::array<Vector, 3>{{{0, 0}, {kFullTurn, 0}, {-kFullTurn, 0}}}, [&](Vector shift) {
            return bg::intersects(Envelope{envelope.min_corner() + shift, envelope.max_corner() + shift}, bounds_) &&
                   holds(shift);
        });
    }

    /// A box that contains everything within `metres` of `centre`, at the latitudes of the polygons.
    Envelope around(Vector centre, double metres) const {
        constexpr double kMargin = 1.5;
        const Vector reach = Vector{1, 1} * (metres * steps_per_metre_ * kMargin);
        return {centre - reach, centre + reach};
    }

    bool covers(Vector point) const {
        bool is_covered = false;
        for_each_in(polygons_, {point, point}, [&](const auto& polygon) {
            is_covered = is_covered || is_inside(point, polygon.second, polygon.first.max_corner().x);
        });
        return is_covered;
    }

    bool has_side_near(const Envelope& envelope) const {
        return sides_.qbegin(bg::index::intersects(envelope)) != sides_.qend();
    }

    bool has_side_across(const LineSegment& line) const {
        bool is_crossed = false;
        for_each_in(sides_, line.envelope(),
                    [&](const auto& side) { is_crossed = is_crossed || line.meets(side.second.line); });
        return is_crossed;
    }

    // The sides cut the line into pieces, each of which lies wholly inside or wholly outside of every polygon.
    double mean_product(const LineSegment& line, std::span<const PolygonFactor> factors) const {
        const Vector along = line.to - line.from;
        std::vector<double> cuts{0, 1};
        for_each_in(sides_, line.envelope(), [&](const auto& entry) {
            const LineSegment& side = entry.second.line;
            const double sine = cross(along, side.to - side.from);
            if (sine != 0 && line.meets(side))
                cuts.push_back(std::clamp(cross(side.from - line.from, side.to - side.from) / sine, 0.0, 1.0));
        });
        std::ranges::sort(cuts);
        double extra = 0;
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const Vector middle = line.from + along * ((cuts[i - 1] + cuts[i]) / 2);
            const Vector point{std::round(middle.x), std::round(middle.y)};
            const double product = product_in({point, point}, factors, [&](const auto& polygon) {
                return is_inside(point, polygon.second, polygon.first.max_corner().x);
            });
            extra += (cuts[i] - cuts[i - 1]) * (std::min(product, kHighestProduct) - 1);
        }
        return 1 + extra;
    }

    double product_near(std::size_t own, std::span<const PolygonFactor> factors) const {
        return product_in(envelopes_[own], factors, [](const auto& /*polygon*/) { return true; });
    }

private:
    /// Keeps a great many areas on top of each other from reaching infinity.
    static constexpr double kHighestProduct = 1e12;

    struct Side {
        LineSegment line;
        bool is_of_hole;
    };

    template <class T>
    using Tree = bg::index::rtree<std::pair<Envelope, T>, bg::index::linear<8>>;

    /// Long sides have boxes that meet everything, so the work is counted by what is found.
    static void for_each_in(const auto& tree, const Envelope& envelope, auto visit) {
        WorkLimit::spend(1 +
                         tree.query(bg::index::intersects(envelope), boost::make_function_output_iterator(visit)) / 4);
    }

    /// Over the areas that have a polygon in `envelope` for which `counts` holds.
    double product_in(const Envelope& envelope, std::span<const PolygonFactor> factors, auto counts) const {
        boost::container::small_vector<PolygonFactor, 8> found;
        for_each_in(polygons_, envelope, [&](const auto& polygon) {
            if (counts(polygon)) found.push_back(factors[polygon.second]);
        });
        std::ranges::sort(found, {}, &PolygonFactor::area);
        double product = 1;
        for (std::size_t i = 0; i < found.size(); ++i)
            product *= i > 0 && found[i].area == found[i - 1].area ? 1 : found[i].value;
        return product;
    }

    /// The winding number test: counts the sides that cross a ray from `point` to the polygon's eastern end, upward
    /// ones as 1 and downward ones as -1.
    bool is_inside(Vector point, std::size_t polygon, double east) const {
        int outline_winding = 0;
        int hole_winding = 0;
        bool is_on_side = false;
        for_each_in(own_sides_.empty() ? sides_ : own_sides_[polygon], {point, {east, point.y}},
                    [&](const std::pair<Envelope, Side>& entry) {
                        const auto& [envelope, side] = entry;
                        const int left = side.line.side_of(point);
                        const int rise =
                            static_cast<int>(side.line.to.y > point.y) - static_cast<int>(side.line.from.y > point.y);
                        is_on_side = is_on_side || (left == 0 && envelope.min_corner().x <= point.x);
                        if (rise == left) (side.is_of_hole ? hole_winding : outline_winding) += rise;
                    });
        return is_on_side || (outline_winding != 0 && hole_winding % 2 == 0);
    }

    Tree<Side> sides_;
    std::vector<Tree<Side>> own_sides_;  ///< Of each polygon, if there are several.
    Tree<std::size_t> polygons_;
    std::vector<Envelope> envelopes_;  ///< Of each polygon.
    Envelope bounds_;
    double steps_per_metre_ = 0;  ///< Units of longitude per metre, where the polygons come closest to a pole.
};

PolygonIndex::PolygonIndex(std::vector<Polygon> polygons) : polygons_{std::move(polygons)} {
    assert(!polygons_.empty() && std::ranges::none_of(polygons_, &Polygon::empty));
    index_ = std::make_unique<const Index>(polygons_);
}

PolygonIndex::~PolygonIndex() = default;

bool PolygonIndex::cover(Coordinate place) const {
    const Vector point = point_of(place);
    return index_->for_any_shift({point, point}, [&](Vector shift) { return index_->covers(point + shift); });
}

std::size_t PolygonIndex::bytes() const {
    // Roughly a corner, and its side in two trees.
    constexpr std::size_t kBytesPerCorner = 250;
    std::size_t corners = 0;
    for (const Polygon& rings : polygons_) {
        for (const Ring& ring : rings) corners += ring.size();
    }
    return corners * kBytesPerCorner;
}

bool PolygonIndex::is_near(Coordinate place, double metres) const {
    return index_->for_any_shift(index_->around(point_of(place), metres), [](Vector) { return true; });
}

double PolygonIndex::mean_product(Coordinate from, Coordinate to, std::span<const PolygonFactor> factors) const {
    assert(factors.size() == polygons_.size());
    const LineSegment line{point_of(from), point_near(from, to)};
    double mean = 1;
    index_->for_any_shift(line.envelope(), [&](Vector shift) {
        mean = index_->mean_product({line.from + shift, line.to + shift}, factors);
        return mean != 1;
    });
    return mean;
}

double PolygonIndex::product_near(std::size_t polygon, std::span<const PolygonFactor> factors) const {
    assert(polygon < polygons_.size() && factors.size() == polygons_.size());
    return index_->product_near(polygon, factors);
}

// A box that no side enters lies wholly inside or wholly outside.
bool PolygonIndex::cover(const Box& box) const {
    const Vector low = point_of(box.min);
    const Vector high = point_of(box.max);
    return index_->for_any_shift({low, high}, [&](Vector shift) {
        return !index_->has_side_near({low + shift, high + shift}) && index_->covers(low + shift);
    });
}

// A line that crosses no side lies wholly inside or wholly outside.
bool PolygonIndex::touch(const Roads& roads, DirectedEdge directed, Length from, Length to) const {
    assert(from <= to);
    const Shape shape{roads, directed};
    const Coordinate start = shape.point(0);
    return index_->for_any_shift(index_->around(point_of(start), to.units()), [&](Vector shift) {
        Vector last = point_near(start, shape.point_at(from)) + shift;
        const auto crosses_side_to = [&](Coordinate place) {
            const Vector next = point_near(start, place) + shift;
            return index_->has_side_across({std::exchange(last, next), next});
        };
        for (std::size_t i = shape.segment_from(from) + 1, end = shape.segment_to(to); i <= end; ++i) {
            if (crosses_side_to(shape.point(i))) return true;
        }
        return crosses_side_to(shape.point_at(to)) || index_->covers(last);
    });
}

}  // namespace chemin
