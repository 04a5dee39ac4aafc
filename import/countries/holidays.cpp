#include "import/countries/holidays.hpp"

#include <algorithm>
#include <map>

#include "import/countries/borders.hpp"
#include "support/embedded.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

bool names_holidays(const Schedules& schedules, ScheduleId schedule) {
    return std::ranges::any_of(schedules.rules[schedule], [&](const Schedules::Rule& rule) {
        return rule.condition.valid() && std::ranges::count(schedules.condition(rule.condition).details,
                                                            SpanDetail::Day::holiday, &SpanDetail::day) > 0;
    });
}

}  // namespace

void add_holidays(Roads& roads) {
    if (!roads.schedules || !roads.schedules->details) return;
    Schedules& schedules = *roads.schedules;
    CountryFinder finder;
    std::map<std::string, CountryId, std::less<>> countries;
    std::map<EdgeId, CountryId> of_edges;
    const auto add = [&](DirectedEdge directed, ScheduleId schedule) {
        if (!names_holidays(schedules, schedule)) return;
        // The end of a road may lie on a border.
        const Coordinate middle = middle_of(roads, directed.edge());
        of_edges[directed.edge()] =
            countries.try_emplace(finder.country_at(middle).code, countries.size()).first->second;
    };
    for (const std::size_t i : schedules.gates.keys.ids())
        add(roads.directed_edge_of[schedules.gates.keys[i]], schedules.gates.values[i].openings);
    for (const std::size_t i : schedules.paces.keys.ids()) add(schedules.paces.keys[i], schedules.paces.values[i]);

    schedules.details->countries = SparseArray<CountryId, EdgeId>::of(of_edges);
    // cmake/write_holidays.js says how the lines are written.
    schedules.details->holidays = Lists<std::int32_t, CountryId>::group(countries.size(), [&](auto emit) {
        for (const std::string_view line : split(embedded_file("holidays.txt").value(), '\n')) {
            const auto [code, steps] = cut(line, ' ');
            const auto country = countries.find(code);
            if (country == countries.end() || steps.empty()) continue;
            std::int32_t day = 0;
            for (const std::string_view step : split(steps, ' '))
                emit(country->second, day += parse_number<int>(step).value());
        }
    });
}

}  // namespace chemin
