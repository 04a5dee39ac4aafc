#include "graph/timetable.hpp"

#include <fmt/core.h>

namespace chemin::transit {

std::string spell(Date day) {
    const std::chrono::year_month_day date{std::chrono::sys_days{day}};
    return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

}  // namespace chemin::transit
