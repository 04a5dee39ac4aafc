#pragma once

#include "planning/crowd/walker.hpp"
#include "planning/random.hpp"

namespace chemin::crowd {

/// Tells each walker where to head. One field serves all who have the same goal.
class Navigation {
public:
    explicit Navigation(const Floor& floor) : floor_{floor}, wayfinder_{floor} {}

    /// Gives a route to each who has none or is lost. It stays empty if no way leads to the goal.
    void find_routes(std::span<Walker> walkers);
    /// Measures the jams, and lets some of those who head into one take a better way.
    void avoid_jams(std::span<Walker> walkers);
    /// Aims the walker at the farthest of the next cells of its route that it can go straight to.
    void steer(Walker& walker) const;

private:
    struct Query {
        Walker* walker;
        VertexId cell;
        double cost_to_beat;
    };

    void ask(Walker& walker, double cost_to_beat);
    void answer_queries();

    const Floor& floor_;
    Wayfinder wayfinder_;
    Random random_{1};
    std::vector<Query> queries_;
};

}  // namespace chemin::crowd
