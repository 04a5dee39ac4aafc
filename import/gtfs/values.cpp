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

std::optional<Date> parse_date(std::string_view cell) {
    using namespace std::chrono;
    std::string digits{cell};
    std::erase(digits, '-');
    const std::optional<unsigned> number = digits.size() == 8 ? parse_number<unsigned>(digits) : std::nullopt;
    if (!number) return std::nullopt;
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
