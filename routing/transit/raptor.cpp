#include "routing/transit/raptor.hpp"

#include "support/sorted.hpp"

namespace chemin::transit {
namespace {

/// Unlike `assign`, which copies durations one by one, this is compiled to vector stores.
void refill(std::vector<Seconds>& times, std::size_t count, Seconds time) {
    times.resize(count);
    std::fill_n(reinterpret_cast<Seconds::rep*>(times.data()), count, time.count());
}

}  // namespace

void Raptor::reset(const Runs& runs, const ChangeRules& rules, std::size_t layers) {
    runs_ = &runs;
    changes_ = &rules.changes;
    streets_ = &rules.streets;
    max_rides_ = rules.max_rides;
    shortcuts_ = {};
    keeps_rides_ = true;
    layers_.resize(layers);
    clear_labels();
    const std::size_t berths = changes_->berths().size();
    boardings_.clear();
    alightings_.clear();
    arrivals_.clear();
    stretches_.clear();
    last_alighting_.resize(berths);
    ready_after_.resize(in_whole_blocks(berths));
    refill(to_goal_, berths, kNever);
    due_.resize(in_whole_blocks(berths));
    newly_alighted_.resize(berths);
    open_halts_.resize(runs.halts().size());
}

void Raptor::clear_labels() {
    const std::size_t berths = changes_->berths().size();
    for (Labels& labels : layers_) {
        WorkLimit::spend((berths + runs_->run_counts().size()) / 256);
        refill(labels.alighted, berths + 1, kNever);
        labels.alighted.back() = -kNever;  // No ride improves on the exit of a halt at which nobody may get off.
        refill(labels.ready, in_whole_blocks(berths), kNever);
        labels.ridden = runs_->run_counts();
        refill(labels.due, in_whole_blocks(berths), kNever - Seconds{1});
        refill(labels.last_chance, runs_->halts().size(), kNever);
    }
    labels_ = layers_.data();
    is_cut_short_ = false;
}

void Raptor::aim(const Runs& runs, const ChangeRules& rules, std::span<const Walk> to_goal, bool is_stop) {
    reset(runs, rules, 1);
    if (is_stop) shortcuts_ = runs.count_search(changes_->serial());
    // With shortcuts, getting off matters only near the goal.
    if (shortcuts_) refill(labels_->alighted, labels_->alighted.size(), -kNever);
    for (const Walk& walk : to_goal) {
        for (const BerthId berth : changes_->berths().at(walk.stop)) {
            to_goal_[berth] = walk.time;
            labels_->alighted[berth] = kNever;
        }
    }
}

void Raptor::open_range(const Runs& runs, const ChangeRules& rules, bool keeps_rides) {
    // With more, the limit hardly ever cuts a search short, and one layer does half the work.
    constexpr std::size_t kMostRidesWithLayers = 8;
    reset(runs, rules, rules.max_rides <= kMostRidesWithLayers ? rules.max_rides + 1 : 1);
    keeps_rides_ = keeps_rides;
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
        }
    }
    for (round_ = 1;; ++round_) {
        const Labels& before = *labels_;
        open_round();
        std::swap(stretches_, last_stretches_);
        stretches_.clear();
        shortcuts_&& round_ > 1 ? follow_shortcuts() : board(before);
        if (stretches_.empty()) return;
        close_round();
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
    lower(labels_->due, before.due);
}

