#include "planning/fleet/given_order.hpp"

#include "support/refusal.hpp"
#include "support/sorted.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// A step begins at its offset plus a *shift*: the start and all waiting so far. So shifts never fall.
struct Slot {
    Duration offset;
    Duration leeway;  ///< A break may also begin this much later, further along its leg.
    Windows windows;
    Window bounds;

    /// The beginning that misses the windows least, and by how much. `kNever` outside the bounds.
    std::pair<Duration, Duration> miss_and_begin(Duration shift) const {
        const Duration first = std::max(shift + offset, bounds.open);
        const Duration last = std::min(shift + offset + leeway, bounds.close);
        std::pair best{kNever, kNever};
        for (const Window& window : first <= last ? std::span{windows.list} : std::span<const Window>{}) {
            const Duration begin = std::clamp(window.open, first, last);
            best = std::min(best, {std::max({window.open - begin, begin - window.close, Duration{}}), begin});
        }
        return best;
    }
};

/// The misses are linear between the ends of windows, so some best shifts lie on those.
std::vector<Duration> shifts_worth_trying(std::span<const Slot> slots) {
    std::vector<Duration> shifts{{}};
    for (const Slot& slot : slots) {
        const auto add = [&](const Window& window) {
            shifts.push_back(std::max(window.open - slot.offset - slot.leeway, Duration{}));
            if (window.close < kNoLimit) shifts.push_back(std::max(window.close - slot.offset, Duration{}));
        };
        std::ranges::for_each(slot.windows.list, add);
        add(slot.bounds);
    }
    sort_unique(shifts);
    return shifts;
}

/// Dynamic programming over the slots and their shifts. Empty if the bounds cannot hold.
std::vector<Duration> best_beginnings(std::span<const Slot> slots) {
    constexpr std::size_t kMostStates = 50'000'000;
    const std::vector<Duration> shifts = shifts_worth_trying(slots);
    if (slots.size() * shifts.size() > kMostStates)
        throw Refusal{Code::too_big, "A vehicle has too many steps and time windows for the plan mode"};
    // The misses, and then the day's length.
    std::vector<std::pair<Duration, Duration>> costs(shifts.size());
    for (std::size_t k = 0; k < shifts.size(); ++k) costs[k].second = Duration{} - shifts[k];
    std::vector<std::uint32_t> previous(slots.size() * shifts.size());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        WorkLimit::spend(shifts.size() / 8);
        std::pair least{kNever, kNever};
        for (std::uint32_t k = 0, best = 0; k < shifts.size(); ++k) {
            if (i == 0 || costs[k] < least) std::tie(least, best) = std::pair{costs[k], k};
            previous[i * shifts.size() + k] = best;
            costs[k] = {std::min(least.first + slots[i].miss_and_begin(shifts[k]).first, kNever),
                        least.second + (i + 1 == slots.size() ? shifts[k] : Duration{})};
        }
    }
    auto k = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
    if (costs[k].first == kNever) return {};
    std::vector<Duration> beginnings(slots.size());
    for (std::size_t i = slots.size(); i-- > 0; k = previous[i * shifts.size() + k])
        beginnings[i] = slots[i].miss_and_begin(shifts[k]).second;
    return beginnings;
}

class GivenOrder {
public:
    GivenOrder(const Problem& problem, VehicleId id, std::span<const GivenStep> steps)
        : problem_{problem}, id_{id}, given_{steps}, rules_{problem.vehicles[id]} {
        rules_.breaks.clear();
        for (const GivenStep& step : steps) {
            if (step.kind == Event::Kind::pause) {
                rules_.breaks.push_back(problem.vehicles[id].breaks[step.pause]);
                pauses_.push_back(step.pause);
                continue;
            }
            timing_.breaks_by.push_back(pauses_.size());
            if (step.kind == Event::Kind::task || step.kind == Event::Kind::reload) stops_.push_back(step.stop);
        }
        driven_ = rules_;
        for (Break& pause : driven_.breaks) pause.windows = {};
        timing_.start = rules_.shift.open;
        timing_.waits_for_windows = false;
    }

