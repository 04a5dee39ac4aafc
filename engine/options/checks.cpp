#include <fmt/format.h>

#include "engine/options/table.hpp"
#include "engine/sentences/languages.hpp"
#include "routing/weights/barred_territories.hpp"
#include "support/refusal.hpp"
#include "support/time_zone.hpp"

namespace chemin::option {
namespace {

static_assert(Factors::kValue.least == Factor::kLeast && Factors::kValue.most == Factor::kMost);

[[noreturn]] void refuse_word(std::string_view name, std::string_view word, Words words) {
    throw Refusal{Code::invalid_value,
                  fmt::format("{} must be one of {}, not {}", name, fmt::join(words, ", "), quote(word))};
}

[[noreturn]] void refuse_count(std::string_view name, std::size_t count, std::size_t coordinate_count) {
    throw Refusal{Code::invalid_options,
                  fmt::format("Number of elements in {} ({}) does not match number of coordinates ({})", name, count,
                              coordinate_count)};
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
                      fmt::format("{} must be now, or a date and time from 1970 to 2299 such as 2026-03-04T08:00, with "
                                  "seconds and an offset if need be, not '{}'",
                                  name, text.substr(0, 40))};
    }

    void operator()(const Number& type, double value) const { type.check(name, value); }
    void operator()(const Count& type, std::size_t value) const { type.check(name, static_cast<double>(value)); }

    template <class T>
    void operator()(const auto& type, const std::optional<T>& value) const {
        if (value) (*this)(type, *value);
    }

    void operator()(const Choice& type, const std::string& word) const { type.find(name, word); }
    void operator()(const Location& /*type*/, const api::Place& place) const {
        checked_coordinate(place.lon, place.lat);
    }

    void operator()(const WordSet& type, const std::vector<std::string>& words) const {
        for (const std::string& word : words) {
            if (!named<int>(type.shorthands, lower_case(trim(word)))) Choice{type.words}.find(name, word);
        }
    }

    void operator()(const Exclusions& type, std::vector<std::string> words) const {
        std::erase_if(words, [](const std::string& word) { return excluded_country(word).has_value(); });
        (*this)(WordSet{type}, words);
    }

    void operator()(const Bounds& /*type*/, const std::vector<double>& sides) const {
        if (sides.empty()) return;
        if (sides.size() != 4 || sides[1] > sides[3])
            throw Refusal{Code::invalid_value, fmt::format("{} must be west,south,east,north", name)};
        checked_coordinate(sides[0], sides[1]);
        checked_coordinate(sides[2], sides[3]);
    }

    void operator()(const BearingAndRange& /*type*/, const api::BearingRange& value) const {
        BearingAndRange::kBearing.check("A value of bearings", value.bearing);
        BearingAndRange::kRange.check("A range of bearings", value.range);
    }

    void operator()(const Polygons& /*type*/, const std::vector<api::AvoidedArea>& areas) const {
        for (const api::Area& area : areas) check_corners(area);
    }

    void operator()(const Factors& /*type*/, const std::map<std::string, double>& factors) const {
        for (const auto& [word, value] : factors) {
            Factors::kValue.check("A value of factors", value);
            if (RoadType::named(word)) continue;
            std::vector<std::string_view> offered{kExclusions.begin(), kExclusions.begin() + kRoadKinds.size()};
            std::ranges::remove_copy(std::span{kHighwayNames}.subspan(1), std::back_inserter(offered), "motorway");
            refuse_word(fmt::format("A name of {}", name), word, offered);
        }
    }

    void operator()(const Headways& /*type*/, const std::map<std::string, double>& headways) const {
        for (const auto& [line, seconds] : headways) Headways::kValue.check("A value of headways", seconds);
    }

    void operator()(const Areas& /*type*/, const std::vector<api::AreaFactor>& areas) const {
        for (const auto& [area, factor, more_parts] : areas) {
            check_corners(area);
            for (const api::Area& part : more_parts) check_corners(part);
            Factors::kValue.check("A factor of areas", factor);
        }
    }