// The halts come route by route, in the order of their calls. A run is held until a later halt catches an earlier one.
void Raptor::board(const Labels& before) {
    const Seconds* const ready = before.ready.data();
    Seconds* const last_chance = labels_->last_chance.data();
    mark_due(before.ready, labels_->due.data(), due_);
    due_.drain([&](std::uint32_t berth) {
        const Seconds::rep time = ready[berth].count();
        Seconds::rep latest = -kNever.count();
        for (const HaltId halt : runs_->boardings(BerthId{berth})) {
            const Seconds::rep chance = last_chance[halt.value].count();
            open_halts_.add_if(time <= chance, halt.value);
            latest = latest < chance ? chance : latest;
        }
        labels_->due[BerthId{berth}] = Seconds{std::min(latest, time - 1)};
    });
    const Runs::Halt* const halts = runs_->halts().data();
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
        last_chance[halt] = known == 0 ? -kNever : departures[known - 1];
        if (last_chance[halt] < time) return;
        const bool is_next = known == 1 || departures[known - 2] < time;
        const std::uint32_t run = is_next ? known - 1 : first_run_from(departures, known - 1, time);
        last_chance[halt] = run == 0 ? -kNever : departures[run - 1];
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
    std::uint32_t halt = boarding.halt.value;
    for (; halt < until.value; ++halt) {
        const Seconds time = arrivals[halt + 1 - first];
        if (ridden[halt] <= boarding.run || time >= bound_) break;
        earlier_best = std::exchange(ridden[halt], boarding.run);
        if (time < alighted[exits[halt + 1].value]) alight(exits[halt + 1], {HaltId{halt + 1}, time, index});
    }
    if (halt > boarding.halt.value) stretches_.push_back({index, HaltId{halt}});
    if (route.goes_on && halt == route.last_halt.value) stay_seated(route, boarding, earlier_best);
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
                stretches_.push_back({static_cast<std::uint32_t>(boardings_.size()), next.last_halt});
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

void Raptor::change(std::span<const std::pair<BerthId, AlightingId>> alighted) {
    Seconds* const ready = labels_->ready.data();
    walk_starts_.clear();
    for (const auto& [berth, id] : alighted) {
        const Seconds time = alightings_[id].time;
        if (time >= bound_) continue;
        const Changes::Spread& spread = changes_->spread(*streets_, berth, runs_->clock().direction);
        if (time + spread.own < std::min(ready[berth.value], bound_)) {
            ready[berth.value] = time + spread.own;
            ready_after_[berth] = id.value;
        }
        walk_starts_.push_back({spread.others, time, id.value});
    }
    walk_on(walk_starts_, bound_, ready, keeps_rides_ ? ready_after_.data() : nullptr);
}

void Raptor::close_round() {
    const std::size_t known = improved_.size();
    newly_alighted_.drain([&](std::uint32_t berth) { improved_.emplace_back(berth, last_alighting_[BerthId{berth}]); });
    WorkLimit::spend((improved_.size() - known + stretches_.size()) / 2);
    if (!shortcuts_ && round_ < max_rides_) change(std::span{improved_}.subspan(known));
}

void Raptor::follow_shortcuts() {
    const Runs::Halt* const halts = runs_->halts().data();
    const std::uint32_t* const ridden = labels_->ridden.data();
    for (const Stretch stretch : last_stretches_) {
        const Boarding boarding = boardings_[stretch.boarding];
        const Runs::Route& route = runs_->routes()[halts[boarding.halt.value].route];
        const Seconds* const arrivals = route.arrivals_of(boarding.run);
        const auto time_at = [&](HaltId halt) { return arrivals[halt.value - route.first_halt.value]; };
        if (time_at(HaltId{boarding.halt.value + 1}) >= bound_) continue;
        const std::span<const Shortcut> all = shortcuts_->get(route.first_run + boarding.run, [&] {
            if (!shortcut_finder_) shortcut_finder_ = std::make_unique<Raptor>();
            return shortcut_finder_->find_shortcuts(*runs_, {*changes_, *streets_, 1}, route, boarding.run);
        });
        for (auto own = std::ranges::upper_bound(all, boarding.halt, {}, &Shortcut::from);
             own != all.end() && own->from <= stretch.last; ++own) {
            if (ridden[own->to.value] <= own->run) continue;
            if (time_at(own->from) >= bound_) break;
            const Runs::Route& next = runs_->routes()[halts[own->to.value].route];
            ride(next, {own->to, own->run, alightings_.add({own->from, time_at(own->from), stretch.boarding})},
                 next.last_halt);
        }
    }
}

/// Whether getting off there and then gets to any stop sooner than before, or is ready for any vehicle sooner.
bool Raptor::leads_on(BerthId berth, Seconds time) {
    const Changes::Spread& spread = changes_->spread(*streets_, berth, runs_->clock().direction);
    if (spread.has_rules) return true;
    const bool is_sooner = time < std::exchange(onward_[berth], std::min(onward_[berth], time));
    return walk_on(std::array{WalkStart{spread.others, time, 0}}, kNever, onward_.data(), nullptr) || is_sooner;
}

// One round of a range search, which gets off the run at its last halt, then at the one before, and so on. A change is
// a shortcut if it gets anywhere sooner than staying on does, or changing later.
std::vector<Shortcut> Raptor::find_shortcuts(const Runs& runs, const ChangeRules& rules, const Runs::Route& route,
                                             std::uint32_t run) {
    reset(runs, rules, 1);
    bound_ = kNever;
    keeps_rides_ = false;
    onward_ = labels_->ready;
    std::vector<Shortcut> found;
    for (HaltId halt = route.last_halt; halt != route.first_halt; --halt.value) {
        const BerthId berth = runs.halts()[halt].berth;
        if (runs.exits()[halt] != berth) continue;
        const Seconds time = route.arrivals_of(run)[halt.value - route.first_halt.value];
        labels_->alighted[berth] = std::min(labels_->alighted[berth], time);
        leads_on(berth, time);
        change(std::array{std::pair{berth, alightings_.add({halt, time, 0})}});
        board(*labels_);
        improved_.clear();
        newly_alighted_.drain([&](std::uint32_t own) { improved_.emplace_back(own, last_alighting_[BerthId{own}]); });
        std::ranges::sort(improved_, {}, [&](const auto& own) { return alightings_[own.second].time; });
        for (const auto& [reached, id] : improved_) {
            if (!leads_on(reached, alightings_[id].time)) continue;
            const Boarding* boarding = &boardings_[alightings_[id].boarding];
            while (boarding->stays_seated) boarding = &boardings_[alightings_[boarding->after].boarding];
            found.push_back({halt, boarding->halt, boarding->run});
        }
    }
    sort_unique(found);
    found.shrink_to_fit();
    return found;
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
