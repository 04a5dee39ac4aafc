#include "routing/transit/raptor.hpp"

namespace chemin::transit {

void Raptor::reset(const Runs& runs, const ChangeRules& rules, std::size_t layers) {
    runs_ = &runs;
    changes_ = &rules.changes;
    streets_ = &rules.streets;
    max_rides_ = rules.max_rides;
    layers_.resize(layers);
    clear_labels();
    const std::size_t berths = changes_->berths().size();
    boardings_.clear();
    alightings_.clear();
    arrivals_.clear();
    last_alighting_.resize(berths);
    ready_after_.resize(in_whole_blocks(berths));
    to_goal_.assign(berths, kNever);
    newly_ready_.resize(in_whole_blocks(berths));
    newly_alighted_.resize(berths);
    open_halts_.resize(runs.halts().size());
}

void Raptor::clear_labels() {
    const std::size_t berths = changes_->berths().size();
    for (Labels& labels : layers_) {
        WorkLimit::spend((berths + runs_->run_counts().size()) / 256);
        labels.alighted.assign(berths + 1, kNever);
        labels.alighted.back() = -kNever;  // No ride improves on the exit of a halt at which nobody may get off.
        labels.ready.assign(in_whole_blocks(berths), kNever);
        labels.ridden = runs_->run_counts();
    }
    is_cut_short_ = false;
}

void Raptor::aim(const Runs& runs, const ChangeRules& rules, std::span<const Walk> to_goal) {
    reset(runs, rules, 1);
    for (const Walk& walk : to_goal) {
        for (const BerthId berth : changes_->berths().at(walk.stop)) to_goal_[berth] = walk.time;
    }
}

void Raptor::open_range(const Runs& runs, const ChangeRules& rules) {
    // With more, the limit hardly ever cuts a search short, and one layer does half the work.
    constexpr std::size_t kMostRidesWithLayers = 8;
    reset(runs, rules, rules.max_rides <= kMostRidesWithLayers ? rules.max_rides + 1 : 1);
}

void Raptor::search(Seconds start, std::span<const Walk> first_stops, Seconds bound) {
    if (is_cut_short_ && layers_.size() == 1) clear_labels();
    bound_ = bound;
    improved_.clear();
    labels_ = layers_.data();
    for (const Walk& walk : first_stops) {
        for (const BerthId berth : changes_->berths().at(walk.stop)) {
            if (start + walk.time >= std::min(bound_, labels_->ready[berth])) continue;
            labels_->ready[berth] = start + walk.time;
            ready_after_[berth] = AlightingId{}.value;
            newly_ready_.add(berth.value);
        }
    }
    for (round_ = 1;; ++round_) {
        const std::size_t known = alightings_.size();
        const Labels& before = *labels_;
        open_round();
        board(before);
        if (alightings_.size() == known) return;
        change();
        if (round_ == max_rides_) return void(is_cut_short_ = true);
    }
}

void Raptor::open_round() {
    if (layers_.size() == 1) return;
    const Labels& before = *std::exchange(labels_, &layers_[round_]);
    const auto lower = [](auto& own, const auto& other) {
        std::transform(own.begin(), own.end(), other.begin(), own.begin(),
                       [](auto a, auto b) { return std::min(a, b); });
    };
    lower(labels_->alighted, before.alighted);
    lower(labels_->ready, before.ready);
    lower(labels_->ridden, before.ridden);
}

// The halts come route by route, in the order of their calls. A run is held until a later halt catches an earlier one.
void Raptor::board(const Labels& before) {
    std::size_t work = 0;
    newly_ready_.drain([&](std::uint32_t berth) {
        for (const HaltId halt : runs_->boardings(BerthId{berth})) open_halts_.add(halt.value);
        ++work;
    });
    WorkLimit::spend(work / 4);
    const Runs::Halt* const halts = runs_->halts().data();
    const Seconds* const ready = before.ready.data();
    const std::uint32_t* const ridden = labels_->ridden.data();
    const Runs::Route* route = nullptr;
    Boarding held{};
    open_halts_.drain([&](std::uint32_t halt) {
        if (route == nullptr || halt > route->last_halt.value) {
            if (held.halt.valid()) ride(*route, held, route->last_halt);
            route = &runs_->routes()[halts[halt].route];
            held = {{}, route->run_count, {}};
        }
        const BerthId berth = halts[halt].berth;
        const Seconds time = ready[berth.value];
        const Seconds* const departures = route->departures_at(HaltId{halt});
        const std::uint32_t known = std::min(ridden[halt], held.run);
        if (known == 0 || departures[known - 1] < time) return;
        const bool is_next = known == 1 || departures[known - 2] < time;
        const std::uint32_t run = is_next ? known - 1 : first_run_from(departures, known - 1, time);
        if (departures[run] >= bound_) return;
        if (held.halt.valid()) ride(*route, held, HaltId{halt});
        held = {HaltId{halt}, run, AlightingId{ready_after_[berth]}};
    });
    if (held.halt.valid()) ride(*route, held, route->last_halt);
}

inline void Raptor::alight(BerthId berth, Alighting alighting) {
    labels_->alighted[berth] = alighting.time;
    last_alighting_[berth] = alightings_.add(alighting);
    newly_alighted_.add(berth.value);
    if (alighting.time + to_goal_[berth] >= bound_) return;
    bound_ = alighting.time + to_goal_[berth];
    if (!arrivals_.empty() && arrivals_.back().rides == round_) arrivals_.pop_back();
    arrivals_.push_back({round_, last_alighting_[berth], bound_});
}

void Raptor::ride(const Runs::Route& route, Boarding boarding, HaltId until) {
    const auto index = static_cast<std::uint32_t>(boardings_.size());
    boardings_.push_back(boarding);
    const Seconds* const arrivals = route.arrivals_of(boarding.run);
    const BerthId* const exits = runs_->exits().data();
    const Seconds* const alighted = labels_->alighted.data();
    std::uint32_t* const ridden = labels_->ridden.data();
    const std::uint32_t first = route.first_halt.value;
    std::uint32_t earlier_best = 0;
    for (std::uint32_t next = boarding.halt.value + 1; next <= until.value; ++next) {
        const Seconds time = arrivals[next - first];
        if (ridden[next - 1] <= boarding.run || time >= bound_) return;
        earlier_best = std::exchange(ridden[next - 1], boarding.run);
        if (time < alighted[exits[next].value]) alight(exits[next], {HaltId{next}, time, index});
    }
    if (route.goes_on && until == route.last_halt) stay_seated(route, boarding, earlier_best);
}

// A later run of the route may go on where the first does not, so each that can now be caught is followed.
void Raptor::stay_seated(const Runs::Route& route, Boarding boarding, std::uint32_t end_of_runs) {
    const auto pass_end = [&](const Runs::Route& own, Boarding taken) {
        const Seconds time = own.arrivals_of(taken.run)[own.halt_count() - 1];
        if (time >= bound_) return;
        for (const Runs::RouteRun next : runs_->successors(own, taken.run)) {
            std::uint32_t& is_new =
                labels_->ridden[runs_->halts().size() + runs_->routes()[next.route].first_run + next.run];
            if (std::exchange(is_new, 0) == 0) continue;
            seats_.emplace_back(next,
                                alightings_.add({own.last_halt, time, static_cast<std::uint32_t>(boardings_.size())}));
            boardings_.push_back(taken);
        }
    };
    for (; boarding.run < end_of_runs; ++boarding.run) {
        for (pass_end(route, boarding); !seats_.empty();) {
            const auto [place, after] = seats_.back();
            seats_.pop_back();
            const Runs::Route& next = runs_->routes()[place.route];
            const Boarding seated{next.first_halt, place.run, after, true};
            if (std::uint32_t& earliest = labels_->ridden[next.last_halt.value]; place.run < earliest) {
                earliest = place.run;
                boardings_.push_back(seated);
                for (const HaltId halt : IdRange<HaltId>{next.first_halt.value + 1, next.last_halt.value + 1}) {
                    const Seconds time = next.arrivals_of(place.run)[halt.value - next.first_halt.value];
                    if (const BerthId exit = runs_->exits()[halt]; time < std::min(labels_->alighted[exit], bound_))
                        alight(exit, {halt, time, static_cast<std::uint32_t>(boardings_.size() - 1)});
                }
            }
            pass_end(next, seated);
        }
    }
}

void Raptor::change() {
    const Direction direction = runs_->clock().direction;
    const Arrivals ready{labels_->ready.data(), ready_after_.data(), newly_ready_};
    const bool is_last = round_ == max_rides_;
    std::size_t work = 0;
    newly_alighted_.drain([&](std::uint32_t berth) {
        const AlightingId id = last_alighting_[BerthId{berth}];
        const Seconds time = alightings_[id].time;
        improved_.push_back(id);
        if (is_last || time >= bound_) return;
        const Changes::Spread& spread = changes_->spread(*streets_, BerthId{berth}, direction);
        if (time + spread.own < std::min(ready.times[berth], bound_)) {
            ready.times[berth] = time + spread.own;
            ready.sources[berth] = id.value;
            newly_ready_.add(berth);
        }
        if (!spread.others.empty()) walk_on(spread.others, time, id.value, bound_, ready);
        work += spread.others.size() + 1;
    });
    WorkLimit::spend(work / 16);
}

std::vector<Ride> Raptor::rides(AlightingId last) const {
    std::vector<Ride> traced;
    for (AlightingId id = last; id.valid();) {
        const Boarding& boarding = boardings_[alightings_[id].boarding];
        traced.push_back(runs_->ride(boarding.run, boarding.halt, alightings_[id].halt));
        traced.back().stays_seated = boarding.stays_seated;
        id = boarding.after;
    }
    put_in_order_of_time(traced, runs_->clock().direction);
    return traced;
}

}  // namespace chemin::transit