    void check_corners(const api::Area& area) const {
        for (const api::Place corner : area.outline) {
            if (std::abs(corner.lon) <= 180 && std::abs(corner.lat) <= 90) continue;
            Number{-180, 180}.check(fmt::format("A longitude of {}", name), corner.lon);
            Number{-90, 90}.check(fmt::format("A latitude of {}", name), corner.lat);
        }
        const auto is_flat = [](const std::vector<api::Place>& ring) {
            return ring.size() < 3 || (ring.size() == 3 && Coordinate::of(ring.front()) == Coordinate::of(ring.back()));
        };
        if (is_flat(area.outline) || std::ranges::any_of(area.holes, is_flat))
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
        if (values.size() > 1 && values.size() != coordinate_count && coordinate_count > 0)
            refuse_count(name, values.size(), coordinate_count);
        (*this)(List<Element>{type.element}, values);
    }
};

template <class Field>
bool is_as_usual(const Field& field, const Field& usual) {
    if constexpr (std::is_scalar_v<Field> || std::is_same_v<Field, std::string>) {
        return field == usual;
    } else if constexpr (std::ranges::range<Field>) {
        return field.empty();
    } else {
        return !field.has_value();
    }
}

/// Calls `visit(row, type, field)` for each option that `walk` finds and that does not have its default.
void for_each_given(const api::Request& request, auto walk, auto visit) {
    static const api::Request usual;
    walk(request, [&]<class Field>(const Row& row, const auto& type, const Field& field) {
        const auto offset = reinterpret_cast<const char*>(&field) - reinterpret_cast<const char*>(&request);
        if (!is_as_usual(field, *reinterpret_cast<const Field*>(reinterpret_cast<const char*>(&usual) + offset)))
            visit(row, type, field);
    });
}

}  // namespace

void Number::check(std::string_view name, double value) const {
    if (!allows(value)) refuse(name, fmt::to_string(value));
}

void Number::refuse(std::string_view name, std::string_view given) const {
    throw Refusal{Code::invalid_value,
                  fmt::format("{} must be a number from {} to {}, not {}", name, least, most, quote(given))};
}

std::size_t Choice::find(std::string_view name, std::string_view word) const {
    if (const auto place = named<std::size_t>(words, word)) return *place;
    if (const auto place = named<std::size_t>(words, lower_case(trim(word)))) return *place;
    refuse_word(name, word, words);
}

void Indexes::refuse(std::string_view name, std::string_view given, std::size_t coordinate_count) {
    throw Refusal{Code::invalid_options, fmt::format("{} must list indexes from 0 to {}, not {}", name,
                                                     std::max<std::size_t>(coordinate_count, 1) - 1, quote(given))};
}

void refuse_unknown(std::string_view name) {
    throw Refusal{Code::invalid_query, fmt::format("This service has no option {}", quote(name))};
}

void check(Service service, const api::Request& request, std::size_t coordinate_count) {
    for_each_given(
        request, [](auto& options, auto visit) { for_each(options, visit); },
        [&](const Row& row, const auto& type, const auto& field) {
            if (row.services.has(service)) return Checker{row.name, coordinate_count}(type, field);
            if (!row.tolerant.has(service)) refuse_unknown(row.name);
        });
}

void expect_no_transit(const api::Request& request) {
    for_each_given(
        request, [](auto& options, auto visit) { for_each_of_transit(options, visit); },
        [](const Row& row, const auto& /*type*/, const auto& /*field*/) {
            throw Refusal{Code::invalid_options, fmt::format("Options such as {} need transit=true", row.name)};
        });
    if (annotations_of(request).has(Annotation::parts))
        throw Refusal{Code::invalid_options, "The parts of a journey's time need transit=true"};
}

template <class Options>
void check(const Options& options) {
    for_each(options, [](const Row& row, const auto& type, const auto& field) { Checker{row.name, 0}(type, field); });
}

template void check(const api::Prices&);
template void check(const SearchRequest&);
template void check(const api::FleetOptions&);
template void check(const api::AgentOptions&);
template void check(const api::CrowdOptions&);
template void check(const api::AssignOptions&);
template void check(const api::ImportOptions&);

void check(const Target& target) {
    std::visit(
        [&]<class Options>(const Options* options) {
            if constexpr (std::is_same_v<Options, api::Request>) {
                check(target.service.value(), *options, 0);
            } else {
                check(*options);
            }
        },
        target.options);
}

void expect_full_lists(const api::Request& request, std::size_t coordinate_count) {
    for_each(request, [&](const Row& row, const auto& type, const auto& field) {
        if constexpr (requires { type.is_per_coordinate; }) {
            if (!field.empty() && field.size() != coordinate_count)
                refuse_count(row.name, field.size(), coordinate_count);
        }
    });
}

}  // namespace chemin::option
