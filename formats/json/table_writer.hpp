#pragma once

#include "engine/transaction.hpp"
#include "formats/json/json.hpp"

namespace chemin {

/// Finds a table, and turns its rows into text as they come, so that its cells are never held beside their text. Writes
/// the members that hold cells, and returns the rest of the result.
api::Matrix write_cells(Json& json, const Transaction& transaction, Places places, const Request& request);

}  // namespace chemin
