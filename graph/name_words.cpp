#include "graph/name_words.hpp"

#include "support/folding.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

bool is_ascii_digit(char character) { return character >= '0' && character <= '9'; }

/// Of a text without spaces.
void add_chunk(std::string_view chunk, NameWord::Gap& gap, std::vector<NameWord>& words) {
    const std::string folded = folded_words(chunk);
    if (folded.empty()) return;
    for (const std::string_view word : split(folded, ' ')) {
        if (gap == NameWord::Gap::joined && words.back().is_number() && !words.back().is_ordinal &&
            is_one_of(word, {"st", "nd", "rd", "th", "o", "er", "eme"})) {
            words.back().is_ordinal = true;
        } else {
            words.push_back({std::string{word}, std::exchange(gap, NameWord::Gap::joined)});
        }
    }
    gap = NameWord::Gap::space;
}

}  // namespace

std::vector<NameWord> words_of_name(std::string_view text) {
    std::vector<NameWord> words;
    NameWord::Gap gap = NameWord::Gap::comma;
    for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
        const char character = at < text.size() ? text[at] : ' ';
        const bool is_and = character == '&' || (character == '/' && at > 0 && !is_ascii_digit(text[at - 1]));
        const bool is_comma = character == ',' || character == ';' || character == '\n';
        if (!is_and && !is_comma && character != ' ' && character != '\t') continue;
        add_chunk(text.substr(start, at - start), gap, words);
        start = at + 1;
        if (is_and) add_chunk("and", gap, words);
        if (is_comma) gap = NameWord::Gap::comma;
    }
    return words;
}

bool is_particle(std::string_view word) {
    // A search asks this of each word of thousands of names, so the letters are compared as one number.
    constexpr auto kPacked = [](std::string_view letters) {
        std::uint64_t number = 0;
        for (const char letter : letters) number = number << 8 | static_cast<unsigned char>(letter);
        return number;
    };
    static constexpr auto kParticles = [kPacked](auto... words) { return std::array{kPacked(words)...}; }(
                                           "and", "da", "das", "de", "dei", "del", "della", "der", "des", "di", "do",
                                           "dos", "du", "el", "et", "il", "la", "le", "les", "of", "the", "und", "van");
    return word.size() <= 5 && std::ranges::count(kParticles, kPacked(word)) > 0;
}

std::string key_of_name(std::string_view name) {
    const std::string words = folded_words(name);
    std::string key;
    for (const std::string_view word : split(words, ' ')) {
        if (!is_particle(word)) key.append(word).append(!word.empty() && is_ascii_digit(word.back()) ? " " : "");
    }
    return key.empty() ? words : key;
}

void append_to_key(std::string& key, std::string_view word) {
    if (!key.empty() && !word.empty() && is_ascii_digit(key.back()) && is_ascii_digit(word.front())) key += '-';
    key += word;
}

std::string key_of_house_number(std::string_view number) {
    const std::string words = folded_words(number);
    std::string key;
    for (const std::string_view word : split(words, ' ')) append_to_key(key, word);
    return key;
}

std::uint32_t ordinal_in(std::string_view key) {
    std::uint32_t ordinal = 0;
    std::from_chars(std::ranges::find_if(key, is_ascii_digit), key.end(), ordinal);
    return ordinal;
}

}  // namespace chemin
