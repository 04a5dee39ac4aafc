#pragma once

#include "import/osm/extract.hpp"

namespace chemin {

/// Adds to the objects what follows from others: a ferry's ways get the tags of their route, the two ends of a road
/// that is cut at ±180° become one node, and every object gets its country.
void complete(Extract& extract, Notes& notes);

}  // namespace chemin
