#include "import/gtfs/values.hpp"

#include "support/numbers.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin::transit {

std::optional<Seconds> parse_service_time(std::string_view cell) {
    const std::optional<double> seconds = parse_clock(cell);
    return seconds && *seconds < 7 * 86'400 ? std::optional{Seconds{static_cast<std::int32_t>(*seconds)}}
                                            : std::nullopt;
}

std::optional<std::uint32_t> parse_code(std::string_view cell, std::uint32_t most) {
    const std::optional<double> number = cell.empty() ? std::nullopt : parse_decimal_cell(cell);
    if (!number || *number < 0 || *number > most || *number != std::floor(*number)) return std::nullopt;
    return static_cast<std::uint32_t>(*number);
}

std::optional<Date> parse_date(std::string_view cell) {
    using namespace std::chrono;
    std::string digits{cell};
    std::erase(digits, '-');
    const std::optional<std::uint32_t> number = parse_code(digits, 9999'12'31);
    if (!number || *number < 1000'01'01) return std::nullopt;
    const year_month_day date{year{static_cast<int>(*number / 10'000)}, month{*number / 100 % 100}, day{*number % 100}};
    return date.ok() ? std::optional{Date{sys_days{date}}} : std::nullopt;
}

std::optional<Coordinate> parse_location(std::string_view lon, std::string_view lat) {
    const std::optional<double> x = parse_decimal_cell(lon);
    const std::optional<double> y = parse_decimal_cell(lat);
    if (!x || !y || std::abs(*x) > 180 || std::abs(*y) > 90) return std::nullopt;
    return Coordinate::degrees(*x, *y);
}

}  // namespace chemin::transit
