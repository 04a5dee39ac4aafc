#pragma once

#include <functional>
#include <map>

#include "routing/geocoding/hit.hpp"
#include "routing/geocoding/readings.hpp"

namespace chemin {

/// Explains the typed words that a place's name leaves: as a house number, a postcode, regions round it, or a flat.
class AddressRater {
public:
    /// All must outlive it. Without `is_lenient`, each word must be explained.
    AddressRater(const Gazetteer& gazetteer, const TypedText& typed, const Readings& readings, bool is_lenient);

    /// The most points that it adds to those of a name.
    static constexpr double kMostPoints = 3;

    /// The words that nothing but a place's own name can explain.
    WordMask words_for_name() const { return words_for_name_; }

    /// Calls `take` for the place and for each of its houses that fit.
    void rate(PlaceId id, const Gazetteer::Place& place, const NameFit& name,
              const std::function<void(const PlaceHit&)>& take);

private:
    struct TypedRegion {
        RegionId id;
        NameFit fit;
    };

    /// A hit while its words are explained.
    struct Draft : PlaceHit {
        WordMask rest = 0;
        bool is_confirmed = false;  ///< By its postcode or its town.

        void explain(WordMask words, double more_points, double factor) {
            rest &= ~words;
            points += more_points;
            confidence *= factor;
        }
    };

    void rate_houses(const Draft& street, const Gazetteer::Place& place, const NameFit& name,
                     const std::function<void(const PlaceHit&)>& take);
    std::optional<PlaceHit> finish(Draft draft, const Gazetteer::Place& place, const NameFit& name);
    /// Returns whether the locality's own was typed.
    bool explain_postcode(Draft& draft) const;
    bool explain_a_region(Draft& draft, const Gazetteer::Place& place);
    const std::vector<TypedRegion>& regions_in(WordMask words);

    const Gazetteer& gazetteer_;
    const TypedText& typed_;
    const Readings& readings_;
    bool is_lenient_;
    std::vector<NameId> region_names_;
    WordMask words_for_name_ = 0;
    std::map<WordMask, std::vector<TypedRegion>> regions_;
};

}  // namespace chemin
