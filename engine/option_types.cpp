#include "engine/option_types.hpp"

#include <fmt/format.h>

#include "engine/languages.hpp"
#include "engine/option_table.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/time_zone.hpp"

namespace chemin::option {
namespace {

[[noreturn]] void refuse_word(std::string_view name, std::string_view word, Words words) {
    throw Refusal{Code::invalid_value,
                  fmt::format("{} must be one of {}, not {}", name, fmt::join(words, ", "), quote(word))};
}

/// Checks one value against its option's type.
struct Checker {
    std::string_view name;
    std::size_t coordinate_count;

    /// The field's own type leaves no room for a wrong value.
    void operator()(const auto& /*type*/, const auto& /*value*/) const {}

    void operator()(const Language& /*type*/, const std::string& tag) const {
        if (!tag.empty() && !find_language(tag)) refuse_word(name, tag, kLanguages);
    }

    void operator()(const Time& /*type*/, const std::string& text) const {
        if (text.empty() || parse_time(text)) return;
        throw Refusal{Code::invalid_value,
                      fmt::format("{} must be now, or a date and time from 1970 to 2037 such as 2026-03-04T08:00, with "
                                  "seconds and an offset if need be, not '{}'",
                                  name, text.substr(0, 40))};
    }

    void operator()(const Number& type, double value) const { type.check(name, value); }
    void operator()(const Count& type, std::size_t value) const { type.check(name, static_cast<double>(value)); }

    template <class T>
    void operator()(const auto& type, const std::optional<T>& value) const {
        if (value) (*this)(type, *value);
    }

    void operator()(const BearingAndRange& /*type*/, const BearingRange& value) const {
        BearingAndRange::kBearing.check("A value of bearings", value.bearing);
        BearingAndRange::kRange.check("A range of bearings", value.range);
    }

    void operator()(const Polygons& /*type*/, const std::vector<Polygon>& polygons) const {
        for (const Polygon& polygon : polygons) check_corners(polygon);
    }

    void operator()(const Factors& /*type*/, const std::vector<Factor>& factors) const {
        if (factors.size() > Factors::kMaxCount)
            throw Refusal{Code::too_big, fmt::format("{} may have at most {} elements", name, Factors::kMaxCount)};
        for (const Factor& factor : factors) Factors::kValue.check("A value of factors", factor.value);
    }

    void operator()(const Areas& /*type*/, const std::vector<FactorArea>& areas) const {
        for (const FactorArea& area : areas) {
            for (const Polygon& part : area.parts) check_corners(part);
            Factors::kValue.check("A factor of areas", area.factor);
        }
    }

    void check_corners(const Polygon& rings) const {
        const auto is_flat = [](const Ring& ring) {
            return ring.size() < 3 || (ring.size() == 3 && ring.front() == ring.back());
        };
        if (rings.empty() || std::ranges::any_of(rings, is_flat))
            throw Refusal{Code::invalid_value, fmt::format("A polygon of {} needs at least three corners", name)};
    }

    void operator()(const Indexes& /*type*/, const std::vector<std::size_t>& indexes) const {
        if (coordinate_count == 0) return;  // The service will say that it needs some.
        for (const std::size_t index : indexes) {
            if (index >= coordinate_count) Indexes::refuse(name, std::to_string(index), coordinate_count);
        }
    }

    template <class Element, class T>
    void operator()(const List<Element>& type, const std::vector<T>& values) const {
        if (values.empty()) return;
        const std::string element_name = fmt::format("An element of {}", name);
        for (const T& value : values) Checker{element_name, coordinate_count}(type.element, value);
    }

    template <class Element, class T>
    void operator()(const PerCoordinate<Element>& type, const std::vector<T>& values) const {
        if (!values.empty()) expect_one_per_coordinate(name, values.size(), coordinate_count);
        (*this)(List<Element>{type.element}, values);
    }
};

}  // namespace

void Number::check(std::string_view name, double value) const {
    if (!allows(value)) refuse(name, fmt::to_string(value));
}

void Number::refuse(std::string_view name, std::string_view given) const {
    throw Refusal{Code::invalid_value,
                  fmt::format("{} must be a number from {} to {}, not {}", name, least, most, quote(given))};
}

std::size_t Choice::find(std::string_view name, std::string_view word) const {
    if (const auto place = named<std::size_t>(words, lower_case(trim(word)))) return *place;
    refuse_word(name, word, words);
}

template <class Set>
Set WordSet<Set>::find(std::string_view name, std::string_view word) const {
    const std::string wanted = lower_case(trim(word));
    for (const std::span<const Entry> entries : {words, shorthands}) {
        if (const auto entry = std::ranges::find(entries, wanted, &Entry::first); entry != entries.end())
            return entry->second;
    }
    std::vector<std::string_view> offered;
    std::ranges::transform(words, std::back_inserter(offered), &Entry::first);
    refuse_word(name, word, offered);
}

template struct WordSet<Traits>;
template struct WordSet<Annotations>;

RoadType Factors::find(std::string_view name, std::string_view word) {
    const std::string wanted = lower_case(trim(word));
    std::vector<std::string_view> offered;
    for (const auto& [kind, trait] : kRoadKinds) {
        if (kind == wanted) return {.kinds = trait};
        offered.push_back(kind);
    }
    if (const auto highway = named<HighwayId>(kHighwayNames, wanted); highway && !wanted.empty()) return {*highway};
    std::ranges::remove_copy(std::span{kHighwayNames}.subspan(1), std::back_inserter(offered), "motorway");
    refuse_word(fmt::format("A name of {}", name), word, offered);
}

void Indexes::refuse(std::string_view name, std::string_view given, std::size_t coordinate_count) {
    throw Refusal{Code::invalid_options, fmt::format("{} must list indexes from 0 to {}, not {}", name,
                                                     std::max<std::size_t>(coordinate_count, 1) - 1, quote(given))};
}

void expect_one_per_coordinate(std::string_view name, std::size_t count, std::size_t coordinate_count) {
    if (count == coordinate_count) return;
    throw Refusal{Code::invalid_options,
                  fmt::format("Number of elements in {} ({}) does not match number of coordinates ({})", name, count,
                              coordinate_count)};
}

void check_all(Service service, const RequestOptions& options, std::size_t coordinate_count) {
    for_each(
        [&](const Row& row, const auto& type, const auto& value) {
            if (row.services.has(service)) Checker{row.name, coordinate_count}(type, value);
        },
        options);
}

}  // namespace chemin::option
