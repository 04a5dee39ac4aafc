#include "routing/transit/fare_calculator.hpp"
#include "support/sorted.hpp"

namespace chemin::transit {
namespace {

/// Finds the fares that cover some rides with one ticket.
class FareMatcher {
public:
    FareMatcher(const Timetable& timetable, const Fares& fares, std::span<const Ride> rides)
        : timetable_{timetable}, details_{*timetable.details}, fares_{fares}, rides_{rides} {
        const TextId origin = details_.stops[rides.front().from()].zone;
        const TextId destination = details_.stops[rides.back().to()].zone;
        const auto with_ends = [&](TextId from, TextId to) {
            return equal_range_by(fares.rules, std::pair{from, to}, &FareRule::ends);
        };
        rules_ = {with_ends(origin, destination), with_ends(origin, {}), with_ends({}, destination), with_ends({}, {})};
    }

    /// Whether a rule of a fare names the zones at both ends.
    bool is_between_zones(const Fare& fare) const {
        return std::ranges::any_of(rules_.front(), [&](const FareRule& rule) {
            return rule.origin.valid() && rule.destination.valid() && &fares_.fares[rule.fare] == &fare;
        });
    }

    /// Null if there is none.
    const Fare* cheapest() const {
        if (const Fare* found = cheapest_with_rules()) return found;
        for (std::size_t i = 0; i < rides_.size() && rides_.size() > 1; ++i) {
            if (FareMatcher{timetable_, fares_, rides_.subspan(i, 1)}.cheapest_with_rules() != nullptr) return nullptr;
        }
        const Fare* best = nullptr;
        for (const Fare& fare : fares_.fares) {
            if (fare.has_rules == 0 && (best == nullptr || fare.price < best->price) && allows_rides(fare))
                best = &fare;
        }
        return best;
    }

private:
    static bool is_for(const FareRule& rule, const Ride& ride) {
        return !rule.line.valid() || rule.line == ride.run.line;
    }

    const Fare* cheapest_with_rules() const {
        const Fare* best = nullptr;
        for (const std::span<const FareRule> rules : rules_) {
            for (const FareRule& rule : rules) {
                const Fare& fare = fares_.fares[rule.fare];
                if (is_for(rule, rides_.front()) && (best == nullptr || fare.price < best->price) &&
                    allows_rides(fare) && has_rules_for_all(rule.fare))
                    best = &fare;
            }
        }
        return best;
    }

    bool allows_rides(const Fare& fare) const {
        std::int32_t changes = 0;
        for (const Ride& ride : rides_) {
            const TextId agency = details_.lines[ride.run.line].agency_id;
            if (fare.agency.valid() && agency.valid() && fare.agency != agency) return false;
            if (&ride == rides_.data() || ride.stays_seated) continue;
            if (++changes > fare.changes || ride.departure() - rides_.front().departure() > fare.lasts) return false;
        }
        return true;
    }

    bool has_rules_for_all(FareId fare) const {
        std::vector<TextId> wanted_zones;
        for (const Ride& ride : rides_) {
            bool has_rule = false;
            for (const std::span<const FareRule> rules : rules_) {
                for (const FareRule& rule : rules) {
                    if (rule.fare != fare || !is_for(rule, ride)) continue;
                    has_rule = true;
                    if (rule.contains.valid()) wanted_zones.push_back(rule.contains);
                }
            }
            if (!has_rule) return false;
        }
        sort_unique(wanted_zones);
        return wanted_zones.empty() || wanted_zones == zones_called_at();
    }

    std::vector<TextId> zones_called_at() const {
        std::vector<TextId> zones;
        for (const Ride& ride : rides_) {
            for (const Call& call : ride.run.calls.subspan(ride.board, ride.alight - ride.board + 1)) {
                if (const TextId zone = details_.stops[call.stop].zone; zone.valid()) zones.push_back(zone);
            }
        }
        sort_unique(zones);
        return zones;
    }

    const Timetable& timetable_;
    const TimetableDetails& details_;
    const Fares& fares_;
    std::span<const Ride> rides_;
    std::array<std::span<const FareRule>, 4> rules_;  ///< Those that fit the first zone and the last.
};

/// The cheapest division into tickets, by dynamic programming over where the last begins.
std::vector<Ticket> divide(const Timetable& timetable, const Fares& fares, std::span<const Ride> rides,
                           bool may_pay_while_seated) {
    struct Way {
        Amount total;
        const Fare* fare = nullptr;
        std::size_t first = 0;
    };
    std::vector<Way> best(rides.size() + 1);  // For so many rides.
    for (std::size_t end = 1; end <= rides.size(); ++end) {
        if (end < rides.size() && rides[end].stays_seated && !may_pay_while_seated) continue;
        for (std::size_t first = 0; first < end; ++first) {
            if (first > 0 && best[first].fare == nullptr) continue;
            const FareMatcher matcher{timetable, fares, rides.subspan(first, end - first)};
            const Fare* fare = matcher.cheapest();
            if (fare == nullptr) continue;
            if (best[end].fare == nullptr || best[first].total + fare->price < best[end].total)
                best[end] = {best[first].total + fare->price, fare, first};
            // Such a fare is charged at the gates, which nobody passes to change trains.
            if (first == 0 && fare->changes == kAnyNumberOfChanges && matcher.is_between_zones(*fare)) break;
        }
    }
    std::vector<Ticket> tickets;
    for (std::size_t end = rides.size(); best[end].fare != nullptr; end = best[end].first) {
        const Fare& fare = *best[end].fare;
        tickets.insert(tickets.begin(), {fare.price, fare.id, {}, fare.currency, best[end].first, end - 1});
    }
    return tickets;
}

}  // namespace

std::vector<Ticket> tickets_by_version_1(const Timetable& timetable, const Fares& fares, std::span<const Ride> rides) {
    if (fares.fares.empty()) return {};
    std::vector<Ticket> tickets = divide(timetable, fares, rides, false);
    const bool has_seat = std::ranges::any_of(rides, &Ride::stays_seated);
    return tickets.empty() && has_seat ? divide(timetable, fares, rides, true) : tickets;
}

}  // namespace chemin::transit
