#pragma once

#include <optional>
#include <string>

#include "graph/calendar.hpp"
#include "graph/directed_edge.hpp"
#include "graph/sparse_array.hpp"

// What a map knows of time.
namespace chemin {

using ConditionId = Id<struct ConditionTag>;
using ScheduleId = Id<struct ScheduleTag>;
using CurveId = Id<struct CurveTag>;
using ZoneId = Id<struct ZoneTag>;        ///< A time zone of a map. The first has most of its roads.
using CountryId = Id<struct CountryTag>;  ///< A country whose holidays a map has.

/// The time zones of a map that has several.
struct TimeZones {
    Lists<char, ZoneId> names;
    PackedArray<ZoneId, EdgeId> of_edge;

    static void fields(auto& self, auto visit) {
        visit("names", self.names);
        visit("of_edge", self.of_edge);
    }
};

/// What only the rarer conditions need.
struct ConditionDetails {
    Lists<SpanDetail, ConditionId> of_spans;
    Lists<std::int32_t, CountryId> holidays;   ///< As in `Locality`.
    SparseArray<CountryId, EdgeId> countries;  ///< Of the roads whose conditions name holidays.

    static void fields(auto& self, auto visit) {
        visit("of_spans", self.of_spans);
        visit("holidays", self.holidays);
        visit("countries", self.countries);
    }
};

/// The values of a schedule of access, from the most permissive down.
enum class Opening : std::uint8_t { open, ends_only, closed };

/// OpenStreetMap's conditional tags by time. The graph has every road and turn that is ever open. A limit on
/// `Dimension::no_clock` closes those that are not always so to requests without a time.
struct Schedules {
    /// Of a schedule, the first rule whose condition holds gives the value. The last has no condition.
    struct Rule {
        ConditionId condition;
        std::uint32_t value;
    };

    struct Gate {
        ScheduleId openings;
        Opening least_open;  ///< The vertex may be entered while the schedule's value is at most this.
        std::array<std::uint8_t, 3> unused{};
    };

    static constexpr std::uint32_t kStoredPace = 1000;

    Lists<TimeSpan, ConditionId> conditions;
    Lists<Rule, ScheduleId> rules;
    SparseArray<Gate, VertexId> gates;  ///< A vertex may have several. Its road has `Trait::limited`.
    /// From speed limits. The values are thousandths of the stored duration. The road has `Trait::limited`.
    SparseArray<ScheduleId, DirectedEdge> paces;

    std::optional<ConditionDetails> details{};

    Condition condition(ConditionId id) const {
        return {conditions[id], details ? details->of_spans[id] : std::span<const SpanDetail>{}};
    }
    std::span<const std::int32_t> holidays_on(EdgeId edge) const {
        const CountryId* country = details ? details->countries.find(edge) : nullptr;
        return country != nullptr ? details->holidays[*country] : std::span<const std::int32_t>{};
    }
    std::uint32_t value_at(ScheduleId schedule, LocalTime time, const Locality& locality) const {
        const auto applies = [&](const Rule& rule) {
            return !rule.condition.valid() || holds(condition(rule.condition), time, locality);
        };
        return std::ranges::find_if(rules[schedule], applies)->value;
    }

    static void fields(auto& self, auto visit) {
        visit("conditions", self.conditions);
        visit("rules", self.rules);
        visit("gates", self.gates);
        visit("paces", self.paces);
        visit("details1", self.details);
    }
};

/// A pace is in counts of `Duration` for each count of `Length`.
inline constexpr double kPaceAtOneKmPerHour = 36;

/// How quick a road is in each hour. Either list may be empty.
struct SpeedCurve {
    static constexpr double kStoredPace = 1000;

    /// For each hour of the day, or of the week if days differ, in hundredths of a km/h. 0 stands for none.
    std::span<const std::uint16_t> speeds{};
    /// For each hour of the week, in thousandths of the stored pace. They hold where there is no speed.
    std::span<const std::uint16_t> paces{};

    double pace_at(HourOfWeek hour, double stored_pace) const {
        const auto index = static_cast<std::size_t>(hour);
        const std::uint16_t speed = speeds.empty() ? 0 : speeds[index % speeds.size()];
        if (speed != 0) return 100 * kPaceAtOneKmPerHour / speed;
        return paces.empty() ? stored_pace : stored_pace * (paces[index] / kStoredPace);
    }
};

/// The speeds that traffic usually has.
struct UsualSpeeds {
    /// Part of a directed edge, from where the piece before it ends.
    struct Piece {
        Packed<Length> end;
        CurveId curve;  ///< Invalid if it has none.
    };

    Lists<std::uint16_t, CurveId> curves;    ///< The `speeds` of each.
    PackedArray<std::uint32_t> first_piece;  ///< For each directed edge, and one more. An edge without curves has none.
    Array<Piece> pieces;
    Array<HourOfWeek> twins;  ///< For each hour, the first in which all speeds are the same.
    std::optional<Lists<std::uint16_t, CurveId>> paces{};

    SpeedCurve curve(CurveId id) const { return {curves[id], paces ? (*paces)[id] : std::span<const std::uint16_t>{}}; }
    std::span<const Piece> pieces_of(DirectedEdge directed) const {
        return {pieces.begin() + first_piece[index_of(directed)], pieces.begin() + first_piece[index_of(directed) + 1]};
    }

    static void fields(auto& self, auto visit) {
        visit("curves", self.curves);
        visit("first_piece", self.first_piece);
        visit("pieces", self.pieces);
        visit("twins", self.twins);
        visit("paces1", self.paces);
    }
};

}  // namespace chemin
