#include "import/tags/values.hpp"

#include <limits>

#include "import/countries/speed_limits.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();
constexpr std::string_view kDigits = "0123456789.,";

using Units = std::initializer_list<std::pair<std::string_view, double>>;

const Units kSpeedUnits{{"", 1},           {"km/h", 1},      {"kmh", 1},   {"kph", 1},
                        {"mph", 1.609344}, {"knots", 1.852}, {"kn", 1.852}};
const Units kLengthUnits{{"", 1},        {"m", 1},       {"mt", 1},     {"meter", 1},   {"meters", 1},
                         {"metre", 1},   {"metres", 1},  {"cm", 0.01},  {"mm", 0.001},  {"km", 1000},
                         {"'", 0.3048},  {"′", 0.3048},  {"’", 0.3048}, {"ft", 0.3048}, {"feet", 0.3048},
                         {"\"", 0.0254}, {"''", 0.0254}, {"″", 0.0254}, {"”", 0.0254},  {"in", 0.0254}};
const Units kWeightUnits{{"", 1},
                         {"t", 1},
                         {"tonnes", 1},
                         {"tons", 1},
                         {"kg", 0.001},
                         {"st", 0.90718474},
                         {"lt", 1.0160469},
                         {"lbs", 0.00045359237},
                         {"lb", 0.00045359237},
                         {"cwt", 0.05080235}};

struct Amount {
    std::optional<double> number;
    std::string_view unit;
};

/// Removes a number and the unit after it from the front of `text`.
Amount take_amount(std::string_view& text) {
    const std::size_t unit_start = std::min(text.find_first_not_of(kDigits), text.size());
    const std::size_t unit_end = std::min(text.find_first_of(kDigits, unit_start), text.size());
    const Amount amount{parse_decimal(text.substr(0, unit_start)),
                        trim(text.substr(unit_start, unit_end - unit_start))};
    text.remove_prefix(unit_end);
    return amount;
}

/// Adds up amounts, as in `12 ft 6 in`.
std::optional<double> parse_measure(std::string_view text, Units units) {
    double sum = 0;
    for (std::string_view previous; !text.empty();) {
        auto [number, unit] = take_amount(text);
        if (unit.empty() && is_one_of(previous, {"'", "′", "’", "ft"})) unit = "in";
        const auto* known = std::ranges::find(units, unit, &Units::value_type::first);
        if (!number || known == units.end() || (unit.empty() && (sum > 0 || !text.empty()))) return std::nullopt;
        sum += *number * known->second;
        previous = unit;
    }
    return sum > 0 ? std::optional{sum} : std::nullopt;
}

/// The lowest value that `parse` understands in a list separated by `;` or, for lanes, by `|`.
std::optional<double> lowest_of_list(std::string_view value, auto parse) {
    std::optional<double> lowest;
    const std::string lower = lower_case(value);
    for (const std::string_view item : split(lower, lower.find('|') == std::string::npos ? ';' : '|')) {
        if (const std::optional<double> parsed = parse(trim(item)))
            lowest = std::min(*parsed, lowest.value_or(kNoLimit));
    }
    return lowest;
}

