#include "routing/transit/cheapest_search.hpp"

#include <set>

#include "support/digest.hpp"

namespace chemin::transit {
namespace {

constexpr double kUnknownPrice = std::numeric_limits<double>::infinity();

/// What of a ticket may matter to the next ride, in one feed.
struct FareHabits {
    explicit FareHabits(const Fares& fares) {
        const auto add = [&](std::int32_t changes, Seconds limit) {
            allows_changes |= changes > 0;
            counts_changes |= changes > 0 && changes != kAnyNumberOfChanges;
            if (changes > 0) shortest_life = std::min(shortest_life, limit);
        };
        for (const Fare& fare : fares.fares) add(fare.changes, fare.lasts);
        for (const ChangeFare& change : fares.change_fares) add(change.changes, change.limit);
        std::vector<Amount> prices;
        std::ranges::transform(fares.fares, std::back_inserter(prices), &Fare::price);
        std::ranges::transform(fares.products, std::back_inserter(prices), &FareProduct::price);
        if (!prices.empty()) range_of_prices = std::ranges::max(prices) - std::ranges::min(prices);
        allows_changes |= !fares.join_rules.empty();
        has_zones = std::ranges::any_of(fares.rules, [](const FareRule& rule) {
            return rule.origin.valid() || rule.destination.valid() || rule.contains.valid();
        });
        depends_on_time =
            !fares.timeframes.empty() || std::ranges::any_of(fares.change_fares, [](const ChangeFare& change) {
                return change.limit != kNever && change.span != ChangeFare::Span::start_to_start;
            });
    }

    bool allows_changes = false;
    bool counts_changes = false;
    bool has_zones = false;
    bool depends_on_time = false;  ///< At which one gets off.
    Seconds shortest_life = kNever;
    Amount range_of_prices;
};

/// What a traveller has paid, and holds.
struct Purse {
    double paid = 0;
    double settled = 0;        ///< What further rides cannot lower.
    double beaten_by = 0;      ///< Whoever has paid no more can afford any ticket that this one may yet become.
    std::uint64_t ticket = 0;  ///< Equal for those that allow the same further rides.
    Seconds expires{};

    bool is_as_good_as(const Purse& other) const {
        return paid <= other.beaten_by || (paid <= other.paid && ticket == other.ticket && expires >= other.expires);
    }
};

class CheapestSearch {
public:
    CheapestSearch(const JourneyQuestion& question, const Runs& runs, const ChangeRules& rules, Payer payer,
                   double price_per_second)
        : question_{question},
          runs_{runs},
          rules_{rules},
          timetable_{rules.changes.timetable()},
          details_{*timetable_.details},
          payer_{payer},
          price_per_second_{price_per_second},
          start_{runs.clock().elapsed(question.time)},
          bound_{start_ + question.longest + Seconds{1}},
          alighted_(rules.changes.berths().size()),
          ready_(alighted_.size()),
          habits_(details_.fares.begin(), details_.fares.end()) {}

    std::vector<Itinerary> run() && {
        for (const Walk& walk : question_.end_stops[question_.direction]) {
            labels_.push_back({.purse{walk.price, walk.price, walk.price}, .street_price = walk.price});
            for (const BerthId berth : rules_.changes.berths().at(walk.stop))
                make_ready(berth, {start_ + walk.time, LabelId{labels_.size() - 1}});
        }
        for (std::size_t round = 0; round < rules_.max_rides && !queue_.empty(); ++round) {
            for (const auto& [berth, entry] : std::exchange(queue_, {})) {
                if (std::ranges::count(ready_[berth], entry) > 0) board(berth, entry);
            }
            for (const auto& [berth, entry] : std::exchange(queue_, {})) {
                if (std::ranges::count(alighted_[berth], entry) > 0) change(berth, entry);
            }
        }
        std::vector<Itinerary> found;
        for (const Result& result : results_) found.push_back(question_.itinerary(rides_of(labels_[result.label])));
        return found;
    }

private:
    using LabelId = Id<struct FareLabelTag>;

