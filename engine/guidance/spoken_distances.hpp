#pragma once

#include <span>
#include <string_view>

#include "engine/options/options.hpp"

namespace chemin {

struct SpokenDistance {
    double metres;
    std::string_view words;
};

/// The round distances that a voice may say, the shortest first. `language` must be one of `kLanguages`.
std::span<const SpokenDistance> spoken_distances(std::string_view language, VoiceUnits units);

/// Those of the signs in the country of an edge.
VoiceUnits local_units(const Roads& roads, EdgeId edge);

}  // namespace chemin
