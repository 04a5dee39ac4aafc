#pragma once

#include <array>

#include "graph/units.hpp"

namespace chemin {

/// What driving a stretch uses up. Every metric and every price is a weighted sum of these.
struct Quantities {
    Length length{};
    Duration duration{};
    Duration penalty{};  ///< Time that is not spent, but counts against a road that the profile shuns.
    Fuel fuel{};
    Length toll{};  ///< Driven on roads that are paid by the kilometre.
    Length ferry{};
    Money charge{};  ///< Paid at booths.

    static constexpr std::size_t kCount = 7;

    /// The count of one quantity, by its place above.
    std::int64_t& operator[](std::size_t index) {
        return *std::array{&length.count, &duration.count, &penalty.count, &fuel.count,
                           &toll.count,   &ferry.count,    &charge.count}[index];
    }

    /// Calls `visit` with the counts of the same quantity in each of `all`.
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

    /// The share of the first `part` of the length, rounded down.
    Quantities share(Length part) const {
        Quantities shared = *this;
        const auto scale = [&](std::int64_t& count) { count = count == 0 ? 0 : count * part.count / length.count; };
        if (part != length) each(scale, shared);
        return shared;
    }

    bool operator==(const Quantities&) const = default;
};

}  // namespace chemin