    /// The end of a ride or, without one, of the first walk.
    struct Label {
        LabelId previous{};
        std::uint32_t run = 0;
        HaltId board{};
        HaltId alight{};
        bool stays_seated = false;
        Purse purse{};
        double street_price = 0;
    };

    struct Entry {
        Seconds time;
        LabelId label;

        bool operator==(const Entry&) const = default;
    };

    struct Result {
        Seconds time;
        double price;
        LabelId label;
    };

    std::vector<Ride> rides_of(const Label& last) const {
        std::vector<Ride> rides;
        for (const Label* label = &last; label->previous.valid(); label = &labels_[label->previous])
            rides.emplace_back(runs_.ride(label->run, label->board, label->alight)).stays_seated = label->stays_seated;
        put_in_order_of_time(rides, question_.direction);
        return rides;
    }

    const FareHabits& habits_of(LineId line) const { return habits_[details_.lines[line].feed.value]; }

    /// Equal for stops that are the same to all fares.
    std::uint64_t fare_class(StopId stop, const FareHabits& habits) const {
        const std::uint64_t zone = habits.has_zones ? details_.stops[stop].zone.value : 0;
        const std::span<const TextId> areas = details_.fare_areas[stop];
        return areas.empty() ? zone : zone ^ digest_of_bytes(std::as_bytes(areas));
    }

    Purse purse_after(const Label& label) const {
        const bool is_forward = question_.direction == Direction::forward;
        const std::vector<Ride> rides = rides_of(label);
        const FareHabits& habits = habits_of((is_forward ? rides.back() : rides.front()).run.line);
        const std::optional<std::vector<Ticket>> tickets = tickets_for(timetable_, rides, payer_);
        // Rides without a fare may still be the start of some that have one.
        const Ticket last = !tickets     ? Ticket{{}, {}, {}, {}, 0, rides.size() - 1}
                            : is_forward ? tickets->back()
                                         : tickets->front();
        const double paid = tickets ? label.street_price + total_of(*tickets).units() : kUnknownPrice;
        if (!habits.allows_changes) return {paid, paid, paid};
        const Ride& outer = rides[is_forward ? last.first_ride : last.last_ride];
        std::uint64_t changes = habits.counts_changes ? last.last_ride - last.first_ride : 0;
        // Once a ticket's changes are used up, it may pay to have begun another with the last ride.
        if (changes > 0) {
            changes = digest_of(changes, labels_[label.previous].purse.paid,
                                fare_class(is_forward ? rides.back().from() : rides.front().to(), habits));
        }
        const Seconds bought = runs_.clock().elapsed(outer.departure());
        const double settled = tickets ? paid - std::max(last.price.units(), 0.0) : label.street_price;
        return {paid, settled, settled - habits.range_of_prices.units(),
                digest_of(std::uint64_t{last.id.value}, std::uint64_t{last.group.value}, changes,
                          fare_class(is_forward ? outer.from() : outer.to(), habits)),
                std::min(bought + habits.shortest_life, bound_)};
    }

    double price_at(Seconds time, double paid) const { return paid + price_per_second_ * (time - start_).count(); }

    bool is_hopeless(Seconds time, double paid) const {
        return time >= bound_ || paid == kUnknownPrice || std::ranges::any_of(results_, [&](const Result& result) {
                   return result.time <= time && result.price <= price_at(time, paid);
               });
    }

    bool is_beaten(std::span<const Entry> bag, Seconds time, const Purse& purse) const {
        return std::ranges::any_of(bag, [&](const Entry& other) {
            return other.time <= time && labels_[other.label].purse.is_as_good_as(purse);
        });
    }

    void add(std::vector<Entry>& bag, BerthId berth, Entry entry) {
        std::erase_if(bag, [&](const Entry& other) {
            return is_beaten({&entry, 1}, other.time, labels_[other.label].purse);
        });
        bag.push_back(entry);
        queue_.emplace_back(berth, entry);
    }

    void make_ready(BerthId berth, Entry entry) {
        if (entry.time < bound_ && !is_beaten(ready_[berth], entry.time, labels_[entry.label].purse))
            add(ready_[berth], berth, entry);
    }

