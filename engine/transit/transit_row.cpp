#include "engine/transit/transit_row.hpp"

namespace chemin {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

}  // namespace

TransitRow::TransitRow(const TransitQuery& query, TransitQuery::Workspace& workspace,
                       const transit::Destinations& destinations, std::span<const std::size_t> columns)
    : query_{query},
      workspace_{workspace},
      columns_{columns},
      wants_price_{wanted_values(query.request()).price},
      wants_parts_{annotations_of(query.request()).has(Annotation::parts)},
      details_per_cell_{details_of_table(query.request()).size()},
      runs_{query.runs_at(query.time(), Direction::forward)},
      departures_{query.departures(*runs_, transit::kLongestJourney)},
      times_{workspace.raptor.get(), *runs_, workspace.rules, departures_, destinations, wants_price_ || wants_parts_},
      cells_(columns.size()),
      details_(columns.size() * details_per_cell_) {}

void TransitRow::find(std::span<const transit::Walk> first_stops, std::span<const transit::SnapIndex::Found> direct) {
    constexpr double kMedian = 50;
    times_.search(first_stops);
    summaries_.clear();
    std::ranges::fill(details_, kNoNumber);
    const std::vector<double>& percentiles = query_.request().percentiles;
    for (std::size_t number = 0; number < std::max<std::size_t>(percentiles.size(), 1); ++number) {
        std::vector<transit::Seconds> times = times_.percentile(percentiles.empty() ? kMedian : percentiles[number]);
        std::vector<bool> is_direct(times.size());
        for (const auto& [place, time] : direct) {
            if (time > std::min(times[place], departures_.longest)) continue;
            times[place] = time;
            is_direct[place] = true;
        }
        for (std::size_t place = 0; place < times.size(); ++place) {
            const bool is_reached = times[place] != transit::kNever;
            if (is_reached && !percentiles.empty())
                details_[columns_[place] * details_per_cell_ + number] = times[place].count();
            if (number > 0) continue;
            const Duration duration{Cost{times[place].count()} * Duration::kPerUnit};
            cells_[columns_[place]] = is_reached ? Cell{duration.count, duration, {}, kNoNumber} : Cell{};
            if (is_reached && (wants_price_ || wants_parts_))
                describe(place, times[place], is_direct[place], first_stops);
        }
    }
}

void TransitRow::describe(std::size_t place, transit::Seconds time, bool is_direct,
                          std::span<const transit::Walk> first_stops) {
    Summary summary{time};
    transit::Seconds egress{};
    if (!is_direct) {
        const transit::TravelTimes::Ending ending = times_.ending(place, time);
        summary = summary_of(ending.last, first_stops);
        egress = ending.last_walk;
    }
    cells_[columns_[place]].price = summary.fare;
    if (!wants_parts_) return;
    const transit::Seconds wait = time - summary.access - summary.ride - summary.change - egress;
    double* part = &details_[columns_[place] * details_per_cell_ + query_.request().percentiles.size()];
    for (const transit::Seconds own : {summary.access, wait, summary.ride, summary.change, egress})
        *part++ = own.count();
    *part = static_cast<double>(summary.transfers);
}

const TransitRow::Summary& TransitRow::summary_of(transit::AlightingId last,
                                                  std::span<const transit::Walk> first_stops) {
    if (const auto known = summaries_.find(last.value); known != summaries_.end()) return known->second;
    const std::vector<transit::Ride> rides = workspace_.raptor.get().rides(last);
    Summary summary{find_walk(first_stops, rides.front().from())->time};
    summary.transfers = transit::count_transfers(rides);
    for (std::size_t i = 0; i < rides.size(); ++i) {
        const bool is_change = i > 0 && !rides[i].stays_seated;
        summary.ride += transit::Seconds{rides[i].arrival() -
                                         (rides[i].stays_seated ? rides[i - 1].arrival() : rides[i].departure())};
        if (is_change && wants_parts_)
            summary.change += workspace_.rules.changes.between(workspace_.streets, rides[i - 1], rides[i]).walk.time;
    }
    if (wants_price_) {
        const std::optional<std::vector<transit::Ticket>> tickets =
            tickets_for(query_.timetable(), rides, query_.payer());
        summary.fare = tickets ? total_of(*tickets).units() : kNoNumber;
    }
    return summaries_.emplace(last.value, summary).first->second;
}

}  // namespace chemin
