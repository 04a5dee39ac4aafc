#pragma once

#include <array>
#include <cassert>

#include "graph/units.hpp"

namespace chemin {

/// What travelling some part of a route uses up. Every metric and every price is a weighted sum of these.
struct Quantities {
    Length length{};
    Duration duration{};
    Duration penalty{};  ///< Counts in `fastest` against roads that the profile avoids, but is not real time.
    Fuel fuel{};
    Length toll{};  ///< Driven on roads that are paid by the kilometre.
    Length ferry{};
    Money charge{};  ///< Mapped on booths and ways.

    static constexpr std::size_t kCount = 7;

    /// The count of one quantity, in the order of the members above. `index` must be below `kCount`.
    std::int64_t& operator[](std::size_t index) {
        assert(index < kCount);
        return *std::array{&length.count, &duration.count, &penalty.count, &fuel.count,
                           &toll.count,   &ferry.count,    &charge.count}[index];
    }

    /// Calls `visit` once for each quantity, with that quantity's count from each of `all`.
    static void each(auto visit, auto&... all) {
        visit(all.length.count...);
        visit(all.duration.count...);
        visit(all.penalty.count...);
        visit(all.fuel.count...);
        visit(all.toll.count...);
        visit(all.ferry.count...);
        visit(all.charge.count...);
    }

    void operator+=(const Quantities& other) {
        each([](std::int64_t& sum, std::int64_t part) { sum += part; }, *this, other);
    }

    friend Quantities operator+(Quantities a, const Quantities& b) {
        a += b;
        return a;
    }

    friend Quantities operator-(Quantities a, const Quantities& b) {
        each([](std::int64_t& rest, std::int64_t part) { rest -= part; }, a, b);
        return a;
    }

    /// All quantities scaled by `part / length`, rounded down. `part` may exceed `length`, unless that is zero, but
    /// must not be negative.
    Quantities share(Length part) const {
        assert(part >= Length{} && (length > Length{} || part == length));
        Quantities shared = *this;
        const auto scale = [&](std::int64_t& count) { count = count == 0 ? 0 : count * part.count / length.count; };
        if (part != length) each(scale, shared);
        return shared;
    }

    bool operator==(const Quantities&) const = default;
};

}  // namespace chemin
