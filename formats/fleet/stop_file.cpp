#include "formats/fleet/stop_file.hpp"

#include <fmt/core.h>

#include "formats/input/pair_file.hpp"
#include "formats/input/place_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Demands may have three decimals.
constexpr std::int64_t kPartsOfUnit = 1000;
constexpr double kLargestDemand = 1e10;
constexpr double kLatestSecond = 4e9;

/// `8:30`, `08:30:00` or `8h30`, as seconds.
std::optional<double> parse_clock_span(std::string text) {
    std::ranges::replace(text, 'h', ':');
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
    double seconds = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::optional<unsigned> number = i > 0 && parts[i].empty() ? 0 : parse_number<unsigned>(trim(parts[i]));
        if (!number || (i > 0 && *number > 59)) return std::nullopt;
        seconds += *number * std::array{3600.0, 60.0, 1.0}[i];
    }
    return seconds;
}

/// That, also with `am` or `pm`, or a number of seconds. A number so small that it may be an hour is refused.
std::optional<double> parse_time_of_day(std::string_view cell) {
    std::string text = lower_case(trim(cell));
    if (const std::optional<double> number = parse_decimal_cell(text))
        return *number == 0 || *number > 24 ? number : std::nullopt;
    std::erase(text, '.');
    if (!text.ends_with("am") && !text.ends_with("pm")) return parse_clock_span(text);
    const std::string digits = text.substr(0, text.find_first_not_of("0123456789:"));
    const std::optional<double> seconds =
        parse_clock_span(digits.find(':') == std::string::npos ? digits + ':' : digits);
    constexpr double kNoon = 12 * 3600;
    if (!seconds || *seconds >= kNoon + 3600) return std::nullopt;
    return std::fmod(*seconds, kNoon) + (text.ends_with("pm") ? kNoon : 0);
}

/// A number of `unit` seconds, one with `s` or `min`, or `0:05:00`. `5:00` could be minutes or hours.
std::optional<double> parse_service(std::string_view cell, double unit) {
    const std::string text = lower_case(cell);
    if (std::ranges::count(text, ':') == 2 || text.starts_with("0:") || text.starts_with("00:"))
        return parse_clock_span(text);
    const std::size_t letters = std::min(text.find_first_of("ms"), text.size());
    const std::string_view word = std::string_view{text}.substr(letters);
    if (!is_one_of(word, {"", "s", "sec", "seconds", "m", "min", "mins", "minutes"})) return std::nullopt;
    const std::optional<double> number = parse_decimal_cell(text.substr(0, letters));
    return number ? std::optional{*number * (word.empty() ? unit : word.front() == 'm' ? 60 : 1)} : std::nullopt;
}

/// `1,200` and `1.200` could each be 1.2 or 1200.
std::optional<double> parse_demand(std::string_view cell) {
    const std::size_t mark = cell.find_first_of(".,");
    if (mark > 3 || mark + 4 != cell.size() || cell.starts_with('0')) {
        const std::optional<double> plain = parse_decimal_cell(cell);
        const std::optional<std::int64_t> grouped = parse_integer_cell(cell);
        return plain || !grouped ? plain : static_cast<double>(*grouped);
    }
    return std::nullopt;
}

class StopReader {
public:
    StopReader(std::string_view text, std::string_view source, const SimpleFleet& vans) : source_{source}, vans_{vans} {
        constexpr std::array<std::string_view, 2> kColumns{"lon", "lat"};
        constexpr std::array<std::string_view, 2> kColumnsOfGis{"x", "y"};
        reader_ = table_.find_header(text, kColumns, source);
        if (!reader_) reader_ = table_.find_header(text, kColumnsOfGis, source);
        if (!reader_) CsvTable::refuse_header(kColumns, source);
        read_columns_ = table_.columns;
    }

    StopFile read() && {
        label_ = find(kLabelKeys);
        demand_ = find(
            {"demand", "delivery", "amount", "quantity", "load", "parcels", "weight", "weightkg", "demandkg", "kg"});
        pickup_ = find({"pickup"});
        minutes_ =
            find({"servicemin", "servicemins", "serviceminutes", "servicetimemin", "servicetimeminutes", "minutes"});
        service_ = minutes_ ? minutes_ : find({"service", "servicetime", "services", "serviceseconds"});
        earliest_ = find({"earliest", "from", "open", "opens", "start", "windowstart", "timewindowstart", "twstart"});
        latest_ = find({"latest", "to", "until", "close", "closes", "end", "windowend", "timewindowend", "twend"});
        priority_ = find({"priority"});

        StopFile file{{.parts_of_unit = kPartsOfUnit}};
        for (; table_.add_row(*reader_); table_.rows.clear()) {
            if (file.request.tasks.size() == FleetRequest::kMostTasks)
                throw Error{fmt::format("{}: more than the limit of {} stops", source_, FleetRequest::kMostTasks)};
            try {
                file.request.tasks.push_back(read_stop(file.request.tasks.size() + 1));
            } catch (const Error& error) {
                throw Error{fmt::format("{}, line {}: {}", source_, table_.rows.back().line, error.what())};
            }
        }
        for (std::size_t column = 0; column < table_.header.size(); ++column) {
            if (std::ranges::count(read_columns_, column) == 0 && !table_.header[column].empty())
                file.unread_columns.push_back(table_.header[column]);
        }
        return file;
    }

private:
    using Column = std::optional<std::size_t>;

