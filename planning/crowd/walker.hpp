#pragma once

#include "planning/crowd/wayfinder.hpp"
#include "planning/grid_task.hpp"

namespace chemin::crowd {

struct Walker {
    AgentId agent;
    VertexId goal;
    Vector place;
    Vector velocity{};

    Route route{};
    std::size_t target = 0;  ///< Which of its cells the walker heads for.
    double beyond = 0;       ///< The length of the route from there.
    bool is_lost = false;    ///< It has been pushed out of sight of its route.
    Vector heading{};        ///< Of length 1.
    double to_target = 0;

    double hold_up = 0;  ///< Lately, from 0 at full speed to 1 at a standstill.

    double remaining() const { return to_target + beyond; }
    std::span<const VertexId> route_ahead() const { return std::span{route}.first(target + 1); }
};

}  // namespace chemin::crowd
