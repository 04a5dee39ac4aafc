#pragma once

#include <string_view>

namespace chemin::test {

/// Gives `input` to the parser named `target`: url, body, tags, dimacs, grid, csv, map or packed. A refusal is a
/// fine outcome, and gives false; any other failure throws.
bool feed(std::string_view target, std::string_view input);

}  // namespace chemin::test
