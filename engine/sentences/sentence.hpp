#pragma once

#include <string>

#include "routing/directions/instruction.hpp"

namespace chemin {

/// A step as one sentence, without its full stop. `language` is as a request gives it, and must be a known one. Empty
/// stands for English.
std::string sentence_for(const Instruction& told, std::string_view language);

}  // namespace chemin
