#pragma once

#include "graph/graph.hpp"
#include "import/profile.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// What passing a node means to one profile.
struct NodeRules {
    Access access = Access::yes;
    Size limit = Size::unlimited();
    std::optional<Money> charge;
    BothWays<bool> traffic_light;

    bool is_gate() const { return charge || limit != Size::unlimited(); }
    /// Whether the node affects routes, and so must become a junction.
    bool matters() const {
        return access > Access::push || is_gate() || traffic_light.forward || traffic_light.backward;
    }
};

NodeRules read_node(const Tags& tags, const Profile& profile);

}  // namespace chemin
