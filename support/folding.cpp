#include "support/folding.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

namespace chemin {
namespace {

/// Takes the first character off a text that is not empty. A byte that is no UTF-8 reads as a space.
utf8proc_int32_t take_character(std::string_view& text) {
    utf8proc_int32_t character = static_cast<unsigned char>(text.front());
    const utf8proc_ssize_t size =
        character < 0x80
            ? 1
            : utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    return size > 0 ? character : ' ';
}

void append_character(std::string& text, utf8proc_int32_t character) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
}

/// Letters that Unicode does not take apart, and what people type for them on a keyboard that lacks them.
constexpr auto kPlainSpellings = std::to_array<std::pair<utf8proc_int32_t, std::string_view>>({{U'æ', "ae"},
                                                                                               {U'ð', "d"},
                                                                                               {U'ø', "o"},
                                                                                               {U'þ', "th"},
                                                                                               {U'đ', "d"},
                                                                                               {U'ħ', "h"},
                                                                                               {U'ı', "i"},
                                                                                               {U'ł', "l"},
                                                                                               {U'ŋ', "n"},
                                                                                               {U'œ', "oe"},
                                                                                               {U'ŧ', "t"}});

class WordWriter {
public:
    std::string words;

    void add_ascii(char character) {
        const auto lower = static_cast<char>(character | 0x20);
        if (lower >= 'a' && lower <= 'z') {
            begin(Kind::letter).push_back(lower);
        } else if (character >= '0' && character <= '9') {
            begin(Kind::digit).push_back(character);
        } else {
            last_ = Kind::gap;
        }
    }

    void add(utf8proc_int32_t character) {
        if (character < 0x80) return add_ascii(static_cast<char>(character));
        if (utf8proc_category(character) == UTF8PROC_CATEGORY_ND) {
            // Each script's digits stand in a row, from its zero.
            int below = 0;
            while (utf8proc_category(character - below - 1) == UTF8PROC_CATEGORY_ND) ++below;
            return add_ascii(static_cast<char>('0' + below % 10));
        }
        // Letters, marks and numbers are the first categories.
        if (utf8proc_category(character) > UTF8PROC_CATEGORY_NO) return add_ascii(' ');
        std::string& word = begin(Kind::letter);
        const auto* plain = std::ranges::find(kPlainSpellings, character, [](const auto& pair) { return pair.first; });
        if (plain == kPlainSpellings.end()) return append_character(word, character);
        word += plain->second;
    }

private:
    enum class Kind : std::uint8_t { gap, letter, digit };

    std::string& begin(Kind kind) {
        if (kind != last_ && !words.empty()) words.push_back(' ');
        last_ = kind;
        return words;
    }

    Kind last_ = Kind::gap;
};

}  // namespace

std::string folded_words(std::string_view text) {
    constexpr auto kFolding =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    WordWriter writer;
    writer.words.reserve(text.size());
    while (!text.empty()) {
        const utf8proc_int32_t character = take_character(text);
        if (character < 0x80) {
            writer.add_ascii(static_cast<char>(character));
            continue;
        }
        std::array<utf8proc_int32_t, 18> parts{};  // No character has more, by Unicode's annex 15.
        const auto count = utf8proc_decompose_char(character, parts.data(), std::ssize(parts), kFolding, nullptr);
        for (const utf8proc_int32_t part : std::span{parts}.first(count > 0 ? static_cast<std::size_t>(count) : 0))
            writer.add(part);
    }
    return std::move(writer.words);
}

std::string uncapitalized(std::string_view text) {
    std::string result;
    if (!text.empty()) append_character(result, utf8proc_tolower(take_character(text)));
    return result.append(text);
}

std::string capitalized(std::string_view text) {
    std::string result;
    if (!text.empty()) append_character(result, utf8proc_toupper(take_character(text)));
    return result.append(text);
}

}  // namespace chemin
