#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "import/tags/tags.hpp"

// The values that the OpenStreetMap wiki lists for some keys.
namespace chemin {

using Vocabulary = std::span<const std::string_view>;

Vocabulary known_modes();
Vocabulary known_highways();
/// The values of `surface`, `tracktype` and `smoothness`.
Vocabulary known_surfaces();

/// Each from the best or easiest down.
Vocabulary smoothness_grades();
Vocabulary sac_grades();

inline bool is_among(std::string_view word, Vocabulary words) { return std::ranges::find(words, word) != words.end(); }
inline bool is_known_highway(std::string_view value) { return is_among(value, known_highways()); }
bool is_unpaved_surface(std::string_view value);
inline bool is_ferry(const Tags& tags) { return is_one_of(tags["route"], {"ferry", "shuttle_train"}); }

/// The word that the fewest edits of single letters lead to. There must be one.
std::string_view nearest_word(std::string_view word, Vocabulary words);

}  // namespace chemin
