#include "import/speeds/speed_history.hpp"

#include <fmt/core.h>

#include <chrono>
#include <map>

#include "import/tags/time_conditions.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using Cells = std::vector<std::string>;
using Column = std::optional<std::size_t>;

struct Columns {
    Column from = 0;
    Column to = 1;
    Column hour = 2;
    Column speed = 3;
    Column day = 4;
    Column year{};  ///< With a year and a month, the day is one of the month.
    Column month{};
    double km_per_unit = 1;
};

std::optional<Columns> columns_named(const Cells& header) {
    Cells keys;
    std::ranges::transform(header, std::back_inserter(keys), column_key);
    const auto find = [&](std::initializer_list<std::string_view> names) -> Column {
        for (const std::string_view name : names) {
            if (const Column column = named<std::size_t>(keys, name)) return column;
        }
        return std::nullopt;
    };
    const Column metric = find({"kmh", "speedkmh", "speedkphmean", "kph", "speedkph", "speed"});
    const Columns columns{find({"fromosmnode", "osmstartnodeid", "fromnode", "from"}),
                          find({"toosmnode", "osmendnodeid", "tonode", "to"}),
                          find({"hour", "hourofday"}),
                          metric ? metric : find({"mph", "speedmph", "speedmphmean"}),
                          find({"day", "weekday", "dayofweek"}),
                          find({"year"}),
                          find({"month"}),
                          metric ? 1 : 1.609344};
    return columns.from && columns.to && columns.hour && columns.speed ? std::optional{columns} : std::nullopt;
}

bool is_data_row(const Cells& cells) {
    return cells.size() >= 4 && parse_integer_cell(cells[0]) && parse_integer_cell(cells[1]);
}

struct SpeedRow {
    SpeedHistory::Segment segment;
    float km_per_hour;
    std::uint8_t hour;
    std::uint8_t weekdays;  ///< As in `TimeSpan`, or 0 if the row names none.
};

class RowReader {
public:
    RowReader(std::string_view text, std::string_view source) : reader_{text, ','}, source_{source} {
        constexpr std::size_t kMostTitleLines = 100;
        for (const char separator : kCsvSeparators) {
            for (reader_ = {text, separator}; reader_.next(cells_) && reader_.line() <= kMostTitleLines;) {
                const std::optional<Columns> header = columns_named(cells_);
                if (header) columns_ = *header;
                if (header || (is_row_waiting_ = is_data_row(cells_) && !has_unknown_header_)) return;
                has_unknown_header_ = cells_.size() >= 4;
            }
            has_unknown_header_ = false;
        }
        throw Error{fmt::format(
            "{}: no header row with the columns from_osm_node,to_osm_node,hour,kmh; the file must be CSV in UTF-8",
            source)};
    }

    /// A row without a speed has measured nothing, and is passed over.
    std::optional<SpeedRow> next() {
        constexpr double kHighest = 400;
        while (std::exchange(is_row_waiting_, false) || reader_.next(cells_)) {
            const SpeedHistory::Segment segment{node_in(columns_.from), node_in(columns_.to)};
            if (reader_.width() <= *columns_.speed) refuse("the row has too few cells");
            if (cell(columns_.speed).empty()) continue;
            const double speed = parse_decimal_cell(cell(columns_.speed)).value_or(-1) * columns_.km_per_unit;
            if (speed < 0 || speed > kHighest)
                refuse(fmt::format("the speed must be from 0 to {} km/h", kHighest), columns_.speed);
            return SpeedRow{segment, static_cast<float>(speed), hour(), weekdays()};
        }
        return std::nullopt;
    }

private:
    std::string_view cell(Column column) const {
        return column && *column < cells_.size() ? trim(cells_[*column]) : "";
    }

    [[noreturn]] void refuse(std::string_view cause, Column column = {}) const {
        throw Error{fmt::format("{}, line {}: {}{}", source_, reader_.line(), cause,
                                column ? ", not " + quote(printable(cell(column))) : "")};
    }

    OsmId node_in(Column column) const {
        const std::optional<std::int64_t> id = parse_integer_cell(cell(column));
        if (!id) refuse("a node's id must be a whole number", column);
        return OsmId{*id};
    }

    /// A spreadsheet may have made a time of it.
    std::uint8_t hour() const {
        const auto [whole, rest] = cut(cell(columns_.hour), ':');
        const std::int64_t number = parse_integer_cell(whole).value_or(-1);
        if (number < 0 || number > 23 || !is_one_of(rest, {"", "00", "00:00"}))
            refuse("the hour must be a whole one from 0 to 23", columns_.hour);
        return static_cast<std::uint8_t>(number);
    }

    std::uint8_t weekdays() const {
        const std::string_view text = cell(columns_.day);
        if (text.empty()) return 0;
        const auto number_in = [&](Column column) {
            return std::clamp<std::int64_t>(parse_integer_cell(cell(column)).value_or(0), 0, 9999);
        };
        std::int64_t day = number_in(columns_.day);
        if (columns_.year && columns_.month) {
            const auto date = std::chrono::year{static_cast<int>(number_in(columns_.year))} /
                              static_cast<int>(std::min<std::int64_t>(number_in(columns_.month), 13)) /
                              static_cast<int>(std::min<std::int64_t>(day, 32));
            if (!date.ok()) refuse("year, month and day must be a date");
            day = std::chrono::weekday{date}.iso_encoding();
        }
        if (day >= 1 && day <= 7) return static_cast<std::uint8_t>(1 << (day - 1));
        const std::optional<TimeCondition> days = parse_time_condition(text);
        const auto is_only_weekdays = [](const TimeSpan& span) {
            return span == TimeSpan{.weekdays = span.weekdays, .clears_day = true};
        };
        if (!days || days->size() != 1 || !is_only_weekdays(days->front()))
            refuse("the day must be Mo to Su, or 1 to 7 from Monday", columns_.day);
        return days->front().weekdays;
    }

    CsvReader reader_;
    std::string_view source_;
    Cells cells_;
    Columns columns_;
    bool is_row_waiting_ = false;
    bool has_unknown_header_ = false;
};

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
    for (RowReader reader{text, source}; const std::optional<SpeedRow> row = reader.next();) rows.push_back(*row);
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
