#pragma once

#include "chemin/travellers.hpp"
#include "planning/crowd/motion.hpp"
#include "planning/crowd/navigation.hpp"

namespace chemin::crowd {

/// Discs that walk from the middle of one cell to that of another, where they leave. The same input gives the same
/// tracks.
class Simulation {
public:
    /// The floor must outlive it, and have the radius of the settings. The discs must fit at their starts and goals.
    Simulation(const Floor& floor, const GridTasks& tasks, const api::CrowdOptions& settings);

    /// Those who are on their way, and those who have arrived in the last step, in no fixed order. One that has no way
    /// to its goal has an empty route, and then `step` must not be called.
    std::span<const Walker> walkers() const { return walkers_; }
    bool has_arrived(const Walker& walker) const;

    void step();
    /// Whether nobody has come any nearer to a goal for a long time.
    bool is_stuck() const;

private:
    /// What decides who has the right of way.
    struct Standing {
        double nearest = std::numeric_limits<double>::infinity();  ///< The least that has remained of its route.
        double since = 0;
        double yields_until = 0;
    };

    void rank_walkers();

    const Floor& floor_;
    api::CrowdOptions settings_;
    int parts_;      ///< Of a step, so that no stride is much longer than the radius.
    double stride_;  ///< In radii.
    Navigation navigation_;
    Motion motion_;
    Random random_{3};
    std::vector<Walker> walkers_;
    std::vector<Walker> ranked_;
    IdVector<AgentId, Standing> standings_;
    double walked_ = 0;  ///< The clock, as the radii that a free walker has gone.
    double next_look_at_jams_ = 0;
    double last_progress_ = 0;
};

}  // namespace chemin::crowd