std::optional<double> parse_iso_duration(std::string_view text) {
    const auto [date, time] = cut(text, 't');
    const auto seconds = [](std::string_view part, Units units) {
        return part.empty() ? std::optional{0.0} : parse_measure(part, units);
    };
    const std::optional<double> days = seconds(date, {{"d", 86'400}});
    const std::optional<double> rest = seconds(time, {{"h", 3600}, {"m", 60}, {"s", 1}});
    return days && rest ? std::optional{*days + *rest} : std::nullopt;
}

std::optional<double> parse_clock_duration(std::string_view text) {
    if (text.find(':') != std::string_view::npos) return parse_clock(text, 9999);
    return parse_measure(text, {{"", 60}, {"min", 60}, {"minutes", 60}, {"h", 3600}});
}

}  // namespace

std::optional<double> parse_decimal(std::string_view text) {
    std::string number{text};
    const std::size_t comma = number.rfind(',');
    const std::size_t point = number.rfind('.');
    if (comma != std::string::npos && point != std::string::npos) {
        std::erase(number, comma < point ? ',' : '.');
    } else if (comma != std::string::npos && number.size() - comma == 4 && !number.starts_with("0,")) {
        std::erase(number, ',');
    }
    std::ranges::replace(number, ',', '.');
    return parse_number<double>(number);
}

std::optional<double> parse_speed(std::string_view value, bool is_dual) {
    return lowest_of_list(value, [&](std::string_view item) -> std::optional<double> {
        if (item == "none") return kNoLimit;
        if (const std::optional<double> speed = parse_measure(item, kSpeedUnits)) return speed;
        return zone_speed(item, is_dual);
    });
}

std::optional<double> parse_limit(std::string_view value, Dimension dimension) {
    return lowest_of_list(value, [&](std::string_view item) -> std::optional<double> {
        if (is_one_of(item, {"none", "default", "no", "no_sign", "unsigned", "no_indications"})) return kNoLimit;
        return parse_measure(item, dimension >= Dimension::weight ? kWeightUnits : kLengthUnits);
    });
}

std::optional<double> parse_duration(std::string_view value) {
    constexpr double kLongest = 30 * 86'400;
    const std::string text = lower_case(value);
    const auto seconds = text.starts_with('p') ? parse_iso_duration(text.substr(1)) : parse_clock_duration(text);
    return seconds && *seconds > 0 && *seconds <= kLongest ? seconds : std::nullopt;
}

std::vector<Conditional> parse_conditional(std::string_view value) {
    std::vector<Conditional> parts;
    int depth = 0;
    for (std::size_t start = 0, i = 0; i <= value.size(); ++i) {
        if (i < value.size()) depth += static_cast<int>(value[i] == '(') - static_cast<int>(value[i] == ')');
        if (i < value.size() && (value[i] != ';' || depth > 0)) continue;
        const auto [result, condition] = cut(value.substr(start, i - start), '@');
        if (!trim(condition).empty()) {
            parts.push_back({trim(result), trim(condition)});
        } else if (!parts.empty() && !trim(result).empty()) {
            // Mappers forget the brackets round a condition of several rules.
            parts.back().condition = {parts.back().condition.begin(), trim(result).end()};
        }
        start = i + 1;
    }
    return parts;
}

bool means_destination(std::string_view condition) {
    if (condition.starts_with('(') && condition.ends_with(')')) condition = condition.substr(1, condition.size() - 2);
    return std::ranges::any_of(
        split(condition, condition.find(';') == std::string_view::npos ? ',' : ';'), [](std::string_view purpose) {
            return is_one_of(trim(purpose), {"destination", "delivery", "customers", "customer"});
        });
}

std::optional<SizeCondition> parse_size_condition(std::string_view condition) {
    if (is_one_of(condition, {"hazmat", "(hazmat)"}) || condition.starts_with("hazmat:"))
        return {{Dimension::hazmat, 0}};
    auto [subject, amount] = cut(condition, '>');
    const bool inclusive = amount.starts_with('=');
    amount = amount.substr(inclusive ? 1 : 0);
    amount = amount.substr(0, std::min({amount.find(')'), amount.find(" AND"), amount.find(" and")}));
    subject = trim(subject);
    if (subject.ends_with("rating")) subject.remove_suffix(std::string_view{"rating"}.size());
    for (const Dimension dimension : kDimensions) {
        const std::optional<double> limit = parse_limit(amount, dimension);
        if (limit && subject.ends_with(dimension == Dimension::axle_load ? "axleload" : name_of(dimension)))
            return {{dimension, inclusive ? *limit - 0.001 : *limit}};
    }
    return std::nullopt;
}

}  // namespace chemin
