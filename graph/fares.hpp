#pragma once

#include "graph/transit_ids.hpp"
#include "graph/units.hpp"

// The fare tables of GTFS. An invalid id stands for an empty cell.
namespace chemin::transit {

using FareId = Id<struct FareTag>;
/// Money in a fare's own currency. Some have three decimals.
using Amount = Measure<struct AmountTag, 1000>;

inline constexpr std::int32_t kAnyNumberOfChanges = std::numeric_limits<std::int32_t>::max();

// Version 1.

struct Fare {
    Amount price;
    TextId id;
    TextId currency;
    TextId agency;
    std::int32_t changes = kAnyNumberOfChanges;
    Seconds lasts = kNever;
    std::uint32_t has_rules = 0;
};

struct FareRule {
    TextId origin;  ///< These three are zones.
    TextId destination;
    TextId contains;
    FareId fare;
    LineId line;

    std::pair<TextId, TextId> ends() const { return {origin, destination}; }
};

// Version 2.

struct FareProduct {
    Amount price;
    TextId id;
    TextId name;
    TextId currency;
    TextId category;
    TextId medium;
    std::uint16_t has_usual_category = 1;
    std::uint16_t has_usual_medium = 1;
};

struct LegRule {
    TextId from_area;
    TextId to_area;
    TextId network;
    TextId from_timeframe;
    TextId to_timeframe;
    TextId group;
    TextId product;
    std::uint32_t priority = 0;

    std::pair<TextId, TextId> ends() const { return {from_area, to_area}; }
};

/// Makes one leg of two rides.
struct JoinRule {
    TextId from_network;
    TextId to_network;
    StopId from;
    StopId to;
};

struct ChangeFare {
    /// GTFS's `fare_transfer_type`: what is paid for a leg A, the change AB, and the leg B.
    enum class Type : std::uint16_t { a_and_change, all_three, change_alone };
    /// Its `duration_limit_type`: between which ends of the first and the last leg the limit counts.
    enum class Span : std::uint16_t { start_to_end, start_to_start, end_to_start, end_to_end };

    TextId from_group;
    TextId to_group;
    TextId product;
    std::int32_t changes = kAnyNumberOfChanges;
    Seconds limit = kNever;
    Span span{};
    Type type{};
};

struct Timeframe {
    TextId group;
    ServiceId service;
    Seconds start;
    Seconds end;
};

/// Those of one feed.
struct Fares {
    Array<Fare, FareId> fares;
    Array<FareRule> rules;        ///< Sorted by their ends.
    Array<FareProduct> products;  ///< Sorted by id.
    Array<LegRule> leg_rules;     ///< Sorted by their ends.
    Array<JoinRule> join_rules;
    Array<ChangeFare> change_fares;
    Array<Timeframe> timeframes;
    // Sorted. An empty cell of a leg rule stands for all but these, which are none if the rules have priorities.
    Array<TextId> listed_networks;
    Array<TextId> listed_from_areas;
    Array<TextId> listed_to_areas;

    static void fields(auto& self, auto visit) {
        visit("fares", self.fares);
        visit("rules", self.rules);
        visit("products", self.products);
        visit("leg_rules", self.leg_rules);
        visit("join_rules", self.join_rules);
        visit("change_fares", self.change_fares);
        visit("timeframes", self.timeframes);
        visit("listed_networks", self.listed_networks);
        visit("listed_from_areas", self.listed_from_areas);
        visit("listed_to_areas", self.listed_to_areas);
    }
};

}  // namespace chemin::transit
