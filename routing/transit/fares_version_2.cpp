#include <map>

#include "routing/transit/fare_calculator.hpp"
#include "support/sorted.hpp"
#include "support/work_limit.hpp"

namespace chemin::transit {
namespace {

/// Rides that are priced as one.
struct FareLeg {
    std::size_t first;
    std::size_t last;
    std::vector<const LegRule*> rules{};
};

class ProductChooser {
public:
    ProductChooser(const Timetable& timetable, const Fares& fares, std::span<const Ride> rides, Payer payer)
        : timetable_{timetable}, details_{*timetable.details}, fares_{fares}, rides_{rides}, payer_{payer} {}

    std::vector<Ticket> choose() && {
        for (std::size_t i = 0; i < rides_.size(); ++i)
            i > 0 && are_joined(rides_[i - 1], rides_[i]) ? void(legs_.back().last = i) : legs_.push_back({i, i});
        for (FareLeg& leg : legs_) match_rules(leg);
        std::vector<TextId> media{{}};
        for (const FareLeg& leg : legs_) {
            for (const LegRule* rule : leg.rules) add_media(rule->product, media);
        }
        for (const ChangeFare& change : fares_.change_fares) add_media(change.product, media);
        sort_unique(media);
        for (const TextId medium : media) {
            medium_ = medium;
            least_paid_.clear();
            pay(0, {}, {});
        }
        return std::move(best_);
    }

private:
    /// How the last leg was reached.
    struct Chain {
        bool is_by_change = false;
        std::int32_t changes = 0;   ///< In a row within its group.
        std::size_t first_leg = 0;  ///< Of those.
    };

    TextId network_of(const Ride& ride) const { return details_.lines[ride.run.line].network; }

    bool are_joined(const Ride& before, const Ride& after) const {
        const auto has_own_rules = [&](const LegRule& rule) {
            return rule.network.valid() && (rule.network == network_of(before) || rule.network == network_of(after));
        };
        if (after.stays_seated &&
            (network_of(before) == network_of(after) || std::ranges::none_of(fares_.leg_rules, has_own_rules)))
            return true;
        const auto is_at = [&](StopId named, StopId stop) {
            return named == stop || named == timetable_.station_of(stop);
        };
        return std::ranges::any_of(fares_.join_rules, [&](const JoinRule& rule) {
            return rule.from_network == network_of(before) && rule.to_network == network_of(after) &&
                   (rule.from.valid() ? is_at(rule.from, before.to()) && is_at(rule.to, after.from())
                                      : timetable_.station_of(before.to()) == timetable_.station_of(after.from()));
        });
    }

    bool is_within(TextId group, LineId line, Time time) const {
        if (!group.valid()) return true;
        const Time local = time + timetable_.zone_of(line).era_at(time).offset;
        const Date day = std::chrono::floor<Date::duration>(local);
        return std::ranges::any_of(fares_.timeframes, [&](const Timeframe& frame) {
            return frame.group == group && timetable_.runs_on(frame.service, day) && local >= Time{day} + frame.start &&
                   local < Time{day} + frame.end;
        });
    }

    /// A stop's areas, and an empty cell if that stands for any of them.
    std::vector<TextId> areas_of(StopId stop, const Array<TextId>& listed) const {
        const std::span<const TextId> own = details_.fare_areas[stop];
        std::vector areas(own.begin(), own.end());
        if (std::ranges::none_of(own, [&](TextId area) { return std::ranges::binary_search(listed, area); }))
            areas.emplace_back();
        return areas;
    }

    void match_rules(FareLeg& leg) const {
        const Ride& first = rides_[leg.first];
        const Ride& last = rides_[leg.last];
        const TextId network = network_of(first);
        const bool is_listed = std::ranges::binary_search(fares_.listed_networks, network);
        const Time start = first.run.start + first.run.planned(first.board).departure;
        const Time end = last.run.start + last.run.planned(last.alight).arrival;
        std::uint32_t highest = 0;
        for (const TextId from : areas_of(first.from(), fares_.listed_from_areas)) {
            for (const TextId to : areas_of(last.to(), fares_.listed_to_areas)) {
                for (const LegRule& rule : equal_range_by(fares_.leg_rules, std::pair{from, to}, &LegRule::ends)) {
                    if ((rule.network.valid() ? rule.network != network : is_listed) ||
                        !is_within(rule.from_timeframe, first.run.line, start) ||
                        !is_within(rule.to_timeframe, last.run.line, end))
                        continue;
                    leg.rules.push_back(&rule);
                    highest = std::max(highest, rule.priority);
                }
            }
        }
        std::erase_if(leg.rules, [&](const LegRule* rule) { return rule->priority < highest; });
    }

    bool suits_payer(const FareProduct& product) const {
        const auto suits = [&](std::string_view wanted, TextId own, std::uint16_t is_usual) {
            return wanted.empty() ? is_usual != 0 : !own.valid() || timetable_.text(own) == wanted;
        };
        return suits(payer_.category, product.category, product.has_usual_category) &&
               suits(payer_.medium, product.medium, product.has_usual_medium);
    }

    void add_media(TextId product, std::vector<TextId>& media) const {
        for (const FareProduct& own : equal_range_by(fares_.products, product, &FareProduct::id)) {
            if (suits_payer(own)) media.push_back(own.medium);
        }
    }

    /// The cheapest that the payer can buy with the medium that is being tried, or null.
    const FareProduct* offer(TextId product) const {
        const FareProduct* best = nullptr;
        for (const FareProduct& own : equal_range_by(fares_.products, product, &FareProduct::id)) {
            if (suits_payer(own) && (!own.medium.valid() || own.medium == medium_) &&
                (best == nullptr || own.price < best->price))
                best = &own;
        }
        return best;
    }

