#include "planning/crowd/motion.hpp"

#include <algorithm>

namespace chemin::crowd {
namespace {

constexpr std::uint32_t kNobody = std::numeric_limits<std::uint32_t>::max();

/// By about `angle`, which is small, in radians. It is the rotation whose half angle has the tangent `angle / 2`.
Vector rotated(Vector vector, double angle) {
    const double square = angle * angle / 4;
    return (vector * (1 - square) + Vector{-vector.y, vector.x} * angle) * (1 / (1 + square));
}

}  // namespace

Motion::Motion(const Floor& floor, double speed, double seconds)
    : floor_{floor},
      speed_{speed},
      seconds_{seconds},
      sight_{std::max(5 * floor.radius(), 1.0)},
      columns_{static_cast<std::size_t>(floor.grid().rules.width / sight_) + 3},
      last_in_square_(columns_ * (static_cast<std::size_t>(floor.grid().rules.height / sight_) + 3), kNobody) {}

void Motion::move(std::span<Walker> walkers) {
    walkers_ = walkers;
    find_neighbours();
    intents_.assign(walkers.size(), {});
    order_.clear();
    for (Index index = 0; index < walkers.size(); ++index) {
        if (!intents_[index].is_decided) claim_way(index);
    }
    for (const Index index : order_) move_one(index);
}

/// Walkers are filed by squares as wide as their sight, so each looks into nine.
void Motion::find_neighbours() {
    const auto square_of = [&](const Walker& walker) {
        return static_cast<std::size_t>(walker.place.y / sight_ + 1) * columns_ +
               static_cast<std::size_t>(walker.place.x / sight_ + 1);
    };
    earlier_in_square_.resize(walkers_.size());
    for (Index index = 0; index < walkers_.size(); ++index)
        earlier_in_square_[index] = std::exchange(last_in_square_[square_of(walkers_[index])], index);
    neighbours_.clear();
    first_neighbours_.assign(1, 0);
    // All who might be touched in this step count, and of the others only the nearest.
    const double touching = std::pow(2 * (floor_.radius() + speed_ * seconds_), 2);
    constexpr std::size_t kEnough = 8;
    std::vector<std::pair<double, Index>> near;
    for (const Walker& walker : walkers_) {
        near.clear();
        for (const std::size_t middle :
             {square_of(walker) - columns_, square_of(walker), square_of(walker) + columns_}) {
            for (const std::size_t square : {middle - 1, middle, middle + 1}) {
                for (Index other = last_in_square_[square]; other != kNobody; other = earlier_in_square_[other]) {
                    const Vector way = walkers_[other].place - walker.place;
                    if (dot(way, way) < sight_ * sight_ && &walkers_[other] != &walker)
                        near.emplace_back(dot(way, way), other);
                }
            }
        }
        std::ranges::sort(near, {}, &std::pair<double, Index>::first);
        for (std::size_t i = 0; i < near.size() && (i < kEnough || near[i].first < touching); ++i)
            neighbours_.push_back(near[i].second);
        first_neighbours_.push_back(neighbours_.size());
    }
    for (const Walker& walker : walkers_) last_in_square_[square_of(walker)] = kNobody;
}

/// Decides what a walker wishes, and all who must make room for it. Those move first.
void Motion::claim_way(Index first) {
    const Walker& claimant = walkers_[first];
    const double speed = std::min(speed_, claimant.to_target / seconds_);
    intents_[first] = {claimant.heading * speed, true, claimant.hold_up > 0.3};
    const std::size_t start = order_.size();
    order_.push_back(first);
    const double reach = 3.5 * floor_.radius();
    for (std::size_t i = start; i < order_.size() && intents_[first].is_forced; ++i) {
        const Vector pusher = walkers_[order_[i]].place;
        const Vector push = i == start ? claimant.heading : intents_[order_[i]].wish * (1 / speed_);
        for (const Index other : neighbours(order_[i])) {
            const Vector way = walkers_[other].place - pusher;
            if (length(way) > reach) break;
            const bool is_in_the_way = dot(way, push) > 0 && std::abs(cross(way, push)) < 2 * floor_.radius();
            const bool is_leaving = dot(walkers_[other].heading, way) > 0.3 * length(way);
            if (intents_[other].is_decided || !is_in_the_way || is_leaving) continue;
            intents_[other] = {way_out(other, pusher, push) * speed_, true, true};
            order_.push_back(other);
        }
    }
    std::reverse(order_.begin() + static_cast<std::ptrdiff_t>(start), order_.end());
}

/// Away from the pusher and out of its line, as far as the walls allow.
Vector Motion::way_out(Index walker, Vector pusher, Vector push) const {
    const Vector place = walkers_[walker].place;
    const Vector away = (place - pusher) * (1 / length(place - pusher));
    const double side = cross(push, away) > 0 ? 1 : -1;
    for (const double angle : {0.6, 0.0, -0.6, 1.4, -1.4}) {
        const Vector direction = rotated(away, side * angle);
        if (floor_.is_clear(place, place + direction * (1.6 * floor_.radius()))) return direction;
    }
    return away;
}

void Motion::move_one(Index index) {
    Walker& walker = walkers_[index];
    const double radius = floor_.radius();
    const double stride = speed_ * seconds_;
    planes_.clear();
    floor_.for_each_wall(walker.place, radius + stride, [&](Vector /*wall*/, Vector way) {
        planes_.push_back(keep_gap(way, length(way), length(way) - radius, seconds_));
    });
    // The walkers move one after another, so each may close the whole gap to where the others now are.
    for (const Index other : neighbours(index)) {
        const Vector way = walkers_[other].place - walker.place;
        const double distance = length(way);
        if (distance < 2 * radius + stride) planes_.push_back(keep_gap(way, distance, distance - 2 * radius, seconds_));
    }
    Vector wish = intents_[index].wish;
    if (!intents_[index].is_forced) {
        bool meets = false;
        for (const Index other : neighbours(index)) {
            const Walker& them = walkers_[other];
            const Vector way = them.place - walker.place;
            if (dot(way, wish) < 0) continue;
            planes_.push_back(avoid(way, walker.velocity, them.velocity, 2 * radius, 4 * radius / speed_));
            meets = meets ||
                    (dot(them.heading, walker.heading) < -0.7 && std::abs(cross(way, walker.heading)) < 2 * radius);
        }
        // Those who meet keep to their right, which breaks the tie and forms lanes.
        if (meets) wish = rotated(wish, 0.3);
    } else {
        // A little jostling breaks the arches that discs form in a door.
        wish = rotated(wish, 0.5 * (random_.fraction() - 0.5));
    }
    walker.velocity = nearest_velocity(wish, speed_, planes_);
    walker.place = walker.place + walker.velocity * seconds_;
    const double hold_up = 1 - std::max(dot(walker.velocity, walker.heading) / speed_, 0.0);
    walker.hold_up += (hold_up - walker.hold_up) * std::min(1.0, 0.5 * stride / radius);
}

}  // namespace chemin::crowd
