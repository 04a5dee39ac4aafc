#pragma once

#include "planning/crowd/velocity.hpp"
#include "planning/crowd/walker.hpp"
#include "planning/random.hpp"

namespace chemin::crowd {

/// Moves the walkers along their headings, round each other and never into each other or a wall.
///
/// Velocity obstacles alone come to a halt where two cannot pass, as in a door. So a walker who is held up claims the
/// right of way, and those in front of it who have less right make room, and pass the claim on. This is priority
/// inheritance (Okumura et al., 2022) in continuous space.
class Motion {
public:
    Motion(const Floor& floor, double speed, double seconds);

    /// One step of `seconds`, in which a walker must go no more than 1.5 radii. Earlier walkers have the right of way.
    void move(std::span<Walker> walkers);

private:
    using Index = std::uint32_t;
    struct Intent {
        Vector wish{};
        bool is_decided = false;
        bool is_forced = false;  ///< It claims or gives way, and so ignores velocity obstacles.
    };

    void find_neighbours();
    std::span<const Index> neighbours(Index walker) const {
        return {neighbours_.data() + first_neighbours_[walker], neighbours_.data() + first_neighbours_[walker + 1]};
    }
    void claim_way(Index first);
    Vector way_out(Index walker, Vector pusher, Vector push) const;
    void move_one(Index index);

    const Floor& floor_;
    double speed_;
    double seconds_;
    double sight_;
    Random random_{2};

    std::span<Walker> walkers_;
    std::vector<Intent> intents_;
    std::vector<Index> order_;
    std::vector<Index> neighbours_;  ///< Of each walker in turn, the nearest first.
    std::vector<std::size_t> first_neighbours_;
    std::size_t columns_;
    std::vector<Index> last_in_square_;
    std::vector<Index> earlier_in_square_;
    std::vector<HalfPlane> planes_;
};

}  // namespace chemin::crowd
