#pragma once

#include <string>
#include <string_view>

namespace chemin {

/// The words of a UTF-8 text in lower case and without accents, with one space between two. A number is a word of its
/// own, so `IP1` and `ip 1` give the same. The digits of all scripts become 0 to 9.
std::string folded_words(std::string_view text);

/// With its first letter in upper case.
std::string capitalized(std::string_view text);
/// With its first letter in lower case.
std::string uncapitalized(std::string_view text);

}  // namespace chemin
