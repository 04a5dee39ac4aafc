#include "import/tags/time_conditions.hpp"

#include "support/time_zone.hpp"
#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

bool holds_at(std::string_view condition, std::string_view time) {
    const auto minutes = std::chrono::floor<std::chrono::minutes>(parse_time(time).value().since_1970);
    return holds(parse_time_condition(condition).value().view(), {minutes.count()});
}

}  // namespace

// 4 March 2026 is a Wednesday.
TEST_CASE("a condition by time holds when it says") {
    const auto [condition, inside, outside] = GENERATE(table<const char*, const char*, const char*>({
        {"07:30-09:00", "2026-03-04T07:30", "2026-03-04T09:00"},
        {"7:30 - 9:00", "2026-03-04T08:59", "2026-03-04T07:29"},
        {"(Mo-Fr 07:30-09:00,15:00-16:30)", "2026-03-04T16:29", "2026-03-07T08:00"},
        {"Sa-Mo", "2026-03-02T23:59", "2026-03-03T00:00"},
        {"mo,WE", "2026-03-04T12:00", "2026-03-03T12:00"},
        {"Fr 22:00-05:00", "2026-03-07T04:59", "2026-03-06T04:59"},
        {"18:00-24:00", "2026-03-04T23:59", "2026-03-05T00:00"},
        {"Nov-Apr", "2026-04-30T23:59", "2026-05-01T00:00"},
        {"Nov 15-Apr 10", "2026-01-01T00:00", "2026-11-14T23:59"},
        {"Dec 24-26", "2026-12-26T12:00", "2026-12-27T12:00"},
        {"Jul,Aug Sa 08:00-12:00", "2026-08-01T09:00", "2026-09-05T09:00"},
        {"2026 Mar 01-2027 Feb 01", "2027-01-15T12:00", "2027-03-15T12:00"},
        {"Mo-Fr 08:00-18:00; Sa 08:00-12:00", "2026-03-07T11:00", "2026-03-07T13:00"},
        {"Mo-Fr 08:00-18:00; We 08:00-12:00", "2026-03-05T13:00", "2026-03-04T13:00"},
        {"2024-2025", "2025-12-31T23:59", "2026-01-01T00:00"},
        {"2026-03-01 - 2026-03-04", "2026-03-04T12:00", "2026-03-05T12:00"},
        {"2026 Mar 01+", "2090-01-01T12:00", "2026-02-28T12:00"},
        {"Jul 01-05,10-15", "2026-07-12T00:40", "2026-07-07T12:00"},
        {"week 10", "2026-03-04T12:00", "2026-03-09T12:00"},
        {"Su[1] 08:00-18:00", "2026-05-03T12:00", "2026-05-10T12:00"},
        {"Sa[-1] +1 day", "2026-03-01T12:00", "2026-02-22T12:00"},
        {"easter -2 days", "2026-04-03T12:00", "2026-04-05T12:00"},
        {"(Nov-Mar) AND (20:00-06:00)", "2026-01-06T22:00", "2026-04-01T02:00"},
        {"Mo-Su; We closed", "2026-03-05T12:00", "2026-03-04T12:00"},
        {"24/7; Su off", "2026-03-07T11:00", "2026-03-08T11:00"},
    }));
    CAPTURE(condition);
    CHECK(holds_at(condition, inside));
    CHECK(!holds_at(condition, outside));
}

TEST_CASE("a condition that is never sure to hold is not read") {
    for (const char* condition :
         {"", "wet", "Mo-Fr 08:00-09:00; SH off", "SH", "wet AND Mo", "25:61-26:00", "Mo-", "Su[6]"}) {
        CAPTURE(condition);
        CHECK(!parse_time_condition(condition));
    }
}

}  // namespace chemin::test
