#include "import/speeds/speed_history.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <map>

#include "import/tags/time_conditions.hpp"
#include "support/numbers.hpp"
#include "support/table_reader.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

enum HistoryColumn : std::size_t { kFrom, kTo, kHour, kSpeed, kDay, kYear, kMonth };

Schema schema_of_history() {
    using enum Schema::Type;
    constexpr double kKilometresPerMile = 1.609344;
    const Schema::Name in_miles{{"mph", "speedmph", "speedmphmean"}, kKilometresPerMile};
    return {{{"from_osm_node", whole, {{"osmstartnodeid"}, {"fromnode"}, {"from"}}},
             {"to_osm_node", whole, {{"osmendnodeid"}, {"tonode"}, {"to"}}},
             {"hour", text, {{"hourofday"}}},
             {"kmh", measure, {{"speedkmh"}, {"speedkphmean"}, {"kph"}, {"speedkph"}, {"speed"}, in_miles}, 0, 400},
             {"day", text, {{"weekday"}, {"dayofweek"}}},
             // With these two, the day is one of the month.
             {"year", whole, {}, 0, 9999},
             {"month", whole, {}, 1, 12}},
            kDay,
            Schema::Header::optional};
}

struct SpeedRow {
    SpeedHistory::Segment segment;
    float km_per_hour;
    std::uint8_t hour;
    std::uint8_t weekdays;  ///< As in `TimeSpan`, or 0 if the row names none.
};

/// A spreadsheet may have made a time of it.
std::uint8_t hour_of(const TableReader& table, const TableReader::Row& row) {
    const std::string_view cell = table.text(row, kHour);
    const double hour = parse_decimal_cell(cell).value_or(parse_clock(cell).value_or(-1) / 3600);
    if (hour < 0 || hour > 23 || hour != std::floor(hour)) table.refuse(row, kHour, "a whole hour from 0 to 23");
    return static_cast<std::uint8_t>(hour);
}

std::uint8_t weekdays_of(const TableReader& table, const TableReader::Row& row) {
    const std::string_view cell = table.text(row, kDay);
    if (cell.empty()) return 0;
    auto day = static_cast<int>(std::clamp<std::int64_t>(parse_integer_cell(cell).value_or(0), 0, 32));
    if (!table.header().empty() && table.index_of(kYear) && table.index_of(kMonth)) {
        const auto number = [&](HistoryColumn column) { return static_cast<int>(table.needed_number(row, column)); };
        const auto date = std::chrono::year{number(kYear)} / number(kMonth) / day;
        if (!date.ok()) throw Error{"year, month and day must be a date"};
        day = static_cast<int>(std::chrono::weekday{date}.iso_encoding());
    }
    if (day >= 1 && day <= 7) return static_cast<std::uint8_t>(1 << (day - 1));
    const std::optional<TimeCondition> days = parse_time_condition(cell);
    if (!days || *days != TimeCondition{{{.weekdays = days->spans.front().weekdays, .clears_day = true}}})
        table.refuse(row, kDay, "Mo to Su, or 1 to 7 from Monday");
    return days->spans.front().weekdays;
}

/// Of one segment's rows. Those that name a day come before those that do not.
std::vector<std::uint16_t> curve_of(std::span<const SpeedRow> rows) {
    constexpr std::size_t kAnyDay = 7;
    constexpr long kSlowestUsual = 10;
    std::array<std::array<std::pair<double, int>, 24>, kAnyDay + 1> sums{};
    for (const SpeedRow& row : rows) {
        for (std::size_t day = 0; day <= kAnyDay; ++day) {
            if (row.weekdays == 0 ? day != kAnyDay : (row.weekdays >> day & 1) == 0) continue;
            sums[day][row.hour].first += row.km_per_hour;
            ++sums[day][row.hour].second;
        }
    }
    std::vector<std::uint16_t> curve;
    for (std::size_t hour = 0; hour < kHoursPerWeek; ++hour) {
        const auto [sum, count] = sums[sums[hour / 24][hour % 24].second > 0 ? hour / 24 : kAnyDay][hour % 24];
        curve.push_back(
            static_cast<std::uint16_t>(count == 0 ? 0 : std::max(std::lrint(100 * sum / count), kSlowestUsual)));
    }
    if (std::equal(curve.begin() + 24, curve.end(), curve.begin())) curve.resize(24);
    return curve;
}

}  // namespace

SpeedHistory SpeedHistory::parse(std::string_view text, std::string_view source) {
    std::vector<SpeedRow> rows;
    TableReader table{text, source, schema_of_history()};
    table.for_each_row([&](const TableReader::Row& row) {
        const auto node = [&](HistoryColumn column) { return OsmId{std::llrint(table.needed_number(row, column))}; };
        const Segment segment{node(kFrom), node(kTo)};
        // A row without a speed has measured nothing.
        if (const std::optional<double> speed = table.number(row, kSpeed))
            rows.push_back({segment, static_cast<float>(*speed), hour_of(table, row), weekdays_of(table, row)});
    });
    if (rows.empty()) throw Error{fmt::format("{}: there are no speeds below the header", source)};
    std::ranges::stable_sort(rows, {}, &SpeedRow::segment);

    SpeedHistory history;
    std::map<std::vector<std::uint16_t>, CurveId> ids;
    for (auto first = rows.begin(); first != rows.end();) {
        const Segment segment = first->segment;
        const auto last = std::find_if(first, rows.end(), [&](const SpeedRow& row) { return row.segment != segment; });
        history.segments.emplace_back(
            segment, ids.try_emplace(curve_of({std::exchange(first, last), last}), ids.size()).first->second);
    }
    history.curves = Lists<std::uint16_t, CurveId>::group(ids.size(), [&](auto emit) {
        for (const auto& [curve, id] : ids) {
            for (const std::uint16_t speed : curve) emit(id, speed);
        }
    });
    return history;
}

}  // namespace chemin