    std::optional<Itinerary> follow_on(const Driver& driver) && {
        Itinerary itinerary = follow(problem_, id_, driven_, stops_, timing_, driver);
        // By the clock, the legs take other times once the waiting is known.
        const int rounds = problem_.travel(rules_).varies() ? 3 : 1;
        for (int round = 0; round < rounds && itinerary.drives.back().leg.time < kNever; ++round) {
            const std::vector<Duration> beginnings = best_beginnings(slots_of(itinerary));
            if (beginnings.empty()) return std::nullopt;
            begin_at(beginnings);
            itinerary = follow(problem_, id_, driven_, stops_, timing_, driver);
        }
        find_violations(problem_, rules_, itinerary);
        for (Step& step : itinerary.steps) step.pause = step.kind == Event::Kind::pause ? pauses_[step.pause] : 0;
        for (std::size_t pause = 0; pause < problem_.vehicles[id_].breaks.size(); ++pause) {
            if (std::ranges::count(pauses_, pause) == 0) itinerary.missing_breaks.push_back(pause);
        }
        return itinerary;
    }

private:
    std::vector<Slot> slots_of(const Itinerary& itinerary) const {
        std::vector<Slot> slots;
        std::size_t depot = 0;
        Duration shift = itinerary.steps.front().arrival;
        for (const Step& step : itinerary.steps) {
            shift += step.waiting;
            if (step.kind == Event::Kind::rest) continue;
            Slot& slot = slots.emplace_back(Slot{step.begin() - shift, {}, {}, given_[slots.size()].bounds});
            if (step.kind == Event::Kind::pause) {
                slot.offset = slot.offset - step.driven;
                slot.leeway = itinerary.drives[step.visit - 1].leg.time;
                slot.windows = rules_.breaks[step.pause].windows;
            } else if (step.kind == Event::Kind::task) {
                const Task& task = problem_.tasks[step.stop.task];
                slot.windows = task.windows;
                slot.windows.list.back().close = std::min(task.windows.list.back().close, task.due);
                slots[depot].bounds.open = std::max(slots[depot].bounds.open, task.release);
            } else if (step.kind == Event::Kind::end) {
                slot.windows.list.front().close = rules_.shift.close;
            } else {
                depot = slots.size() - 1;
                if (depot == 0) slot.windows.list.front().open = rules_.shift.open;
                if (depot == 0 && rules_.has_fixed_start) slot.windows.list.front().close = rules_.shift.open;
            }
        }
        return slots;
    }

    void begin_at(std::span<const Duration> beginnings) {
        const bool starts_fixed = rules_.has_fixed_start && given_.front().bounds == Window{};
        timing_.start = starts_fixed ? std::min(beginnings.front(), rules_.shift.open) : beginnings.front();
        timing_.not_before.clear();
        for (std::size_t i = 0, pause = 0; i < given_.size(); ++i) {
            if (given_[i].kind == Event::Kind::pause) {
                driven_.breaks[pause++].windows = {{{beginnings[i], beginnings[i]}}};
            } else {
                timing_.not_before.push_back(beginnings[i]);
            }
        }
    }

    const Problem& problem_;
    VehicleId id_;
    std::span<const GivenStep> given_;
    Vehicle rules_;   ///< With the given breaks, in their order.
    Vehicle driven_;  ///< Likewise, but each begins when it was chosen to.
    std::vector<std::size_t> pauses_;
    Stops stops_;
    Timing timing_;
};

}  // namespace

std::optional<Itinerary> follow_given_order(const Problem& problem, VehicleId id, std::span<const GivenStep> steps,
                                            const Driver& driver) {
    return GivenOrder{problem, id, steps}.follow_on(driver);
}

}  // namespace chemin::fleet
