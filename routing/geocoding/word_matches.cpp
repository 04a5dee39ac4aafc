#include "routing/geocoding/word_matches.hpp"

#include <cassert>

namespace chemin {
namespace {

/// The first character of a UTF-8 text, or nothing of an empty one.
std::string_view first_character(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 1);
    while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xc0) == 0x80) ++size;
    return text.substr(0, size);
}

/// Consecutive words. Those with one beginning are a node of the trie that the sorted list implies.
struct WordRange {
    const Lexicon& lexicon;
    std::size_t first;
    std::size_t last;

    bool empty() const { return first == last; }
    std::string_view front() const { return lexicon.word(WordId{first}); }

    WordRange beginning_with(std::string_view beginning) const {
        const std::size_t start = partition_point(first, [&](std::string_view word) { return word < beginning; });
        return {lexicon, start,
                partition_point(start, [&](std::string_view word) { return word.starts_with(beginning); })};
    }

    std::size_t partition_point(std::size_t from, auto is_before) const {
        const std::uint32_t* starts = lexicon.words.first.begin();
        const auto is_word_before = [&](const std::uint32_t& start) {
            return is_before(lexicon.word(WordId{&start - starts}));
        };
        return static_cast<std::size_t>(std::partition_point(starts + from, starts + last, is_word_before) - starts);
    }
};

/// Calls `visit(spelling)` for each text that is one edit from `head + tail`, at the start of `tail`. It tries only the
/// letters that follow `head` in `range`, which must be the words that begin with it.
void for_each_edit(WordRange range, const std::string& head, std::string_view tail, auto visit) {
    const std::string_view letter = first_character(tail);
    const std::string_view rest = tail.substr(letter.size());
    const std::string_view next = first_character(rest);
    if (!tail.empty()) visit(head + std::string{rest});
    if (!next.empty()) visit((head + std::string{next}).append(letter).append(rest.substr(next.size())));
    if (!head.empty()) visit((head + "ss").append(tail));  // A missing `ß`.
    if (!range.empty() && range.front() == head) ++range.first;
    while (!range.empty()) {
        const std::string longer = head + std::string{first_character(range.front().substr(head.size()))};
        visit(longer + std::string{tail});
        if (!tail.empty()) visit(longer + std::string{rest});
        range.first = range.beginning_with(longer).last;
    }
}

}  // namespace

WordId find_word(const Lexicon& lexicon, std::string_view word) {
    const WordRange all{lexicon, 0, lexicon.words.size()};
    const std::size_t at = all.partition_point(0, [&](std::string_view other) { return other < word; });
    return at < all.last && lexicon.word(WordId{at}) == word ? WordId{at} : WordId{};
}

std::vector<WordMatch> match_word(const Lexicon& lexicon, std::string_view typed, bool allows_typo) {
    assert(!typed.empty());
    std::vector<WordMatch> matches;
    const auto add = [&](const WordRange& among, std::string_view spelling, Likeness if_whole, Likeness if_begun) {
        const WordRange found = among.beginning_with(spelling);
        if (found.empty()) return;
        if (found.front() == spelling) matches.push_back({found.first, found.first + 1, if_whole});
        if (if_begun != Likeness::none) matches.push_back({found.first, found.last, if_begun});
    };
    const WordRange all{lexicon, 0, lexicon.words.size()};
    add(all, typed, Likeness::whole, Likeness::beginning);

    // Nearly any word begins within one edit of three letters.
    std::size_t letters = 0;
    for (std::size_t at = 0; at < typed.size(); at += first_character(typed.substr(at)).size()) ++letters;
    const Likeness if_begun = letters > 3 ? Likeness::misspelt_beginning : Likeness::none;
    for (std::size_t at = 0; allows_typo && letters > 1; at += first_character(typed.substr(at)).size()) {
        const std::string head{typed.substr(0, at)};
        const WordRange range = all.beginning_with(head);
        for_each_edit(range, head, typed.substr(at),
                      [&](const std::string& spelling) { add(range, spelling, Likeness::misspelt, if_begun); });
        if (range.empty() || at == typed.size()) break;
    }
    return matches;
}

}  // namespace chemin
