#include "routing/geocoding/readings.hpp"

#include <array>

#include "support/work_limit.hpp"

namespace chemin {
namespace {

// A name that was typed whole gets 30 points more than a long one of which only a word was. A wrong letter costs more.
constexpr double kPointsForCoverage = 30;
constexpr std::array<double, 5> kPointsByLikeness{0, -55, -45, -6, 0};
constexpr double kPointsForOtherForm = -1;

constexpr std::size_t kLongestName = 32;

WordMatch just(WordId word) { return {word.value, word.value + 1, Likeness::whole}; }

/// The text, and its spellings with `ü` for any of its first few `ue`, and likewise `ä` and `ö`.
std::vector<std::string> with_umlauts(const std::string& text) {
    constexpr std::size_t kMostSpellings = 16;
    std::vector<std::string> spellings{text};
    for (std::size_t at = text.size(); at-- > 1 && spellings.size() < kMostSpellings;) {
        if (text[at] != 'e' || (text[at - 1] != 'a' && text[at - 1] != 'o' && text[at - 1] != 'u')) continue;
        for (std::size_t i = 0, count = spellings.size(); i < count; ++i)
            spellings.push_back(std::string{spellings[i]}.erase(at, 1));
    }
    return spellings;
}

}  // namespace

Readings::Readings(const Lexicon& lexicon, const TypedText& typed, Typos typos) : lexicon_{lexicon} {
    for (std::size_t word = 0; word < typed.words.size(); ++word) add_word(typed, word, typos);
    // Of equal ones, that of two typed words goes first, so that `Paul s` is not left with an `s`.
    std::ranges::stable_sort(readings_, std::greater{}, [](const Reading& reading) {
        return std::pair{reading.points, std::popcount(reading.words)};
    });
}

void Readings::add_word(const TypedText& typed, std::size_t word, Typos typos) {
    const NameWord& own = typed.words[word];
    const WordMask mask = TypedText::bit(word);
    const std::size_t letters = own.text.size();
    const bool is_last = word + 1 == typed.words.size();
    const bool is_code = own.is_number() || ((typed.codes & mask) != 0 && own.gap == NameWord::Gap::joined);
    const std::vector<WordMatch> same = equivalents(own.text);
    const bool allows_typo = !own.is_number() && ((typed.codes | typed.particles) & mask) == 0 &&
                             (typed.words.size() > 1 ? same.empty() || typos == Typos::of_all_words : letters > 2);
    for (const WordMatch& match : same)
        add(mask, letters, lexicon_.word(WordId{match.first}) == own.text ? 0 : kPointsForOtherForm, match);
    for (const std::string& spelling : with_umlauts(own.text)) {
        if (own.is_ordinal || (is_code && !is_last)) break;
        for (const WordMatch& match : match_word(lexicon_, spelling, allows_typo && spelling == own.text)) {
            if (match.likeness != Likeness::whole) add(mask, letters, 0, match);
        }
    }
    if (!is_last && typed.words[word + 1].gap != NameWord::Gap::comma && !own.is_number()) {
        const std::string joined = own.text + typed.words[word + 1].text;
        for (const WordMatch& match : equivalents(joined))
            add(TypedText::span(word, word + 2), joined.size(), kPointsForOtherForm, match);
    }
    // Of numbers, only the middle of a postcode such as `NP204AB` is parted.
    if (own.is_number() && (own.gap != NameWord::Gap::joined || is_last)) return;
    for (std::size_t at = own.is_number() ? 1 : 2; at < letters; ++at) {
        const WordId first = find_word(lexicon_, std::string_view{own.text}.substr(0, at));
        if (!first.valid()) continue;
        const std::string rest = own.text.substr(at);
        if (rest.size() == 1 && rest != "s" && !own.is_number()) continue;
        for (const WordMatch& next : equivalents(rest)) add(mask, letters, 2 * kPointsForOtherForm, just(first), next);
    }
}

std::vector<WordMatch> Readings::equivalents(const std::string& text) const {
    constexpr std::size_t kShortestStem = 2;
    constexpr std::size_t kLongestSuffix = 10;
    std::vector<WordMatch> matches;
    const auto add_if_known = [&](std::string_view spelling) {
        const WordId word = find_word(lexicon_, spelling);
        if (word.valid()) matches.push_back(just(word));
        return word;
    };
    for (const std::string& spelling : with_umlauts(text)) {
        if (const WordId word = add_if_known(spelling); word.valid()) {
            for (const WordId synonym : lexicon_.synonyms[word]) matches.push_back(just(synonym));
        }
        for (std::size_t size = 2; size <= kLongestSuffix && size + kShortestStem <= spelling.size(); ++size) {
            const std::size_t stem = spelling.size() - size;
            const WordId suffix = find_word(lexicon_, std::string_view{spelling}.substr(stem));
            if (!suffix.valid() || !lexicon_.has_role(suffix, Lexicon::suffix)) continue;
            for (const WordId synonym : lexicon_.synonyms[suffix]) {
                if (lexicon_.has_role(synonym, Lexicon::suffix))
                    add_if_known(spelling.substr(0, stem).append(lexicon_.word(synonym)));
            }
        }
    }
    return matches;
}

void Readings::add(WordMask words, std::size_t letters, double points, WordMatch match, WordMatch next) {
    Reading& reading = readings_.emplace_back(Reading{words, match, next, points, letters});
    reading.points += kPointsByLikeness[static_cast<std::size_t>(reading.likeness())];
}

std::size_t Readings::count_names(const PackedLists<PackedArray<NameId>, WordId>& postings, WordMask words) const {
    std::size_t count = 0;
    for (const Reading& reading : readings_) {
        if ((reading.words & words) != 0)
            count += postings.first[reading.match.last] - postings.first[reading.match.first];
    }
    return count;
}

std::vector<NameId> Readings::find_names(const PackedLists<PackedArray<NameId>, WordId>& postings, WordMask words,
                                         bool takes_vague) const {
    std::vector<NameId> names;
    for (const Reading& reading : readings_) {
        if ((reading.words & words) == 0 || (!takes_vague && reading.is_vague())) continue;
        const auto own = postings.items.slice(postings.first[reading.match.first], postings.first[reading.match.last]);
        WorkLimit::spend(own.size());
        names.insert(names.end(), own.begin(), own.end());
    }
    // The lists are sorted, which suits a merge sort.
    std::ranges::stable_sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

// `Hill` for `Mill` and `Park` for `Parker` are other names, more likely than slips.
double Readings::confidence_of(const Reading& reading, WordId word, bool is_usual) const {
    if (reading.likeness() == Likeness::whole) return 1;
    const std::size_t letters = lexicon_.word(word).size();
    if (is_usual) return 0.85;
    if (reading.likeness() == Likeness::misspelt_beginning) return 0.3;
    const bool is_one_edit = reading.likeness() == Likeness::misspelt || reading.typed_letters + 1 >= letters;
    return is_one_edit && letters >= 5 ? 0.75 : 0.45;
}

NameFit Readings::fit(PackedArray<WordId>::Slice name, WordMask available, bool takes_vague) const {
    std::array<WordId, kLongestName + 1> words;
    const std::size_t count = std::min(name.size(), kLongestName);
    for (std::size_t i = 0; i < count; ++i) words[i] = name[i];
    std::array<bool, kLongestName + 1> is_taken{};
    const auto is_free_for = [&](std::size_t i, const WordMatch& match) {
        return words[i].value >= match.first && words[i].value < match.last && !is_taken[i];
    };
    // Such as `Road` at the end of a name, or `Rua` at its start.
    const auto is_usual_at = [&](std::size_t i) {
        const unsigned roles =
            Lexicon::title | (i == 0 ? +Lexicon::leading_type : 0) | (i + 1 == count ? +Lexicon::trailing_type : 0);
        return count > 1 && lexicon_.has_role(words[i], roles);
    };
    NameFit fit;
    bool has_typo = false;
    for (const Reading& reading : readings_) {
        const bool is_typo = reading.likeness() < Likeness::beginning;
        if ((reading.words & ~available) != 0 || (is_typo && has_typo) || (!takes_vague && reading.is_vague()))
            continue;
        const bool is_pair = reading.next.first != reading.next.last;
        for (std::size_t i = 0; i < count; ++i) {
            if (!is_free_for(i, reading.match) || (is_pair && !is_free_for(i + 1, reading.next))) continue;
            is_taken[i] = is_taken[is_pair ? i + 1 : i] = true;
            available &= ~reading.words;
            has_typo |= is_typo;
            fit.words |= reading.words;
            fit.points += reading.points;
            fit.confidence *= confidence_of(reading, words[i], is_usual_at(i));
            fit.is_spelt_right &= reading.likeness() == Likeness::whole;
            break;
        }
    }
    if (fit.words == 0) return fit;
    // A number tells as much as a short word.
    constexpr std::size_t kLeastLetters = 3;
    std::array<double, 2> letters{};
    std::array<double, 2> counts{};
    for (std::size_t i = 0; i < count; ++i) {
        const std::string_view word = lexicon_.word(words[i]);
        if (count > 1 && (is_particle(word) || (word == "s" && i > 0))) continue;
        const bool is_usual = is_usual_at(i);
        counts[is_taken[i] ? 1 : 0] += is_usual && !is_taken[i] ? 0.5 : 1;
        if (is_usual && !is_taken[i]) fit.confidence *= 0.9;
        if (is_usual) continue;
        letters[is_taken[i] ? 1 : 0] += static_cast<double>(std::max(word.size(), kLeastLetters));
        fit.is_distinctive |= is_taken[i];
    }
    fit.missing_share = letters[0] / std::max(letters[0] + letters[1], 1.0);
    // A name may have only usual words, as `Church Lane` has in some languages.
    fit.is_distinctive |= counts[0] == 0;
    fit.points += kPointsForCoverage * (counts[0] == 0 ? 1 : counts[1] / (counts[0] + counts[1]));
    return fit;
}

}  // namespace chemin
