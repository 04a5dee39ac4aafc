#pragma once

#include "graph/gazetteer.hpp"
#include "graph/name_words.hpp"

namespace chemin {

/// One bit for each typed word.
using WordMask = std::uint32_t;

/// The words of a search, and what each may be by its shape alone.
struct TypedText {
    static constexpr std::size_t kMaxWords = 30;

    /// There must be at most `kMaxWords`.
    TypedText(const Lexicon& lexicon, std::vector<NameWord> typed);

    static WordMask bit(std::size_t word) { return WordMask{1} << word; }
    /// From `first` up to, but not including, `last`.
    static WordMask span(std::size_t first, std::size_t last) { return bit(last) - bit(first); }
    WordMask all() const { return span(0, words.size()); }

    /// `start`, and the words of `through` that it reaches without passing a comma.
    WordMask spread(WordMask start, WordMask through) const;
    /// Those of `available` that name a flat or a floor, as `flat 2` and `3rd floor` do.
    WordMask flats_in(WordMask available) const;

    std::vector<NameWord> words;
    WordMask particles = 0;
    WordMask fillers = 0;
    WordMask units = 0;
    WordMask ordinals = 0;
    WordMask codes = 0;      ///< Numbers, and the letters that go with them.
    WordMask postcodes = 0;  ///< Those of the codes that look like one.
    WordMask after_commas = 0;

private:
    bool is_code(std::size_t word) const;
    void mark_postcodes();
};

}  // namespace chemin
