#pragma once

#include <string_view>

namespace chemin::test {

/// Gives `input` to the parser named `target`: url, body, tags, dimacs, grid, csv or map. A refusal is a fine
/// outcome; any other failure throws.
void feed(std::string_view target, std::string_view input);

}  // namespace chemin::test
