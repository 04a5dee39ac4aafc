#include "routing/geocoding/typed_text.hpp"

#include <cassert>

#include "routing/geocoding/word_matches.hpp"
#include "support/text.hpp"

namespace chemin {

TypedText::TypedText(const Lexicon& lexicon, std::vector<NameWord> typed) : words{std::move(typed)} {
    assert(words.size() <= kMaxWords);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const NameWord& word = words[i];
        const WordId known = find_word(lexicon, word.text);
        const auto mark = [&](WordMask& mask, bool holds) { mask |= holds ? bit(i) : 0; };
        // The `s` of `Paul's`.
        mark(particles, is_particle(word.text) || (word.text == "s" && word.gap == NameWord::Gap::joined));
        mark(fillers, known.valid() && lexicon.has_role(known, Lexicon::filler));
        mark(units, known.valid() && lexicon.has_role(known, Lexicon::unit));
        mark(ordinals, word.is_ordinal);
        mark(codes, is_code(i));
        mark(after_commas, word.gap == NameWord::Gap::comma);
    }
    if (particles == all()) particles = 0;
    mark_postcodes();
}

bool TypedText::is_code(std::size_t word) const {
    const NameWord& own = words[word];
    if (own.is_number()) return !own.is_ordinal;
    const bool leads = word + 1 < words.size() && words[word + 1].gap == NameWord::Gap::joined;
    if (own.text.size() <= 2 && leads && words[word + 1].is_number()) return true;
    if (own.gap == NameWord::Gap::comma || !words[word - 1].is_number() || words[word - 1].is_ordinal) return false;
    // Two letters follow a Dutch postcode.
    const bool may_have_two = own.gap == NameWord::Gap::joined || words[word - 1].text.size() == 4;
    return own.text.size() <= (may_have_two ? 2 : 1) || is_one_of(own.text, {"bis", "ter", "quater"});
}

// `52062`, `4050-123`, `6291 AB`, `NP20 4AB` and `VLT 1117`. Four digits count only beside another number.
void TypedText::mark_postcodes() {
    const auto numbers = std::ranges::count_if(words, &NameWord::is_number);
    bool follows_outward_code = false;
    for (std::size_t first = 0, last = 0; first < words.size(); first = last) {
        std::size_t digits = 0;
        do {
            digits += words[last].is_number() ? words[last].text.size() : 0;
        } while (++last < words.size() && words[last].gap == NameWord::Gap::joined);
        const WordMask chunk = span(first, last);
        const bool is_all_code = (chunk & ~codes) == 0;
        const bool has_letters = !words[first].is_number() || !words[last - 1].is_number();
        const bool is_outward_code = is_all_code && digits > 0 && !words[first].is_number();
        const bool continues = follows_outward_code && words[first].gap == NameWord::Gap::space && has_letters;
        if (is_all_code && (digits >= (numbers > 1 ? 4 : 5) || is_outward_code || continues)) postcodes |= chunk;
        follows_outward_code = (postcodes & chunk) != 0;
    }
}

WordMask TypedText::spread(WordMask start, WordMask through) const {
    for (WordMask before = 0; before != start;) {
        before = start;
        start |= ((start << 1 & ~after_commas) | (start & ~after_commas) >> 1) & through;
    }
    return start;
}

WordMask TypedText::flats_in(WordMask available) const {
    WordMask flats = ordinals & available & (after_commas | (units & available) >> 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if ((units & available & bit(i)) == 0) continue;
        if ((flats << 1 & bit(i)) != 0) flats |= bit(i);
        const bool has_next = (available & ~after_commas & bit(i + 1)) != 0;
        if (!has_next || (!words[i + 1].is_number() && words[i + 1].text.size() > 1)) continue;
        flats |= span(i, i + 2);
        for (std::size_t next = i + 2; next < words.size() && words[next].gap == NameWord::Gap::joined; ++next)
            flats |= bit(next) & available;
    }
    return flats;
}

}  // namespace chemin
