#include "routing/transit/changes.hpp"

namespace chemin::transit {
namespace {

/// Whether anybody could get from one stop to another in the feed's time. The place of a platform is only that of
/// some point on it.
bool is_credible(Seconds time, double metres) {
    constexpr double kMetresAlongPlatforms = 200;
    constexpr double kMetresPerSecondRunning = 2.5;
    return metres <= kMetresAlongPlatforms + kMetresPerSecondRunning * time.count();
}

}  // namespace

Changes::Changes(Timetable timetable, const Berths& berths, std::shared_ptr<const StopLinks> links,
                 ChangeOptions options)
    : timetable_{std::move(timetable)},
      berths_{berths},
      links_{std::move(links)},
      options_{options},
      spreads_{{berths.size()}, {berths.size()}} {}

Changes::Changes(const Changes& base, Corrections corrections)
    : Changes{base.timetable_, base.berths_, base.links_, base.options_} {
    base_ = &base;
    corrections_ = std::move(corrections);
    is_corrected_.resize(timetable_.stops.size());
    for (const auto& [ends, time] : corrections_) is_corrected_[ends.first] = is_corrected_[ends.second] = true;
}

std::optional<Walk> Changes::allowed(Walk walk, StopId from, StopId to) const {
    const auto corrected = corrections_.find({from, to});
    walk.time = corrected != corrections_.end() ? corrected->second : at_pace(walk.time, options_.pace);
    return walk.time <= options_.max_walk ? std::optional{walk} : std::nullopt;
}

std::vector<Walk> Changes::walks(StreetSearch& search, StopId stop, Direction direction) const {
    if (options_.max_walk == Seconds{}) return {};
    std::vector<Walk> found;
    for (const Walk& walk : links_->walks(search, stop, direction)) {
        const std::optional<Walk> own =
            direction == Direction::forward ? allowed(walk, stop, walk.stop) : allowed(walk, walk.stop, stop);
        if (own) found.push_back(*own);
    }
    return found;
}

std::vector<SpecificTransfer> Changes::specific_rules(const Berth& here, Direction direction) const {
    if (!timetable_.details) return {};
    const TimetableDetails& details = *timetable_.details;
    std::vector<SpecificTransfer> rules;
    std::ranges::copy_if((direction == Direction::forward ? details.transfers_from : details.transfers_to)[here.stop],
                         std::back_inserter(rules),
                         [&](const SpecificTransfer& rule) { return rule.here.include(here.vehicles); });
    return rules;
}

Seconds Changes::rule_for(const Berth& here, const Berth& there, Direction direction,
                          std::span<const SpecificTransfer> specific) const {
    for (const SpecificTransfer& rule : specific) {
        if (rule.other == there.stop && rule.there.include(there.vehicles)) return rule.time;
    }
    if (here.stop == there.stop) return timetable_.stops[here.stop].change_time;
    const std::span<const Transfer> general =
        (direction == Direction::forward ? timetable_.transfers_from : timetable_.transfers_to)[here.stop];
    const auto found = std::ranges::lower_bound(general, there.stop, {}, &Transfer::other);
    return found != general.end() && found->other == there.stop ? found->time : Transfer::kAsWalked;
}

Changes::Change Changes::change_of(StopId here, StopId there, Seconds rule, const Walk* walk) const {
    if (rule == kNever) return {};
    if (here == there) return {options_.least_change.value_or(std::max(rule, Seconds{})), {there}, true};
    if (options_.max_walk == Seconds{}) return {};
    const Seconds least = std::max(rule, options_.least_change.value_or(Seconds{}));
    const Coordinate from = timetable_.stops[here].location;
    const Coordinate to = timetable_.stops[there].location;
    if (rule == Transfer::kAsWalked || options_.is_slow || !is_credible(rule, metres_between(from, to)))
        return walk != nullptr ? Change{std::max(least, walk->time), *walk} : Change{};

    const Seconds straight = std::min(rule, at_pace(straight_time(from, to), options_.pace));
    if (straight > options_.max_walk) return {};
    Change change{least, walk != nullptr ? *walk : Walk{there, straight}, true};
    change.walk.time = std::min(change.walk.time, rule);
    return change;
}

Changes::Change Changes::between(StreetSearch& search, const Ride& before, const Ride& after) const {
    const Berth from{before.to(), before.run.vehicles(timetable_)};
    const Berth to{after.from(), after.run.vehicles(timetable_)};
    const Walk* linked = from.stop == to.stop || options_.max_walk == Seconds{}
                             ? nullptr
                             : find_walk(links_->walks(search, from.stop, Direction::forward), to.stop);
    const std::optional<Walk> walk = linked != nullptr ? allowed(*linked, from.stop, to.stop) : std::nullopt;
    const Seconds rule = rule_for(from, to, Direction::forward, specific_rules(from, Direction::forward));
    return change_of(from.stop, to.stop, rule, walk ? &*walk : nullptr);
}

Changes::Spread Changes::find_spread(StreetSearch& search, BerthId berth, Direction direction) const {
    const Berth& here = berths_[berth];
    const std::vector<SpecificTransfer> specific = specific_rules(here, direction);
    const std::vector<Walk> all_walks = walks(search, here.stop, direction);
    Spread spread;
    std::vector<std::pair<std::uint32_t, Seconds>> times;
    const auto offer = [&](StopId stop, const Walk* walk) {
        for (const BerthId other : berths_.at(stop)) {
            const Seconds time =
                change_of(here.stop, stop, rule_for(here, berths_[other], direction, specific), walk).time;
            spread.has_rules |= time != (walk != nullptr ? walk->time : stop == here.stop ? Seconds{} : kNever);
            other == berth ? void(spread.own = time) : void(times.emplace_back(other.value, time));
        }
    };
    offer(here.stop, nullptr);
    for (const Walk& walk : all_walks) offer(walk.stop, &walk);
    for (const Transfer& rule :
         (direction == Direction::forward ? timetable_.transfers_from : timetable_.transfers_to)[here.stop]) {
        if (find_walk(all_walks, rule.other) == nullptr) offer(rule.other, nullptr);
    }
    WorkLimit::spend(times.size() / 4);
    spread.others = in_blocks(std::move(times));
    return spread;
}

}  // namespace chemin::transit
