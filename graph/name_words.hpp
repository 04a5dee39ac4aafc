#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// How the import and a search both cut a text into words.
namespace chemin {

struct NameWord {
    /// What stands before a word. In `12a` and `10-14`, the second one is `joined`.
    enum class Gap : std::uint8_t { comma, space, joined };

    std::string text;  ///< As `folded_words` spells it.
    Gap gap = Gap::space;
    bool is_ordinal = false;  ///< Its ending is dropped: `6th` is `6`.

    bool is_number() const { return text.front() >= '0' && text.front() <= '9'; }
};

/// An `&`, and a `/` between letters, are the word `and`.
std::vector<NameWord> words_of_name(std::string_view text);

/// Whether a word is an article, a preposition or the like, which mappers and users put in or leave out as they like.
bool is_particle(std::string_view word);

/// The same for `Rua de Santa Catarina` and `rua Santa Catarina`.
std::string key_of_name(std::string_view name);

/// The same for `60 bis` and `60BIS`, but not for `1-2` and `12`. `append_to_key` adds one word to it.
std::string key_of_house_number(std::string_view number);
void append_to_key(std::string& key, std::string_view word);
/// The first number in such a key, or 0.
std::uint32_t ordinal_in(std::string_view key);

}  // namespace chemin
