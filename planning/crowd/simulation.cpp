#include "planning/crowd/simulation.hpp"

#include <algorithm>

namespace chemin::crowd {

Simulation::Simulation(const Floor& floor, const GridTasks& tasks, const api::CrowdOptions& settings)
    : floor_{floor},
      settings_{settings},
      parts_{static_cast<int>(std::ceil(settings.speed * settings.step / (1.2 * settings.radius)))},
      stride_{settings.speed * settings.step / parts_ / settings.radius},
      navigation_{floor},
      motion_{floor, settings.speed, settings.step / parts_},
      standings_(tasks.size()) {
    for (const AgentId agent : tasks.ids())
        walkers_.push_back({agent, tasks[agent].goal, floor.middle(tasks[agent].start)});
    navigation_.find_routes(walkers_);
}

bool Simulation::has_arrived(const Walker& walker) const {
    return length(floor_.middle(walker.goal) - walker.place) <= settings_.radius;
}

bool Simulation::is_stuck() const { return walked_ > last_progress_ + 5000; }

void Simulation::step() {
    std::erase_if(walkers_, [&](const Walker& walker) { return has_arrived(walker); });
    for (int part = 0; part < parts_ && !walkers_.empty(); ++part) {
        if (walked_ >= next_look_at_jams_) {
            navigation_.find_routes(walkers_);
            if (!settings_.shortest_paths) navigation_.avoid_jams(walkers_);
            next_look_at_jams_ = walked_ + 4;
        }
        for (Walker& walker : walkers_) navigation_.steer(walker);
        rank_walkers();
        motion_.move(walkers_);
        WorkLimit::spend(walkers_.size());
        walked_ += stride_;
    }
}

/// Whoever is nearer to its goal has the right of way, which it keeps by using it. But the other may have no room to
/// give, as in a dead end. So one who gets nowhere goes last for a while.
void Simulation::rank_walkers() {
    constexpr double kPatience = 40;
    for (const Walker& walker : walkers_) {
        Standing& standing = standings_[walker.agent];
        if (walker.remaining() < standing.nearest - settings_.radius) {
            standing.nearest = walker.remaining();
            standing.since = last_progress_ = walked_;
        }
        const double wait = walked_ - standing.since;
        if (wait > kPatience && walked_ > standing.yields_until && walker.hold_up > 0.9 &&
            random_.chance(stride_ / kPatience))
            standing.yields_until = walked_ + random_.fraction() * std::min(wait, 5 * kPatience);
    }
    // A bucket sort, so that a step takes linear time.
    const double farthest = std::ranges::max_element(walkers_, {}, &Walker::remaining)->remaining() + 1;
    const std::size_t count = walkers_.size();
    const auto by_rank = Lists<Walker*, std::size_t>::group(8 * count, [&](auto emit) {
        for (Walker& walker : walkers_) {
            const double rank =
                walker.remaining() / farthest + (walked_ < standings_[walker.agent].yields_until ? 1 : 0);
            emit(static_cast<std::size_t>(rank * 4 * static_cast<double>(count)), &walker);
        }
    });
    ranked_.clear();
    for (Walker* walker : by_rank.items) ranked_.push_back(std::move(*walker));
    walkers_.swap(ranked_);
}

}  // namespace chemin::crowd
