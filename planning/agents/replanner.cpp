#include "planning/agents/replanner.hpp"

#include <algorithm>
#include <cmath>

namespace chemin::agents {

Replanner::Replanner(const Problem& problem, Plan plan, std::uint64_t seed)
    : problem_{problem},
      plan_{std::move(plan)},
      random_{seed},
      reservations_{problem.blocks()},
      search_{problem, reservations_},
      visits_(problem.cell_count()),
      owners_(problem.cell_count()) {
    for (const AgentId agent : plan_.ids()) {
        reservations_.add(plan_[agent]);
        record_visits(agent);
        owners_[plan_[agent].back()] = agent;
    }
}

Change Replanner::propose(double temperature) {
    choose_group();
    new_paths_.resize(std::max(new_paths_.size(), group_.size()));
    // What the group may still lose. It grows by what each gains.
    auto allowance = static_cast<Step>(-temperature * std::log(1 - random_.fraction()));
    for (const AgentId agent : group_) reservations_.remove(plan_[agent]);
    std::size_t planned = 0;
    bool differs = false;
    for (const AgentId agent : group_) {
        Path& path = new_paths_[planned];
        const Step latest = arrival_of(plan_[agent]) + allowance;
        if (!search_.find(agent, latest, plan_[agent], random_, path)) break;
        allowance += arrival_of(plan_[agent]) - arrival_of(path);
        differs = differs || path != plan_[agent];
        reservations_.add(path);
        ++planned;
    }
    for (const Path& path : std::span{new_paths_}.first(planned)) reservations_.remove(path);
    for (const AgentId agent : group_) reservations_.add(plan_[agent]);
    Change change;
    if (planned == group_.size() && differs) {
        for (std::size_t i = 0; i < planned; ++i) change.emplace_back(group_[i], new_paths_[i]);
    }
    return change;
}

bool Replanner::fits(const Change& change) {
    for (const auto& [agent, path] : change) reservations_.remove(plan_[agent]);
    const bool all_fit = std::ranges::all_of(change, [&](const auto& one) { return reservations_.allows(one.second); });
    for (const auto& [agent, path] : change) reservations_.add(plan_[agent]);
    return all_fit;
}

void Replanner::apply(const Change& change) {
    for (const auto& [agent, path] : change) {
        reservations_.remove(plan_[agent]);
        forget_visits(agent);
    }
    for (const auto& [agent, path] : change) {
        reservations_.add(plan_[agent] = path);
        record_visits(agent);
    }
}

AgentId Replanner::agent_at(VertexId cell, Step step) const {
    const AgentId owner = owners_[cell];
    if (owner.valid() && arrival_of(plan_[owner]) <= step) return owner;
    const auto found = std::ranges::find(visits_[cell], step, &Visit::step);
    return found == visits_[cell].end() ? AgentId{} : found->agent;
}

void Replanner::record_visits(AgentId agent) {
    const Path& path = plan_[agent];
    for (Step step = 0; step < arrival_of(path); ++step) visits_[path[step]].push_back({step, agent});
    total_delay_ += delay(agent);
}

void Replanner::forget_visits(AgentId agent) {
    const Path& path = plan_[agent];
    for (Step step = 0; step < arrival_of(path); ++step) {
        std::vector<Visit>& visits = visits_[path[step]];
        *std::ranges::find(visits, step, &Visit::step) = visits.back();
        visits.pop_back();
    }
    total_delay_ -= delay(agent);
}

void Replanner::choose_group() {
    const auto any_agent = [&] { return AgentId{random_.below(plan_.size())}; };
    AgentId first = any_agent();
    for (int draw = 0; draw < 20 && delay(first) == 0; ++draw) first = any_agent();
    if (const AgentId rival = any_agent(); delay(rival) > delay(first)) first = rival;
    group_.assign(1, first);
    // Small groups are quick, and far more of them succeed.
    const std::size_t size = 1 + random_.below(5);
    for (std::size_t walk = 0; walk < 2 * size && group_.size() < size; ++walk)
        add_hinderers(random_.chance(0.5) ? first : random_.pick(group_), size);
    if (random_.chance(0.5)) random_.shuffle(group_);
}

/// Adds those who cross the agent's goal just before it arrives, or those whom it meets on a random walk that would
/// bring it there sooner.
void Replanner::add_hinderers(AgentId agent, std::size_t size) {
    const Path& path = plan_[agent];
    const Step arrival = arrival_of(path);
    if (delay(agent) == 0) return;
    if (const AgentId last = agent_at(path.back(), arrival - 1); last.valid()) add_to_group(last);
    auto step = static_cast<Step>(random_.below(arrival));
    Step distance = 0;
    for (Step later = arrival; later > step; --later)
        distance += problem_.distance_change(agent, path[later], path[later - 1]);
    for (VertexId cell = path[step]; group_.size() < size && cell != path.back(); ++step) {
        Moves sooner;
        const Step may_lose = random_.chance(0.2) ? 2 : 0;
        const Step limit = std::min(arrival - step - 1, distance + may_lose);
        for (const VertexId next : problem_.moves(cell)) {
            if (distance + problem_.distance_change(agent, cell, next) < limit) sooner.add(next);
        }
        if (sooner.size() == 0) return;
        const VertexId next = random_.pick(sooner);
        if (!reservations_.allows(cell, next, step + 1)) {
            const AgentId there = agent_at(next, step + 1);
            add_to_group(there.valid() ? there : agent_at(next, step));
        }
        distance += problem_.distance_change(agent, cell, next);
        cell = next;
    }
}

void Replanner::add_to_group(AgentId agent) {
    if (std::ranges::find(group_, agent) == group_.end()) group_.push_back(agent);
}

}  // namespace chemin::agents
