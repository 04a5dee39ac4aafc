#include "formats/input/request_text.hpp"

#include <fmt/core.h>

#include "engine/option_table.hpp"
#include "formats/input/coordinates.hpp"
#include "formats/input/json_request.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Reads the text of one value into its field, by its option's type.
struct ValueReader {
    std::string_view name;
    std::size_t coordinate_count;

    void operator()(const option::Text& /*type*/, std::string_view text, std::string& value) const { value = text; }

    void operator()(const option::Flag& /*type*/, std::string_view text, bool& value) const {
        constexpr std::array<std::string_view, 2> kWords{"false", "true"};
        value = option::Choice{kWords}.find(name, text) == 1;
    }

    void operator()(const option::Flag& /*type*/, std::string_view text, std::optional<bool>& value) const {
        constexpr std::array<std::string_view, 3> kWords{"false", "true", "default"};
        if (const std::size_t word = option::Choice{kWords}.find(name, text); word < 2) value = word == 1;
    }

    template <class T>
    void operator()(const auto& type, std::string_view text, std::optional<T>& value) const
        requires(!std::is_same_v<T, bool> && !std::is_same_v<std::optional<T>, Selection>) {
        (*this)(type, text, value.emplace());
    }

    void operator()(const option::Number& type, std::string_view text, double& value) const {
        const bool is_unlimited = type.may_be_unlimited && text == "unlimited";
        const std::optional<double> number =
            is_unlimited ? std::numeric_limits<double>::infinity() : parse_number<double>(trim(text));
        if (!number || !type.allows(*number)) type.refuse(name, text);
        value = *number;
    }

    void operator()(const option::Count& type, std::string_view text, std::size_t& value) const {
        const std::string word = lower_case(text);
        double number = word == "true" ? 1 : 0;
        if (type.least > 0 || !is_one_of(word, {"true", "false"})) (*this)(option::Number{type}, text, number);
        value = static_cast<std::size_t>(number);
    }

    template <class Enum>
    void operator()(const option::Choice& type, std::string_view text,
                    Enum& value) const requires std::is_enum_v<Enum> {
        value = static_cast<Enum>(type.find(name, text));
    }

    template <class Set>
    void operator()(const option::WordSet<Set>& type, std::string_view text, Set& value) const {
        for (const std::string_view word : split(text, ',')) value.set(type.find(name, word));
    }

    void operator()(const option::BearingAndRange& /*type*/, std::string_view text, BearingRange& value) const {
        const auto [bearing, range] = cut(text, ',');
        ValueReader{"A value of bearings"}(option::BearingAndRange::kBearing, bearing, value.bearing);
        ValueReader{"A range of bearings"}(option::BearingAndRange::kRange, range, value.range);
    }

    void operator()(const option::Names& /*type*/, std::string_view text, std::vector<std::string>& names) const {
        for (const std::string_view one : split(text, ';')) names.emplace_back(one);
    }

    void operator()(const option::Polygons& /*type*/, std::string_view text, std::vector<Polygon>& polygons) const {
        for (const std::string_view ring : split(text, ';')) {
            if (!ring.empty()) polygons.push_back({read_ring(ring)});
        }
    }

    void operator()(const option::Factors& /*type*/, std::string_view text, std::vector<Factor>& factors) const {
        for (const std::string_view element : split(text, ',')) {
            if (trim(element).empty()) continue;
            if (element.find(':') == std::string_view::npos) {
                throw Refusal{
                    Code::invalid_value,
                    fmt::format("An element of {} must be a name, a colon and a number from {} to {}, such as "
                                "primary:1.5, not {}",
                                name, Factor::kLeast, Factor::kMost, quote(element))};
            }
            const auto [word, number] = cut(element, ':');
            Factor& factor = factors.emplace_back(Factor{option::Factors::find(name, word)});
            ValueReader{"A value of factors"}(option::Factors::kValue, number, factor.value);
        }
    }

    void operator()(const option::Areas& /*type*/, std::string_view text, std::vector<FactorArea>& areas) const {
        if (!text.empty()) add_json_areas(text, areas);
    }

    void operator()(const option::Indexes& /*type*/, std::string_view text, Selection& selection) const {
        if (text == "all") return;
        selection.emplace();
        for (const std::string_view element : split(text, ';')) {
            const std::optional<std::size_t> index = parse_number<std::size_t>(element);
            if (!index) option::Indexes::refuse(name, element, coordinate_count);
            selection->push_back(*index);
        }
    }

    template <class Element, class T>
    void operator()(const option::List<Element>& type, std::string_view text, std::vector<T>& values) const {
        read_elements(type.element, split(text, ','), values);
    }

    template <class Element, class T>
    void operator()(const option::PerCoordinate<Element>& type, std::string_view text, std::vector<T>& values) const {
        const std::vector<std::string_view> elements = split(text, ';');
        option::expect_one_per_coordinate(name, elements.size(), coordinate_count);
        read_elements(type.element, elements, values);
    }

