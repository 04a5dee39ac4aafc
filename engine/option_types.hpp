#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "engine/request.hpp"

/// The types of options. Each knows which values are allowed, whichever front they come from; how they are spelled is
/// up to `formats/`. Every complaint is a `Refusal` that starts with `name`.
namespace chemin::option {

using Words = std::span<const std::string_view>;

/// True or false. If its field is optional, also `default`.
struct Flag {};

/// Any text.
struct Text {};

/// Any number of texts.
struct Names {};

/// A tag that `find_language` knows, or none.
struct Language : Text {};

/// What `parse_time` reads, or none.
struct Time : Text {};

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

/// One of some words, in the order of its field's enumerators.
struct Choice {
    Words words;

    /// The place of `word`, in any letter case.
    std::size_t find(std::string_view name, std::string_view word) const;
};

/// Any number of words, each of which adds members to a `Set`.
template <class Set>
struct WordSet {
    using Entry = std::pair<std::string_view, Set>;

    std::span<const Entry> words;
    std::span<const Entry> shorthands{};  ///< Accepted too, but not offered in a complaint.

    Set find(std::string_view name, std::string_view word) const;
};

/// A `BearingRange`.
struct BearingAndRange {
    static constexpr Number kBearing{0, 360};
    static constexpr Number kRange{0, 180};
};

struct Polygons {};

/// A `Factor` for each of some names.
struct Factors {
    static constexpr Number kValue{Factor::kLeast, Factor::kMost};
    static constexpr std::size_t kMaxCount = 100;

    /// The roads that `word` means, in any letter case.
    static RoadType find(std::string_view name, std::string_view word);
};

/// `FactorArea`s, whose factors have the range of `Factors`.
struct Areas {};

/// A `Selection` of coordinates.
struct Indexes {
    [[noreturn]] static void refuse(std::string_view name, std::string_view given, std::size_t coordinate_count);
};

template <class Element>
struct List {
    Element element;
};

/// A list with one element for each coordinate.
template <class Element>
struct PerCoordinate {
    Element element;
};

void expect_one_per_coordinate(std::string_view name, std::size_t count, std::size_t coordinate_count);

/// Throws `Refusal` unless each option of `service` has a value that its type allows.
void check_all(Service service, const RequestOptions& options, std::size_t coordinate_count);

}  // namespace chemin::option
