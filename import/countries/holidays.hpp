#pragma once

#include "graph/roads.hpp"

namespace chemin {

/// Stores the public holidays of the countries in which the roads' conditions name any.
void add_holidays(Roads& roads);

}  // namespace chemin
