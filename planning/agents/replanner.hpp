#pragma once

#include "planning/agents/space_time_search.hpp"

namespace chemin::agents {

/// New paths for some agents.
using Change = std::vector<std::pair<AgentId, Path>>;

/// One thread's copy of a plan, and the move of the large-neighbourhood search (Li et al., 2021): take out a delayed
/// agent and some that are in its way, and plan them again one by one.
class Replanner {
public:
    Replanner(const Problem& problem, Plan plan, std::uint64_t seed);

    const Plan& plan() const { return plan_; }
    /// The cost of the plan above the lower bound.
    std::int64_t total_delay() const { return total_delay_; }

    /// Leaves the plan as it is. The change may cost more, by `temperature` on average. Empty if none was found.
    Change propose(double temperature);
    /// Whether a change that was proposed for an earlier plan is still free of collisions.
    bool fits(const Change& change);
    void apply(const Change& change);

private:
    struct Visit {
        Step step;
        AgentId agent;
    };

    Step delay(AgentId agent) const { return arrival_of(plan_[agent]) - problem_.steps_alone(agent); }
    AgentId agent_at(VertexId cell, Step step) const;
    void record_visits(AgentId agent);
    void forget_visits(AgentId agent);

    void choose_group();
    void add_hinderers(AgentId agent, std::size_t size);
    void add_to_group(AgentId agent);

    const Problem& problem_;
    Plan plan_;
    Random random_;
    Reservations reservations_;
    SpaceTimeSearch search_;
    IdVector<VertexId, std::vector<Visit>> visits_;  ///< Before the agents' arrivals.
    IdVector<VertexId, AgentId> owners_;             ///< Whose goal each cell is.
    std::int64_t total_delay_ = 0;
    std::vector<AgentId> group_;
    std::vector<Path> new_paths_;
};

}  // namespace chemin::agents
