#include "formats/fleet/sheet_cells.hpp"

#include <fmt/core.h>

#include "graph/calendar.hpp"
#include "support/sorted.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin::fleet_sheet {
namespace {

fleet::Window over_midnight(fleet::Window window) {
    if (window.close < window.open) window.close += kDay;
    if (window.close < window.open) throw Error{"the time window ends before it starts"};
    return window;
}

}  // namespace

Schema::Column column_of_times(std::string_view name, std::vector<Schema::Name> other_names) {
    return {name, Schema::Type::time_of_day, std::move(other_names), 0, kLatestSecond};
}

Schema::Column column_of_spans(std::initializer_list<std::string_view> keys) {
    const auto ending_in = [&](std::initializer_list<std::string_view> units, double seconds) {
        Schema::Name name{
            [stems = std::vector(keys), ends = std::vector(units)](std::string_view key, std::size_t /*index*/) {
                return std::ranges::any_of(stems, [&](std::string_view stem) {
                    return key.starts_with(stem) && std::ranges::count(ends, key.substr(stem.size())) > 0;
                });
            }};
        name.unit = seconds;
        return name;
    };
    return {"",
            Schema::Type::span,
            {ending_in({"min", "mins", "minutes"}, 60), ending_in({"h", "hours"}, 3600),
             ending_in({"", "s", "seconds"}, 1)},
            0,
            kLatestSecond};
}

std::optional<Duration> parse_time(std::string_view text) {
    text = trim(text);
    const bool lacks_colon = text.size() >= 3 && text.size() <= 4 && parse_number<unsigned>(text);
    const std::optional<double> seconds =
        lacks_colon ? parse_clock(fmt::format("{}:{}", text.substr(0, text.size() - 2), text.substr(text.size() - 2)))
                    : parse_time_of_day(text);
    // A smaller number is more likely `8.30` than half a minute past midnight.
    const bool is_unclear =
        !lacks_colon && seconds > 0 && seconds < 10'000 && text.find_first_of(":hHmM") == std::string_view::npos;
    if (!seconds || is_unclear || *seconds > (lacks_colon ? 48 * 3600 : kLatestSecond)) return std::nullopt;
    return Duration::nearest(std::round(*seconds));
}

fleet::Window parse_window(std::string_view text) {
    constexpr std::string_view kEnDash = "–";
    const std::size_t dash = text.find(kEnDash);
    const auto [first, second] = dash == std::string_view::npos
                                     ? cut(text, '-')
                                     : std::pair{text.substr(0, dash), text.substr(dash + kEnDash.size())};
    const std::optional<Duration> open = parse_time(first);
    const std::optional<Duration> close = parse_time(second);
    if (!open || !close) throw Error{fmt::format("a span of the day is written as 08:00-17:00, not {}", quote(text))};
    return over_midnight({*open, *close});
}

std::optional<Duration> RowCells::time(std::size_t column) const {
    const std::optional<Duration> parsed = parse_time(text(column));
    if (!parsed && !text(column).empty()) table.refuse(row, column, "a time such as 08:30");
    return parsed;
}

std::optional<Duration> RowCells::span(std::size_t column) const {
    const std::optional<double> seconds = number(column);
    return seconds ? std::optional{Duration::nearest(std::round(*seconds))} : std::nullopt;
}

std::optional<Duration> RowCells::hours(std::size_t column) const {
    const std::optional<double> seconds = parse_clock(text(column));
    return seconds ? Duration::nearest(*seconds) : span(column);
}

bool RowCells::flag(std::size_t column) const {
    const std::string word = lower_case(text(column));
    if (is_one_of(word, {"yes", "y", "x", "true", "1", "done", "✓", "✔"})) return true;
    if (!is_one_of(word, {"", "no", "n", "false", "0", "-"})) table.refuse(row, column, "yes or no");
    return false;
}

fleet::Window RowCells::window(std::size_t first, std::size_t last, fleet::Window usual) const {
    return over_midnight({time(first).value_or(usual.open), time(last).value_or(usual.close)});
}

fleet::Skills SkillNames::parse(std::string_view cell) {
    std::string words = lower_case(cell);
    std::ranges::replace_if(
        words, [](char c) { return c == ';' || c == '|'; }, ',');
    fleet::Skills skills;
    for (const std::string_view word : split(words, ',')) {
        if (!trim(word).empty())
            skills.push_back(numbers_.try_emplace(std::string{trim(word)}, numbers_.size()).first->second);
    }
    sort_unique(skills);
    return skills;
}

}  // namespace chemin::fleet_sheet
