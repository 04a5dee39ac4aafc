#pragma once

#include "graph/units.hpp"
#include "planning/fleet/matrix.hpp"

namespace chemin::fleet {

/// Later than any time of a problem. It is also what a leg without a way takes, and a tour of those still has a sum.
inline constexpr Duration kNever{100'000'000'000'000};

/// One drive from a stop to the next.
struct Leg {
    Duration time{};
    Length length{};
    double cost = 0;  ///< In the unit of a table's `costs`.
};

/// The ways between all places, for one kind of vehicle. Where there is none, each matrix has `Matrix::kNoWay`.
struct TravelTable {
    /// The travel times of one hour are a multiple of a matrix: of `seconds` for 0, and otherwise of a `period`.
    struct Hour {
        std::size_t matrix = 0;
        double factor = 1;
    };

    /// How much more a leg was found to take when it was driven.
    struct Correction {
        LocationId to;
        Duration time;
        Length length;
    };

    Matrix seconds{};
    Matrix metres{};  ///< May be empty, if no vehicle needs it.
    Matrix costs{};   ///< Likewise.

    std::vector<Matrix> periods{};
    std::vector<Hour> hours{};  ///< From `first_hour` on. The first and the last hold for ever.
    Duration first_hour{};
    IdVector<LocationId, std::vector<Correction>> corrections{};  ///< By the start of the leg. May be empty.
    /// If so, a place that no leg leads to has no way through others either.
    bool is_of_roads = false;
    /// What a leg without a way takes. A search may let it pass for a while, at its great cost.
    Duration time_of_gap = kNever;
};

/// How a vehicle differs from the others of its table.
struct TableUse {
    Duration pace{100};  ///< What a second of the table takes it.
    /// Its own cost of a leg is about this much of the table's, and so much for each of the table's seconds.
    double share_of_cost = 1;
    double cost_per_second = 0;

    auto operator<=>(const TableUse&) const = default;
};

/// The legs of one vehicle. The table must outlive it.
class Travel {
public:
    Travel(const TravelTable& table, const TableUse& use) : table_{&table}, use_{use} {}

    /// Otherwise `usual_time` is the time of each leg.
    bool varies() const { return !table_->hours.empty() || !table_->corrections.empty(); }

    [[gnu::always_inline]] Duration usual_time(LocationId from, LocationId to) const {
        const Matrix::Value seconds = table_->seconds(from, to);
        return seconds == Matrix::kNoWay ? table_->time_of_gap : Duration{seconds * use_.pace.count};
    }
    [[gnu::always_inline]] Duration time(LocationId from, LocationId to, Duration departure) const {
        return varies() ? time_by_clock(from, to, departure, true) : usual_time(from, to);
    }
    Duration time_until(LocationId from, LocationId to, Duration arrival) const {
        return varies() ? time_by_clock(from, to, arrival, false) : usual_time(from, to);
    }
    Length length(LocationId from, LocationId to) const;
    Leg leg(LocationId from, LocationId to, Duration departure) const;

private:
    Duration time_by_clock(LocationId from, LocationId to, Duration moment, bool is_departure) const;
    TravelTable::Correction correction(LocationId from, LocationId to) const;

    const TravelTable* table_;
    TableUse use_;
};

/// Makes the table agree with a leg that a vehicle has driven.
void correct(TravelTable& table, const TableUse& use, std::pair<LocationId, LocationId> ends, Duration departure,
             const Leg& driven);

}  // namespace chemin::fleet