    /// An element that is optional may be left empty.
    template <class T>
    void read_elements(const auto& type, const std::vector<std::string_view>& texts, std::vector<T>& values) const {
        constexpr bool kIsOptional = requires(T value) { value.has_value(); };
        const std::string element_name = fmt::format("An element of {}", name);
        values.resize(texts.size());
        for (std::size_t i = 0; i < texts.size(); ++i) {
            if (!kIsOptional || !texts[i].empty()) ValueReader{element_name}(type, texts[i], values[i]);
        }
    }

    Ring read_ring(std::string_view text) const {
        const std::vector<std::string_view> numbers = split(text, ',');
        if (numbers.size() % 2 != 0)
            throw Refusal{Code::invalid_value, fmt::format("A polygon of {} must list longitude,latitude pairs", name)};
        const std::string lon_name = fmt::format("A longitude of {}", name);
        const std::string lat_name = fmt::format("A latitude of {}", name);
        Ring ring;
        for (std::size_t i = 0; i < numbers.size(); i += 2) {
            Vector degrees;
            ValueReader{lon_name}(option::Number{-180, 180}, numbers[i], degrees.x);
            ValueReader{lat_name}(option::Number{-90, 90}, numbers[i + 1], degrees.y);
            ring.push_back(Coordinate::degrees(degrees.x, degrees.y));
        }
        return ring;
    }
};

[[noreturn]] void refuse_option(std::string_view name) {
    throw Refusal{Code::invalid_query, fmt::format("This service has no option {}", quote(name))};
}

template <class Set>
constexpr bool has_commas(const option::WordSet<Set>& /*type*/) {
    return true;
}
template <class Element>
constexpr bool has_commas(const option::List<Element>& /*type*/) {
    return true;
}
constexpr bool has_commas(const option::Factors& /*type*/) { return true; }
constexpr bool has_commas(const auto& /*type*/) { return false; }

template <class Type>
constexpr bool kIsPerCoordinate = false;
template <class Element>
constexpr bool kIsPerCoordinate<option::PerCoordinate<Element>> = true;

}  // namespace

void RequestText::add(std::string name, std::string value) {
    constexpr std::size_t kMaxOptions = 100;
    if (options.size() == kMaxOptions) throw Refusal{Code::too_big, fmt::format("More than {} options", kMaxOptions)};
    const auto earlier = std::ranges::find(options, name, &Option::name);
    if (earlier == options.end()) {
        options.reserve(8);
        options.push_back({std::move(name), std::move(value)});
    } else if (earlier->value != value) {
        throw Refusal{Code::invalid_query, fmt::format("Option {} is given twice, with different values", quote(name))};
    }
}

void RequestText::expect_only(std::initializer_list<std::string_view> names) const {
    for (const Option& given : options) {
        if (!is_one_of(given.name, names)) refuse_option(given.name);
    }
}

void RequestText::spread_single_values() {
    option::for_each([&]<class Type>(const option::Row& row, const Type& /*type*/) {
        const auto given = std::ranges::find(options, row.name, &Option::name);
        if (!kIsPerCoordinate<Type> || given == options.end() || given->value.find(';') != std::string::npos) return;
        const std::string one_more = ';' + given->value;
        for (std::size_t i = 1; i < coordinates.size(); ++i) given->value += one_more;
    });
}

SearchRequest RequestText::read_search() const {
    expect_only({"q", "near", "limit", "kind"});
    SearchRequest request;
    bool names_places = false;
    for (const auto& [name, value] : options) {
        names_places |= is_one_of(name, {"q", "kind"});
        if (name == "q") request.text = value;
        if (name == "kind") request.kind = value;
        if (name == "near") request.near = parse_coordinate(value);
        if (name == "limit") ValueReader{name}(option::Count{{1, 1e9}}, value, request.limit);
    }
    if (!names_places) throw Refusal{Code::invalid_options, "A search needs q, the text to look for, or a kind"};
    return request;
}

Request RequestText::read(Service service) && {
    Request request{std::move(profile), std::move(coordinates)};
    request.options.avoid = std::move(avoid);
    request.options.areas = std::move(areas);
    if (!stops.empty() && service != Service::journey) refuse_option("stops");
    request.options.stops = std::move(stops);
    for (const Option& given : options) {
        bool is_known = false;
        option::for_each(
            [&](const option::Row& row, const auto& type, auto& field) {
                if (!row.services.has(service) || row.name != given.name) return;
                ValueReader{row.name, request.coordinates.size()}(type, given.value, field);
                is_known = true;
            },
            request.options);
        // OSRM's match takes all options of its route, though these two change nothing there.
        is_known |= service == Service::match && is_one_of(given.name, {"alternatives", "continue_straight"});
        if (!is_known) refuse_option(given.name);
    }
    return request;
}

std::string_view separators_of(std::string_view option_name) {
    bool is_flat = option_name == "near";
    option::for_each(
        [&](const option::Row& row, const auto& type) { is_flat |= row.name == option_name && has_commas(type); });
    return is_flat ? "," : ";,";
}

}  // namespace chemin
