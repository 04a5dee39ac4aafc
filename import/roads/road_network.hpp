#pragma once

#include "graph/network.hpp"
#include "import/roads/restrictions.hpp"

// Two steps lead from an extract to a profile's network. Only the first needs the extract, so its memory is free for
// the second.
namespace chemin {

/// One profile's roads, and the rules for turning between them.
struct RoadPlan {
    Roads roads;  ///< Without what `SharedTables` holds, and without vertices.
    std::map<JunctionId, NodeRules> junction_rules;
    std::map<DirectedEdge, Size> through_limits;
    Bans bans;
    EdgeSchedules schedules;
    IdVector<DirectedEdge, Hindrances> hindrances;
};

/// If the profile can use no road of the extract, the plan has no edges. `after_tags` is as for `lay_out`.
RoadPlan plan_roads(const Extract& extract, const Profile& profile, bool crosses_squares, SharedTables& shared,
                    Notes& notes, const std::function<void()>& after_tags);

/// Builds the graph of turns. The plan must have edges, and its roads must have got what `SharedTables` holds.
Network connect_roads(RoadPlan plan, const Profile& profile);

}  // namespace chemin
