#pragma once

#include "planning/agents/reservations.hpp"
#include "planning/random.hpp"

namespace chemin::agents {

/// Finds one agent's earliest arrival among the paths of the others. It is a breadth-first search through cells and
/// steps, which advances the 64 cells of a block at once, and leaves out blocks that are too far from the goal.
class SpaceTimeSearch {
public:
    SpaceTimeSearch(const Problem& problem, const Reservations& reservations);

    /// False if the agent cannot arrive by `latest`. Of equally early paths, it takes a random one, or one near
    /// `former`.
    bool find(AgentId agent, Step latest, const Path& former, Random& random, Path& path);

private:
    struct Reached {
        BlockId block;
        CellSet cells;
    };

    std::span<const Reached> layer(Step step) const {
        return {reached_.data() + layer_starts_[step], reached_.data() + layer_starts_[step + 1]};
    }
    /// Fills the layers up to the first arrival from `earliest` to `latest`, if there is one.
    std::optional<Step> flood(AgentId agent, Step earliest, Step latest);
    void advance(Step step, const IdVector<BlockId, std::uint16_t>& distances, Step steps_left);
    void trace(VertexId goal, Step arrival, const Path& former, Random& random, Path& path);
    void show(Step step);
    void hide(Step step);
    bool is_shown(VertexId cell) const { return (shown_[blocks_[cell].block] & blocks_[cell].set()) != 0; }

    const Problem& problem_;
    const Blocks& blocks_;
    const Reservations& reservations_;
    std::vector<Reached> reached_;  ///< Where the agent can be, step after step.
    std::vector<std::size_t> layer_starts_;
    IdVector<BlockId, CellSet> shown_;  ///< One layer of `reached_`, by block.
    std::vector<BlockId> candidates_;
    IdVector<BlockId, std::uint32_t> is_candidate_;
    double usual_wait_ = 0;  ///< How much later than they could at best, the last agents have arrived.
};

}  // namespace chemin::agents
