#pragma once

#include <string>

#include "routing/directions/instruction.hpp"

namespace chemin {

/// A step as one sentence, without its full stop. `language` is as a request gives it, and must be a known one. Empty
/// stands for English.
std::string sentence_for(const Instruction& told, std::string_view language);

/// The same as it is said beforehand, within a longer sentence.
std::string clause_for(const Instruction& told, std::string_view language);

/// How far the step goes on. `distance` is in words.
std::string sentence_of_stretch(const Instruction& told, std::string_view language, std::string_view distance);

}  // namespace chemin
