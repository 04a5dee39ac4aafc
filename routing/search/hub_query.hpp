#pragma once

#include <span>

#include "graph/hierarchy.hpp"
#include "graph/hub_labels.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// The least cost from a source to a target, or infinity if none is below `Hierarchy::kMaxDistance`.
Cost hub_distance(const HubLabels& labels, Endpoints ends);

}  // namespace chemin
