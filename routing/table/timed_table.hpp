#pragma once

#include "routing/table/table_finder.hpp"

namespace chemin {

/// `find_table` for a request whose roads vary in time. It holds all its cells at once.
void find_timed_table(const Method& method, Router& router, const TablePlaces& places, WantedValues wanted,
                      const RowSink& sink);

}  // namespace chemin
