#pragma once

#include <string>

namespace chemin {

/// An invented town on two banks of a river, as OpenStreetMap XML. Across its middle, the ferry is the shortest way,
/// the toll motorway to the north the fastest, and the old bridge to the south the cheapest.
std::string demo_town();

}  // namespace chemin
