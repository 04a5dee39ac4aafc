#include "routing/directions/road_names.hpp"

#include <bit>

#include "support/folding.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

bool is_compass_point(std::string_view word) {
    return word.size() <= 9 &&
           is_one_of(word, {"n",     "s",     "e",     "w",     "ne",        "nw",        "se",        "sw",
                            "north", "south", "east",  "west",  "northeast", "northwest", "southeast", "southwest",
                            "nord",  "sud",   "ost",   "est",   "ouest",     "ovest",     "norte",     "sul",
                            "sur",   "este",  "leste", "oeste", "noord",     "zuid",      "oost"});
}

/// One word for all spellings of a kind of road. Empty for any other word.
std::string_view kind_of_road(std::string_view word) {
    // clang-format off
    constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"street", "st"}, {"road", "rd"}, {"avenue", "ave"}, {"avenue", "av"}, {"avenue", "avenida"}, {"drive", "dr"},
        {"lane", "ln"}, {"boulevard", "blvd"}, {"boulevard", "bd"}, {"highway", "hwy"}, {"way", "wy"}, {"rua", "r"},
        {"strasse", "str"}, {"motorway", "mwy"}});
    // clang-format on
    for (const auto& [whole, brief] : kSpellings) {
        if (word == whole || word == brief) return whole;
    }
    return {};
}

/// A name without the remark at its end, and without its points of the compass, unless they are all that tells it from
/// others, as in `North Road`.
std::string core_of(std::string_view name) {
    std::string words = folded_words(name.substr(0, name.find('(', 1)));
    const auto can_drop = [&](std::string_view word, std::string_view rest) {
        return is_compass_point(word) && kind_of_road(rest).empty();
    };
    const auto view = [&] { return std::string_view{words}; };
    if (const std::size_t gap = words.rfind(' ');
        gap != std::string::npos && can_drop(view().substr(gap + 1), view().substr(0, gap)))
        words.erase(gap);
    if (const auto [first, rest] = cut(words, ' '); !rest.empty() && can_drop(first, rest))
        words.erase(0, first.size() + 1);
    return words;
}

/// One bit for each Latin letter before any bracket.
std::uint32_t letters_of(std::string_view name) {
    std::uint32_t letters = 0;
    for (const char character : name.substr(0, name.find('(')))
        letters |= character >= 'A' && character <= 'z' ? 1U << (character & 31) : 0;
    return letters;
}

bool is_same_but_for_spaces(std::string a, std::string b) {
    std::erase(a, ' ');
    std::erase(b, ' ');
    return a == b;
}

}  // namespace

bool is_same_name(std::string_view a, std::string_view b) {
    // Most names that differ each have several letters that the other lacks, which is quick to see.
    const std::uint32_t in_a = letters_of(a);
    const std::uint32_t in_b = letters_of(b);
    if (std::min(std::popcount(in_a & ~in_b), std::popcount(in_b & ~in_a)) > 2) return false;
    std::string one = core_of(a);
    std::string other = core_of(b);
    if (one.empty() || other.empty()) return a == b;
    for (std::pair<std::string_view, std::string_view> rest{one, other}; !rest.first.empty() || !rest.second.empty();) {
        const auto [word, after] = cut(rest.first, ' ');
        const auto [other_word, other_after] = cut(rest.second, ' ');
        if (word != other_word && (kind_of_road(word).empty() || kind_of_road(word) != kind_of_road(other_word)))
            return is_same_but_for_spaces(std::move(one), std::move(other));
        rest = {after, other_after};
    }
    return true;
}

bool share_number(std::string_view a, std::string_view b) {
    for (; !a.empty(); a = cut(a, ';').second) {
        const std::string number = folded_words(cut(a, ';').first);
        for (std::string_view rest = b; !rest.empty(); rest = cut(rest, ';').second) {
            if (number == folded_words(cut(rest, ';').first)) return true;
        }
    }
    return false;
}

bool is_same_road(const Roads& roads, DirectedEdge a, DirectedEdge b) {
    const Road& one = roads.road(a);
    const Road& other = roads.road(b);
    if (one.name == other.name && one.ref == other.ref) return true;
    const std::string_view name = roads.text(one.name);
    const std::string_view other_name = roads.text(other.name);
    if (!name.empty() && !other_name.empty()) return one.name == other.name || is_same_name(name, other_name);
    // Some mappers put the number in the place of the name.
    const auto number = [&](const Road& road) {
        return roads.text(roads.text(road.ref).empty() ? road.name : road.ref);
    };
    return !number(one).empty() && !number(other).empty() && share_number(number(one), number(other));
}

}  // namespace chemin
