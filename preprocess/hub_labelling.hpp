#pragma once

#include "graph/hierarchy.hpp"
#include "graph/hub_labels.hpp"

namespace chemin {

/// Labels each vertex with the distances of its two upward searches. Throws `Error` if the labels would not fit the
/// machine's memory.
HubLabels label_hubs(const Hierarchy& hierarchy);

}  // namespace chemin
