#pragma once

#include "graph/graph.hpp"
#include "import/countries/borders.hpp"
#include "import/profile.hpp"
#include "import/tags/schedule.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// What passing a node means to one profile.
struct NodeRules {
    Access access = Access::yes;
    Size limit = Size::unlimited();
    std::optional<Money> charge{};
    BothWays<bool> traffic_light{};
    BothWays<bool> stop_sign{};
    bool is_crossing = false;  ///< For walkers or trains; or a hump.
    bool allows_u_turn = false;
    /// Set if access depends on the time. `access` is then the best that it ever is.
    std::optional<Schedule> openings{};
    bool is_ends_only_without_clock = false;

    bool has_limit() const { return limit != Size::unlimited(); }
    bool hinders() const { return is_crossing || stop_sign.forward || stop_sign.backward; }
    /// Whether the node affects routes, and so must become a junction.
    bool matters() const {
        return access > Access::push || charge || has_limit() || traffic_light.forward || traffic_light.backward ||
               allows_u_turn || openings;
    }
};

NodeRules read_node(const Tags& tags, const Country& country, const Profile& profile);

}  // namespace chemin
