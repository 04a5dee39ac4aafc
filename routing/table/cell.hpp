#pragma once

#include <functional>
#include <span>

#include "routing/costing.hpp"

namespace chemin {

/// What a table knows of one route. Values that were not asked for mean nothing.
struct Cell {
    Cost cost = kInfinity;
    Duration duration{};
    Length length{};
    double price = 0;

    static Cell of(const Costing& costing, Cost cost, const Quantities& used) {
        return {cost, used.duration, used.length, costing.tariff().price(used).total()};
    }
    bool has_route() const { return cost < kInfinity; }

    /// Between a hierarchy's sweep and `find_table`: the cost is right, but another value has passed 32 bits.
    void mark_overflowed() { duration = {-1}; }
    bool has_overflowed() const { return duration < Duration{}; }
};

struct WantedValues {
    bool duration = false;
    bool length = false;
    bool price = false;
};

/// Takes the rows of a table in order, and may change them. A table is never held whole unless its user does so.
using RowSink = std::function<void(std::span<Cell>)>;

}  // namespace chemin