    /// Those for a change into a leg that allow the fewest changes, and still this one.
    std::vector<const ChangeFare*> changes_into(std::size_t leg, TextId from, TextId to, Chain chain) const {
        const auto fits = [&](TextId ChangeFare::*column, const ChangeFare& rule, TextId group) {
            return (rule.*column).valid()
                       ? rule.*column == group
                       : std::ranges::find(fares_.change_fares, group, column) == fares_.change_fares.end();
        };
        const FareLeg& first = legs_[chain.first_leg];
        std::vector<const ChangeFare*> found;
        std::int32_t fewest = kAnyNumberOfChanges;
        for (const ChangeFare& rule : fares_.change_fares) {
            if (!from.valid() || !to.valid() || !fits(&ChangeFare::from_group, rule, from) ||
                !fits(&ChangeFare::to_group, rule, to))
                continue;
            using enum ChangeFare::Span;
            const Time start = rule.span == start_to_end || rule.span == start_to_start
                                   ? rides_[first.first].departure()
                                   : rides_[first.last].arrival();
            const Time end = rule.span == start_to_end || rule.span == end_to_end
                                 ? rides_[legs_[leg].last].arrival()
                                 : rides_[legs_[leg].first].departure();
            if (chain.changes > rule.changes || end - start > rule.limit ||
                (rule.product.valid() && offer(rule.product) == nullptr))
                continue;
            found.push_back(&rule);
            fewest = std::min(fewest, rule.changes);
        }
        std::erase_if(found, [&](const ChangeFare* rule) { return rule->changes > fewest; });
        return found;
    }

    static Ticket ticket_of(const FareProduct& product, std::size_t first_ride, std::size_t last_ride) {
        return {product.price, product.id, product.name, product.currency, first_ride, last_ride};
    }

    void add_change(const ChangeFare& rule, std::size_t leg, const FareProduct& own, bool follows_change,
                    std::vector<Ticket>& tickets) const {
        const std::size_t last = legs_[leg].last;
        if (rule.type == ChangeFare::Type::change_alone && !follows_change) {
            rule.product.valid() ? tickets.pop_back() : void(tickets.back().price = {});
        }
        if (rule.product.valid()) tickets.push_back(ticket_of(*offer(rule.product), legs_[leg - 1].first, last));
        if (rule.type == ChangeFare::Type::all_three) tickets.push_back(ticket_of(own, legs_[leg].first, last));
        tickets.back().last_ride = last;
    }

    /// Tries each rule for a leg, and for the change into it.
    void pay(std::size_t leg, const std::vector<Ticket>& paid, Chain chain) {
        WorkLimit::spend(4);
        if (leg == legs_.size()) {
            if (best_.empty() || total_of(paid) < total_of(best_)) best_ = paid;
            return;
        }
        const TextId before = paid.empty() ? TextId{} : paid.back().group;
        // What the other legs cost depends on nothing but these.
        const auto [least, is_new] =
            least_paid_.try_emplace({leg, before, chain.is_by_change, chain.changes, chain.first_leg});
        if (!is_new && least->second <= total_of(paid)) return;
        least->second = total_of(paid);
        for (const LegRule* rule : cheapest_of_each_group(legs_[leg])) {
            const FareProduct& own = *offer(rule->product);
            const bool goes_on = rule->group == before && chain.changes > 0;
            const Chain next{true, goes_on ? chain.changes + 1 : 1, goes_on ? chain.first_leg : leg - 1};
            const std::vector<const ChangeFare*> changes =
                leg == 0 ? std::vector<const ChangeFare*>{} : changes_into(leg, before, rule->group, next);
            for (const ChangeFare* change : changes) {
                std::vector<Ticket> tickets = paid;
                add_change(*change, leg, own, chain.is_by_change, tickets);
                tickets.back().group = rule->group;
                pay(leg + 1, tickets, rule->group == before ? next : Chain{true});
            }
            if (!changes.empty()) continue;
            std::vector<Ticket> tickets = paid;
            tickets.emplace_back(ticket_of(own, legs_[leg].first, legs_[leg].last)).group = rule->group;
            pay(leg + 1, tickets, {});
        }
    }

    std::vector<const LegRule*> cheapest_of_each_group(const FareLeg& leg) const {
        std::vector<const LegRule*> kept;
        for (const LegRule* rule : leg.rules) {
            if (offer(rule->product) == nullptr) continue;
            const auto known = std::ranges::find(kept, rule->group, &LegRule::group);
            if (known == kept.end()) {
                kept.push_back(rule);
            } else if (offer(rule->product)->price < offer((*known)->product)->price) {
                *known = rule;
            }
        }
        return kept;
    }

    const Timetable& timetable_;
    const TimetableDetails& details_;
    const Fares& fares_;
    std::span<const Ride> rides_;
    Payer payer_;
    std::vector<FareLeg> legs_;
    TextId medium_;
    std::map<std::tuple<std::size_t, TextId, bool, std::int32_t, std::size_t>, Amount> least_paid_;
    std::vector<Ticket> best_;
};

}  // namespace

std::vector<Ticket> tickets_by_version_2(const Timetable& timetable, const Fares& fares, std::span<const Ride> rides,
                                         Payer payer) {
    return fares.leg_rules.empty() ? std::vector<Ticket>{} : ProductChooser{timetable, fares, rides, payer}.choose();
}

}  // namespace chemin::transit
