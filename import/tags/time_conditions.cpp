#include "import/tags/time_conditions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/tags/time_selectors.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr std::size_t kMostSpans = 1000;

/// Reads the rules of one clause, and spells each as spans: one for each combination of its selectors.
class ClauseReader {
public:
    ClauseReader(std::string_view lower_case_text, Doubt doubt) : text_{lower_case_text}, doubt_{doubt} {}

    std::optional<TimeCondition> read() {
        for (bool is_additional = false; read_rule(is_additional);) {
            is_additional = text_.take(",") || text_.take("||");
            const bool goes_on = is_additional || text_.take(";");
            if (text_.is_done()) {
                if (std::ranges::count(clause_.spans, false, &TimeSpan::is_off) == 0) break;
                return clause_;
            }
            if (!goes_on) break;
        }
        return std::nullopt;
    }

private:
    /// Each is one choice, with only its own members set.
    using Choices = std::vector<Selection>;

    bool read_rule(bool is_additional) {
        const bool is_always = text_.take("24/7");
        const auto [years, dates] = text_.take_years_and_dates();
        const Choices weeks = text_.take_weeks();
        if (!years.empty() || !dates.empty() || !weeks.empty()) text_.take(":");
        const Choices days = text_.take_days();
        if (!days.empty()) text_.take(":");
        const Choices hours = text_.take_hours();
        const bool is_off = text_.take("off") || text_.take("closed");
        const bool is_open = !is_off && text_.take("open");
        const bool says_unknown = text_.take("unknown");
        const bool is_unknown = (text_.take_comment() && !is_off && !is_open) || says_unknown;
        const bool names_days = !years.empty() || !dates.empty() || !weeks.empty() || !days.empty();
        if (!names_days && hours.empty() && !is_always && !is_unknown && !is_open) return false;

        Choices all_days{{.is_in_doubt = is_unknown}};
        for (const Choices* choices : {&years, &dates, &weeks, &days}) {
            if (all_days.size() * choices->size() > kMostSpans) return false;
            if (!choices->empty()) all_days = combinations(all_days, *choices);
        }
        if (clause_.spans.size() + all_days.size() * (hours.size() + 1) > kMostSpans) return false;
        // A later rule takes the place of earlier ones on its days. Where it names the very same days, its mapper meant
        // to add to them.
        const bool repeats_days = std::exchange(last_days_, all_days) == all_days;
        bool clears_days = is_off ? hours.empty() : !is_additional && names_days && !repeats_days;
        for (const Selection& hour : hours.empty() ? Choices{{}} : hours) {
            for (const Selection& selected : combinations(all_days, {hour})) add(selected, is_off, clears_days);
            clears_days = false;
        }
        return true;
    }

    void add(Selection selected, bool is_off, bool clears_day) {
        if (selected.is_in_doubt && is_off == (doubt_ == Doubt::holds)) return;
        selected.span.is_off = is_off;
        selected.span.clears_day = clears_day && (is_off || !selected.is_in_doubt);
        // What is off on days that nobody knows leaves no time that is sure.
        if (selected.is_in_doubt && is_off && selected.span == TimeSpan{.is_off = true, .clears_day = true} &&
            selected.detail == SpanDetail{}) {
            clause_ = {};
            return;
        }
        clause_.spans.push_back(selected.span);
        clause_.details.push_back(selected.detail);
    }

    SelectorReader text_;
    Doubt doubt_;
    TimeCondition clause_;
    Choices last_days_;
};

std::string_view without_brackets(std::string_view text) {
    text = trim(text);
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
        if (depth == 0) return i > 0 && i + 1 == text.size() ? trim(text.substr(1, i - 1)) : text;
    }
    return text;
}

}  // namespace

std::vector<std::string_view> clauses_of(std::string_view condition) {
    condition = without_brackets(condition);
    const std::string lower = lower_case(condition);
    std::vector<std::string_view> clauses;
    for (std::size_t start = 0, end = 0; end < condition.size(); start = end + std::string_view{" and "}.size()) {
        end = std::min(lower.find(" and ", start), condition.size());
        clauses.push_back(without_brackets(condition.substr(start, end - start)));
    }
    return clauses;
}

std::optional<TimeCondition> parse_time_condition(std::string_view text, Doubt doubt) {
    TimeCondition all;
    for (const std::string_view clause : clauses_of(text)) {
        std::optional<TimeCondition> read = ClauseReader{lower_case(clause), doubt}.read();
        if (!read && doubt == Doubt::fails) return std::nullopt;
        if (!read || all.spans.size() > kMostSpans) continue;
        if (!all.spans.empty()) read->details.front().clause = SpanDetail::Clause::starts;
        std::ranges::copy(read->spans, std::back_inserter(all.spans));
        std::ranges::copy(read->details, std::back_inserter(all.details));
    }
    if (std::ranges::count(all.details, SpanDetail{}) == std::ssize(all.details)) all.details.clear();
    const bool tells_nothing =
        all.spans.empty() ||
        (all.details.empty() && std::ranges::all_of(all.spans, [](TimeSpan span) { return span == TimeSpan{}; }) &&
         text.find("24/7") == std::string_view::npos);
    return tells_nothing ? std::nullopt : std::optional{all};
}

bool has_ended(std::string_view condition) {
    const std::optional<TimeCondition> read = parse_time_condition(condition, Doubt::holds);
    const auto now = std::chrono::floor<std::chrono::minutes>(std::chrono::system_clock::now());
    return read && has_ended(read->view(), {now.time_since_epoch().count()});
}

std::optional<TimeCondition> closing_hours(const Tags& tags) {
    if (is_one_of(tags["opening_hours"], {"", "24/7"})) return std::nullopt;
    const std::string text = lower_case(tags["opening_hours"]);
    std::optional<TimeCondition> hours = ClauseReader{text, Doubt::fails}.read();
    if (!hours) hours = ClauseReader{text, Doubt::holds}.read();
    if (hours) {
        hours->details.front().clause = SpanDetail::Clause::starts_negated;
    } else if (is_one_of(text, {"closed", "off"})) {
        hours = {{TimeSpan{}}};
    } else {
        tags.fault("opening_hours not understood: ignored", tags["opening_hours"]);
    }
    return hours;
}

std::optional<TimeCondition> hours_on(const Tags& tags) {
    if (!tags.mentions("_on")) return std::nullopt;
    std::string text;
    for (const std::string_view unit : {"date", "day", "hour"}) {
        const std::string_view on = tags[fmt::format("{}_on", unit)];
        const std::vector<std::string_view> starts = split(on, ';');
        const std::vector<std::string_view> ends = split(tags[fmt::format("{}_off", unit)], ';');
        if (!on.empty() && starts.size() != ends.size()) return std::nullopt;
        for (std::size_t i = 0; i < starts.size() && !on.empty(); ++i)
            text += fmt::format("{}{}-{}", i > 0 ? ',' : ' ', trim(starts[i]), trim(ends[i]));
    }
    return parse_time_condition(text);
}

}  // namespace chemin
