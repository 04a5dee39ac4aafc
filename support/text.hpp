#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// These run for every option of a request and every tag of an import. They work on views and know no locale, which
// makes them twice (`split`) to twenty times (`trim` with `lower_case`) as fast as Boost's string algorithms.
namespace chemin {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

inline std::string_view trim(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

inline std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

/// Replaces control characters with spaces, except those that are `kept`. So the text cannot forge a log line or send a
/// terminal command.
inline std::string printable(std::string_view text, std::string_view kept = {}) {
    std::string safe{text};
    for (std::size_t i = 0; i < safe.size(); ++i) {
        const auto byte = static_cast<unsigned char>(safe[i]);
        if ((byte < ' ' || byte == 0x7f) && kept.find(safe[i]) == std::string_view::npos) safe[i] = ' ';
        // U+0080 to U+009F are commands too.
        if (i > 0 && byte >= 0x80 && byte < 0xa0 && safe[i - 1] == '\xc2') safe[i - 1] = safe[i] = ' ';
    }
    return safe;
}

/// Quotes a user's text for an error message, and truncates it if it is long.
inline std::string quote(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    return '\'' + std::string{text.substr(0, kLongest)} + (text.size() > kLongest ? "...'" : "'");
}

/// The text before the first `separator`, and the text after it, which is empty if there is none.
inline std::pair<std::string_view, std::string_view> cut(std::string_view text, char separator) {
    const std::size_t at = text.find(separator);
    return {text.substr(0, at), at == std::string_view::npos ? std::string_view{} : text.substr(at + 1)};
}

/// Keeps empty parts, so there is always one more than there are separators.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    parts.reserve(static_cast<std::size_t>(std::ranges::count(text, separator)) + 1);
    for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

/// Parses all of `text` as a finite number.
template <class T>
std::optional<T> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    return number;
}

/// In any letter case, and with any space round it. `word` must be in lower case.
inline bool is_word(std::string_view text, std::string_view word) {
    return text == word || lower_case(trim(text)) == word;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// The enumerator whose value is the index of `name` in `names`.
template <class Enum>
std::optional<Enum> named(const auto& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

}  // namespace chemin
