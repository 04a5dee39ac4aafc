#include "routing/climb.hpp"

#include <cmath>

namespace chemin {
namespace {

enum class Detail : std::uint8_t { points, all };

/// Lists the heights along legs: at the points of their line, or also those that the map has between points.
class HeightLister {
public:
    HeightLister(const Roads& roads, Detail detail) : roads_{roads}, detail_{detail} {}

    std::vector<Height> along(std::span<const Leg> legs) && {
        heights_.push_back(start_height(legs.front().traversals.front()));
        for (const Leg& leg : legs) {
            for (const Traversal& traversal : leg.traversals) add(traversal);
        }
        return std::move(heights_);
    }

private:
    void add(const Traversal& traversal) {
        if (traversal.walk != nullptr) {
            heights_.insert(heights_.end(), traversal.walk->line.size() - 1, start_height(traversal));
            return;
        }
        for_each_segment(roads_, traversal, [&](const Shape& shape, std::size_t i, Length from, Length to) {
            load(shape, i);
            const double last = step_at(to);
            for (auto step = static_cast<std::size_t>(step_at(from)) + 1;
                 detail_ == Detail::all && static_cast<double>(step) < last; ++step)
                heights_.push_back(steps_[step]);
            heights_.push_back(height_at(last));
        });
    }

    /// A walk across a square has the height of the road that it is named after.
    Height start_height(const Traversal& traversal) {
        const Shape shape{roads_, traversal.directed};
        load(shape, shape.segment_from(traversal.from));
        return height_at(step_at(traversal.from));
    }

    void load(const Shape& shape, std::size_t segment) {
        steps_.clear();
        shape.append_heights(segment, steps_);
        start_ = shape.offset(segment);
        length_ = shape.offset(segment + 1) - start_;
    }

    /// Where a place on the loaded segment lies among `steps_`.
    double step_at(Length at) const {
        return (at - start_).units() / length_.units() * static_cast<double>(steps_.size() - 1);
    }

    Height height_at(double step) const {
        const Height before = steps_[static_cast<std::size_t>(step)];
        const Height after = steps_[static_cast<std::size_t>(std::ceil(step))];
        return before && after ? Height{std::lerp(*before, *after, step - std::floor(step))} : std::nullopt;
    }

    const Roads& roads_;
    Detail detail_;
    std::vector<Height> heights_;
    std::vector<Height> steps_;
    Length start_;
    Length length_;
};

}  // namespace

std::vector<Height> heights_of(const Roads& roads, const Leg& leg) {
    return HeightLister{roads, Detail::points}.along({&leg, 1});
}

std::vector<Height> heights_of(const Roads& roads, const Route& route) {
    return HeightLister{roads, Detail::points}.along(route.legs);
}

Climb climb_of(const Roads& roads, const Route& route) {
    return climb_along(HeightLister{roads, Detail::all}.along(route.legs), roads.heights->noise_metres);
}

// Only the summits and the valleys count, so a point that is added on a slope changes nothing.
Climb climb_along(std::span<const Height> heights, double noise) {
    Climb climb;
    const auto add = [&](double rise) { (rise > 0 ? climb.ascent : climb.descent) += std::abs(rise); };
    for (std::size_t i = 0; i < heights.size(); ++i) {
        if (!heights[i]) continue;
        double counted = *heights[i];
        double extreme = counted;  // The furthest that the way has led from `counted`, once that is beyond the noise.
        for (; i + 1 < heights.size() && heights[i + 1]; ++i) {
            const double height = *heights[i + 1];
            if ((extreme - counted) * (height - extreme) > 0) {
                extreme = height;
            } else if (std::abs(height - extreme) > noise) {
                add(extreme - counted);
                counted = std::exchange(extreme, height);
            }
        }
        add(*heights[i] - counted);
    }
    return climb;
}

}  // namespace chemin
