#pragma once

#include "routing/geocoding/typed_text.hpp"
#include "routing/geocoding/word_matches.hpp"

namespace chemin {

/// How well some typed words fit a name.
struct NameFit {
    WordMask words = 0;
    double points = 0;
    double confidence = 1;     ///< By how its words are spelt.
    double missing_share = 0;  ///< Of the name's letters, without those of words that people leave out.
    bool is_spelt_right = true;
    bool is_distinctive = false;  ///< Whether more than a word such as `road` fits.
};

/// All words of the lexicon that the typed ones may stand for: as they are, begun, shortened, misspelt, joined or
/// parted.
class Readings {
public:
    enum class Typos : std::uint8_t { of_unknown_words, of_all_words };

    /// The lexicon must outlive it.
    Readings(const Lexicon& lexicon, const TypedText& typed, Typos typos);

    /// How many names have a word that one of `words` may stand for. Some are counted twice.
    std::size_t count_names(const PackedLists<PackedArray<NameId>, WordId>& postings, WordMask words) const;
    /// Those names, sorted. Without `takes_vague`, a word must be more than a few letters of a beginning.
    std::vector<NameId> find_names(const PackedLists<PackedArray<NameId>, WordId>& postings, WordMask words,
                                   bool takes_vague) const;

    /// Pairs the name's words with those of `available`, the surest pairs first.
    NameFit fit(PackedArray<WordId>::Slice name, WordMask available, bool takes_vague) const;

private:
    struct Reading {
        WordMask words = 0;
        WordMatch match;
        WordMatch next{};  ///< If it is not empty, the typed word stands for two.
        double points = 0;
        std::size_t typed_letters = 0;

        Likeness likeness() const { return next.first == next.last ? match.likeness : next.likeness; }
        bool is_vague() const {
            return likeness() == Likeness::misspelt_beginning || (likeness() != Likeness::whole && typed_letters < 3);
        }
    };

    void add_word(const TypedText& typed, std::size_t word, Typos typos);
    /// The words that mean just what `text` does.
    std::vector<WordMatch> equivalents(const std::string& text) const;
    void add(WordMask words, std::size_t letters, double points, WordMatch match, WordMatch next = {});
    double confidence_of(const Reading& reading, WordId word, bool is_usual) const;

    const Lexicon& lexicon_;
    std::vector<Reading> readings_;  ///< The best first.
};

}  // namespace chemin
