#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "graph/calendar.hpp"

namespace chemin {

/// One choice of years, dates, weeks, days or hours, or a combination of those.
struct Selection {
    TimeSpan span{};
    SpanDetail detail{};
    bool is_in_doubt = false;  ///< It holds only at some of these times, and no calendar tells which.

    bool operator==(const Selection&) const = default;
};

/// Each of `first` with each of `second`, which must choose by other members.
std::vector<Selection> combinations(const std::vector<Selection>& first, const std::vector<Selection>& second);

/// Reads the selectors of `opening_hours` from the front of a text in lower case, by recursive descent. A function that
/// takes something leaves the text as it was if that is not next.
class SelectorReader {
public:
    explicit SelectorReader(std::string_view text) : rest_{text} {}

    bool is_done() const;
    bool take(std::string_view word);
    bool take_comment();

    /// `2024-2026 Jul`, `2026 Mar 01-2027 Feb 01`, `Jul 01-05,10-15`, `easter -2 days`
    std::pair<std::vector<Selection>, std::vector<Selection>> take_years_and_dates();
    /// `week 02-20/2,30`
    std::vector<Selection> take_weeks();
    /// `Mo-Fr,PH`, `Su[1,-1]`, `PH -1 day`, `SH Sa`
    std::vector<Selection> take_days();
    /// `07:30-09:00,22:00-05:00`, `sunset-(sunrise+01:00)`, `18:00+`
    std::vector<Selection> take_hours();

private:
    struct Date {
        unsigned year = 0;
        unsigned month = 0;
        unsigned day = 0;  ///< Each is 0 if it is left out.
    };

    auto attempt(auto read);
    std::vector<Selection> take_list(auto take_item);
    bool take_dash();
    std::string_view take_while(int (*belongs)(int));
    std::optional<unsigned> take_number(unsigned least, unsigned most);
    std::optional<unsigned> take_name(std::span<const std::string_view> names, std::size_t shortest);
    std::int16_t take_days_after();
    std::optional<Date> take_date();
    std::optional<Selection> take_date_range(Date& before);
    std::optional<Selection> take_year_range();
    std::optional<Selection> take_holiday();
    std::optional<Selection> take_weekdays();
    std::optional<unsigned> take_minute();
    /// Sets one of the two.
    bool take_moment(std::uint16_t& minute, SpanDetail::Moment& moment);

    std::string_view rest_;
};

}  // namespace chemin
