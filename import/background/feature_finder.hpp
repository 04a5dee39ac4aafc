#pragma once

#include <string>

#include "graph/gazetteer.hpp"
#include "import/background/background_tags.hpp"
#include "import/background/sea.hpp"
#include "import/osm/extract.hpp"

namespace chemin {

struct FoundFeature : BackgroundStyle {
    FeatureParts parts{};
    std::string name{};
    std::string place_kind{};
    std::uint32_t rank = 0;
};

/// `background` holds the objects for which `is_background` holds. The roads tell where the sea cannot be.
std::vector<FoundFeature> find_features(Extract background, const Extract& roads, const Gazetteer& gazetteer);

}  // namespace chemin
