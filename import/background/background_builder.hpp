#pragma once

#include "import/background/feature_finder.hpp"

namespace chemin {

/// Sorts, indexes and packs the features.
Background build_background(std::vector<FoundFeature> found);

}  // namespace chemin
