#pragma once

#include <cmath>
#include <span>
#include <string>

/// The types of options. Each knows which values are allowed, whichever front they come from; how they are spelled is
/// up to `formats/`. Every complaint is a `Refusal` that starts with `name`.
namespace chemin::option {

using Words = std::span<const std::string_view>;

/// True or false. If its field is optional, also `default`.
struct Flag {};

struct Text {};
/// A tag that `find_language` knows, or none.
struct Language : Text {};
/// What `parse_time` reads, or none.
struct Time : Text {};

/// Any number of texts. The option may be given several times.
struct Texts {
    char separator = 0;  ///< If any, it parts the items of one text.
};

struct Number {
    double least;
    double most;
    bool may_be_unlimited = false;  ///< Infinity is allowed too.

    bool allows(double value) const {
        return (value >= least && value <= most) || (may_be_unlimited && value > 0 && std::isinf(value));
    }
    void check(std::string_view name, double value) const;
    [[noreturn]] void refuse(std::string_view name, std::string_view given) const;
};

/// A whole number. If it may be 0, then false and true stand for 0 and 1.
struct Count : Number {};

/// One of some words, in any letter case. A field of an enum has them in the order of its enumerators.
struct Choice {
    Words words;

    std::size_t find(std::string_view name, std::string_view word) const;
};

/// Any number of words.
struct WordSet {
    Words words;
    Words shorthands{};  ///< Accepted too, but not offered in a complaint.
};

/// Also any `country:` with a code of two letters.
struct Exclusions : WordSet {};

struct Location {};

struct BearingAndRange {
    static constexpr Number kBearing{0, 360};
    static constexpr Number kRange{0, 180};
};

struct Polygons {};

/// A factor for each of some kinds of road.
struct Factors {
    static constexpr Number kValue{0.1, 100};
};

/// Seconds for each of some lines.
struct Headways {
    static constexpr Number kValue{30, 86'400};
};

/// Polygons, each with a factor in the range of `Factors`.
struct Areas {};

/// Of coordinates. None stands for all.
struct Indexes {
    [[noreturn]] static void refuse(std::string_view name, std::string_view given, std::size_t coordinate_count);
};

template <class Element>
struct List {
    Element element;
};

/// West, south, east and north.
struct Bounds : List<Number> {
    Bounds() : List{{-180, 180}} {}
};

/// A list with one element for each coordinate, or one for all.
template <class Element>
struct PerCoordinate : List<Element> {
    static constexpr bool is_per_coordinate = true;
};

}  // namespace chemin::option