    void board(BerthId berth, Entry entry) {
        if (is_hopeless(entry.time, labels_[entry.label].purse.settled)) return;
        for (const HaltId halt : runs_.boardings(berth)) {
            const Runs::Route& route = runs_.routes()[runs_.halts()[halt].route];
            const std::uint32_t run = first_run_from(route.departures_at(halt), route.run_count, entry.time);
            if (run < route.run_count) ride(route, {entry.label, run, halt});
        }
    }

    void ride(const Runs::Route& route, Label label) {
        WorkLimit::spend(route.halt_count());
        const FareHabits& habits = habits_of(route.runs[label.run].line);
        label.street_price = labels_[label.previous].street_price;
        std::optional<std::uint64_t> priced_class;
        for (const HaltId halt : IdRange<HaltId>{label.board.value + 1, route.last_halt.value + 1}) {
            const Seconds time = route.arrivals_of(label.run)[halt.value - route.first_halt.value];
            if (time >= bound_) return;
            const BerthId berth = runs_.halts()[halt].berth;
            const StopId stop = rules_.changes.berths()[berth].stop;
            label.alight = halt;
            if (std::exchange(priced_class, fare_class(stop, habits)) != fare_class(stop, habits) ||
                habits.depends_on_time)
                label.purse = purse_after(label);
            if (runs_.exits()[halt] != berth || is_beaten(alighted_[berth], time, label.purse) ||
                is_hopeless(time, label.purse.settled))
                continue;
            add(alighted_[berth], berth, {time, labels_.add(label)});
            if (const Walk* walk = find_walk(question_.end_stops[opposite(question_.direction)], stop))
                finish(time + walk->time, label.purse.paid + walk->price, LabelId{labels_.size() - 1});
        }
        for (const Runs::RouteRun next : runs_.successors(route, label.run)) {
            const Runs::Route& other = runs_.routes()[next.route];
            if (!is_hopeless(other.departures_at(other.first_halt)[next.run], label.purse.settled) &&
                seats_.emplace(other.first_run + next.run, label.purse.ticket, label.purse.paid).second)
                ride(other, {labels_.add(label), next.run, other.first_halt, {}, true});
        }
    }

    void finish(Seconds time, double paid, LabelId label) {
        if (is_hopeless(time, paid)) return;
        const double price = price_at(time, paid);
        std::erase_if(results_, [&](const Result& other) { return other.time >= time && other.price >= price; });
        results_.push_back({time, price, label});
    }

    void change(BerthId berth, Entry entry) {
        if (is_hopeless(entry.time, labels_[entry.label].purse.settled)) return;
        const Changes::Spread& spread = rules_.changes.spread(rules_.streets, berth, question_.direction);
        WorkLimit::spend(spread.others.size());
        make_ready(berth, {entry.time + spread.own, entry.label});
        for (const WalkBlock& block : spread.others) {
            for (std::size_t lane = 0; lane < WalkBlock::kSize; ++lane) {
                if (block.times[lane] != WalkBlock::kNoWalk)
                    make_ready(BerthId{block.first + lane}, {entry.time + Seconds{block.times[lane]}, entry.label});
            }
        }
    }

    const JourneyQuestion& question_;
    const Runs& runs_;
    const ChangeRules& rules_;
    const Timetable& timetable_;
    const TimetableDetails& details_;
    Payer payer_;
    double price_per_second_;
    Seconds start_;
    Seconds bound_;
    IdVector<LabelId, Label> labels_;
    IdVector<BerthId, std::vector<Entry>> alighted_;
    IdVector<BerthId, std::vector<Entry>> ready_;
    std::vector<FareHabits> habits_;  ///< For each feed.
    std::vector<std::pair<BerthId, Entry>> queue_;
    std::set<std::tuple<std::uint32_t, std::uint64_t, double>> seats_;  ///< Each run, with the purses seated into it.
    std::vector<Result> results_;
};

}  // namespace

std::vector<Itinerary> find_cheapest(const JourneyQuestion& question, const Runs& runs, const ChangeRules& rules,
                                     Payer payer, double price_per_second) {
    if (!rules.changes.timetable().details) return {};
    return CheapestSearch{question, runs, rules, payer, price_per_second}.run();
}

}  // namespace chemin::transit
