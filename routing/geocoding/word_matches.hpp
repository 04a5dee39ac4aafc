#pragma once

#include <string_view>
#include <vector>

#include "graph/gazetteer.hpp"

namespace chemin {

/// How well a typed word fits a word of a name, from the worst to the best.
enum class Likeness : std::uint8_t { none, misspelt_beginning, misspelt, beginning, whole };

/// The lexicon's words from `first` up to, but not including, `last`.
struct WordMatch {
    std::size_t first = 0;
    std::size_t last = 0;
    Likeness likeness = Likeness::none;
};

/// Invalid if the lexicon lacks it.
WordId find_word(const Lexicon& lexicon, std::string_view word);

/// The words that begin with `typed`, which must be folded and not empty. Also those that would, had one letter not
/// been wrong, missing, added or swapped with the next, if `allows_typo`. The matches may overlap.
std::vector<WordMatch> match_word(const Lexicon& lexicon, std::string_view typed, bool allows_typo);

}  // namespace chemin
