#pragma once

#include "engine/fleet/request.hpp"
#include "support/table_reader.hpp"

// The cells that the spreadsheets of stops and of vehicles both have. Every complaint is an `Error`.
namespace chemin::fleet_sheet {

/// Loads may have three decimals.
inline constexpr std::int64_t kPartsOfUnit = 1000;
inline constexpr double kLargestLoad = 1e10;
inline constexpr double kLatestSecond = 4e9;

/// A column of times of day, and one of spans, whose name may also end in `(min)` or `(h)`.
Schema::Column column_of_times(std::string_view name, std::vector<Schema::Name> other_names = {});
Schema::Column column_of_spans(std::initializer_list<std::string_view> keys);

/// `08:30`, `2 pm` or `1400`; or seconds, if there are more than four digits.
std::optional<Duration> parse_time(std::string_view text);
/// `08:00-17:00`. An end before the start is on the next day.
fleet::Window parse_window(std::string_view text);

/// The cells of one row.
struct RowCells {
    const TableReader& table;
    const TableReader::Row& row;

    std::string_view text(std::size_t column) const { return table.text(row, column); }
    std::optional<double> number(std::size_t column) const { return table.number(row, column); }
    std::optional<Duration> time(std::size_t column) const;
    std::optional<Duration> span(std::size_t column) const;
    /// A span of which `8:00` can only mean hours.
    std::optional<Duration> hours(std::size_t column) const;
    /// `yes`, `x` or `1`, and `no`, `0` or nothing.
    bool flag(std::size_t column) const;
    /// From two columns of times, likewise for the next day. What is missing stays as in `usual`.
    fleet::Window window(std::size_t first, std::size_t last, fleet::Window usual = {}) const;
};

/// Numbers the words of the `skills` columns, in any letter case.
class SkillNames {
public:
    fleet::Skills parse(std::string_view cell);

private:
    std::map<std::string, std::uint64_t> numbers_;
};

}  // namespace chemin::fleet_sheet
