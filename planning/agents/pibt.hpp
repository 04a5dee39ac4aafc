#pragma once

#include "planning/agents/problem.hpp"
#include "planning/random.hpp"

namespace chemin::agents {

/// Moves all agents by one step, by priority inheritance with backtracking (Okumura et al., 2022). Each in turn takes
/// the cell nearest to its goal. Whoever stands there must move next, and if it cannot, the first chooses again.
class Pibt {
public:
    Pibt(const Problem& problem, Random& random);

    /// `order` has all agents, the most urgent first. The first of them must go to the cells in `forced`. Nothing if
    /// that leads to a collision.
    std::optional<Configuration> step(const Configuration& from, std::span<const AgentId> order,
                                      std::span<const VertexId> forced);

private:
    /// The ways on for one who has stepped from `behind` to `cell`.
    struct Exits {
        std::size_t count = 0;
        VertexId last;
    };

    bool is_open(AgentId agent, VertexId cell) const;
    void claim(AgentId agent, VertexId cell);
    bool move(AgentId agent);
    Moves ranked_moves(AgentId agent);

    AgentId partner_to_pass(AgentId agent, VertexId wanted) const;
    bool pushes_in_vain(AgentId pusher, AgentId pushed, VertexId behind, VertexId cell) const;
    bool leads_to_junction(VertexId behind, VertexId cell) const;
    Exits exits(VertexId behind, VertexId cell) const;

    const Problem& problem_;
    Random& random_;
    Configuration from_;
    Configuration to_;
    IdVector<VertexId, AgentId> standing_;
    IdVector<VertexId, AgentId> coming_;
};

}  // namespace chemin::agents
