#include "routing/transit/fare_calculator.hpp"

namespace chemin::transit {

Amount total_of(std::span<const Ticket> tickets) {
    Amount total;
    for (const Ticket& ticket : tickets) total += ticket.price;
    return total;
}

std::optional<std::vector<Ticket>> tickets_for(const Timetable& timetable, std::span<const Ride> rides, Payer payer) {
    if (!timetable.details && !rides.empty()) return std::nullopt;
    const auto feed_of = [&](const Ride& ride) { return timetable.details->lines[ride.run.line].feed; };
    std::vector<Ticket> all;
    for (std::size_t first = 0, end = 0; first < rides.size(); first = end) {
        while (end < rides.size() && feed_of(rides[end]) == feed_of(rides[first])) ++end;
        const Fares& fares = timetable.details->fares[feed_of(rides[first]).value];
        const std::span<const Ride> own = rides.subspan(first, end - first);
        std::vector<Ticket> tickets = tickets_by_version_2(timetable, fares, own, payer);
        if (tickets.empty()) tickets = tickets_by_version_1(timetable, fares, own);
        if (tickets.empty()) return std::nullopt;
        for (Ticket ticket : tickets) {
            if (!all.empty() && ticket.currency != all.front().currency) return std::nullopt;
            ticket.first_ride += first;
            ticket.last_ride += first;
            all.push_back(ticket);
        }
    }
    return all;
}

}  // namespace chemin::transit
