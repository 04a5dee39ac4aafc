#pragma once

#include "import/places/locality_table.hpp"

namespace chemin {

/// Gives a gazetteer its lexicon and its two indexes of names.
void index_names(std::span<const MergedPlace> places, const LocalityTable& localities, Gazetteer& gazetteer);

}  // namespace chemin