    Column find(std::initializer_list<std::string_view> keys) {
        const Column column = table_.find_column(keys);
        if (column) read_columns_.push_back(*column);
        return column;
    }

    /// Nothing for an empty cell.
    std::optional<double> read_cell(Column column, auto parse, double most, std::string_view wanted) const {
        const std::string_view cell = column ? trim(table_.rows.back().cells[*column]) : "";
        if (cell.empty()) return std::nullopt;
        const std::optional<double> value = parse(cell);
        if (!value || *value < 0 || *value > most)
            throw Error{fmt::format("{} is {}, but must be {}", table_.header[*column], quote(cell), wanted)};
        return value;
    }

    FleetRequest::Task read_stop(std::size_t number) {
        CsvTable::Row& row = table_.rows.back();
        FleetRequest::Task stop{{number, label_ ? row.cells[*label_] : ""},
                                {},
                                {read_place(table_, row, 0), {}, fmt::format("{}, line {}", source_, row.line)}};
        const auto amount = [&](Column column, double usual) {
            const auto units = read_cell(column, parse_demand, kLargestDemand,
                                         "a number, without a mark that could part either thousands or decimals");
            return fleet::Amount{std::llround(units.value_or(usual) * kPartsOfUnit)};
        };
        const auto whole = [](std::optional<double> seconds, Duration usual) {
            return seconds ? Duration::nearest(std::round(*seconds)) : usual;
        };
        const auto time = [&](Column column) {
            return read_cell(column, parse_time_of_day, kLatestSecond, "a time such as 08:30");
        };
        const auto service = [&](std::string_view cell) { return parse_service(cell, minutes_ ? 60 : 1); };
        fleet::Task& rules = stop.rules;
        rules.delivery = amount(demand_, demand_ || pickup_ ? 0 : 1);
        rules.pickup = amount(pickup_, 0);
        rules.service =
            whole(read_cell(service_, service, kLatestSecond, "a span such as 300, 5 min or 0:05:00"), vans_.service);
        rules.priority =
            static_cast<int>(read_cell(priority_, parse_decimal_cell, 100, "a number from 0 to 100").value_or(0));
        fleet::Window& window = rules.windows.list.front();
        window = {whole(time(earliest_), window.open), whole(time(latest_), window.close)};
        if (window.close < window.open)
            throw Error{"the time window ends before it starts; write a time after midnight as 25:00"};
        return stop;
    }

    std::string_view source_;
    const SimpleFleet& vans_;
    CsvTable table_;
    std::optional<CsvReader> reader_;
    std::vector<std::size_t> read_columns_;
    Column label_, demand_, pickup_, minutes_, service_, earliest_, latest_, priority_;
};

}  // namespace

StopFile parse_stops(std::string_view text, std::string_view source, const SimpleFleet& vans) {
    StopFile file = StopReader{text, source, vans}.read();
    FleetRequest& request = file.request;
    const fleet::TableId table = request.travels.add({vans.travel});
    const double capacity = std::min(vans.capacity.value_or(1e15), kLargestDemand * FleetRequest::kMostTasks);
    const fleet::Vehicle rules{.table = table,
                               .capacity{std::llround(capacity * kPartsOfUnit)},
                               .shift = vans.shift,
                               .rates = usual_rates(request.travels[table])};
    const FleetLocation depot{vans.depot, {}, "The depot"};
    for (std::size_t number = 1; number <= vans.vehicles; ++number)
        request.vehicles.push_back({{number}, rules, "The vehicle", depot, depot});
    return file;
}

fleet::Window parse_shift(std::string_view text) {
    const auto [first, second] = cut(text, '-');
    const std::optional<double> open = parse_time_of_day(first);
    const std::optional<double> close = parse_time_of_day(second);
    if (!open || !close || *close < *open || *close > kLatestSecond)
        throw Error{fmt::format("a shift is written as 08:00-17:00, or 22:00-30:00 for a night, not {}", quote(text))};
    return {Duration::nearest(std::round(*open)), Duration::nearest(std::round(*close))};
}

}  // namespace chemin
