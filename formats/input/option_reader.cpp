#include "formats/input/option_reader.hpp"

#include <fmt/format.h>

#include "engine/options/table.hpp"
#include "formats/input/coordinates.hpp"
#include "formats/input/geojson_areas.hpp"

namespace chemin {
namespace {

/// Reads the text of one value into its field, by its option's type. The engine checks what is well spelled.
struct ValueReader {
    std::string_view name;

    void operator()(const option::Text& /*type*/, std::string_view text, std::string& value) const { value = text; }
    void operator()(const option::Text& /*type*/, std::string_view text, std::filesystem::path& value) const {
        value = text;
    }
    void operator()(const option::Choice& /*type*/, std::string_view text, std::string& value) const { value = text; }

    void operator()(const option::Choice& type, std::string_view text, Metric& value) const {
        value = static_cast<Metric>(type.find(name, text));
    }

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
        requires(!std::is_same_v<T, bool>) {
        (*this)(type, text, value.emplace());
    }

    void operator()(const option::Number& type, std::string_view text, double& value) const {
        const bool is_unlimited = type.may_be_unlimited && text == "unlimited";
        const std::optional<double> number =
            is_unlimited ? std::numeric_limits<double>::infinity() : parse_number<double>(trim(text));
        if (!number) type.refuse(name, text);
        value = *number;
    }

    void operator()(const option::Count& type, std::string_view text, std::size_t& value) const {
        double number = is_word(text, "true") ? 1 : 0;
        if (type.least > 0 || (number == 0 && !is_word(text, "false"))) (*this)(option::Number{type}, text, number);
        if (number < 0) type.refuse(name, text);
        // A large seed has more digits than a double.
        value = parse_number<std::size_t>(trim(text)).value_or(static_cast<std::size_t>(std::min(number, 0x1p63)));
    }

    void operator()(const option::Location& /*type*/, std::string_view text, api::Place& value) const {
        value = parse_coordinate(text).place();
    }

    void operator()(const option::WordSet& /*type*/, std::string_view text, std::vector<std::string>& words) const {
        (*this)(option::Texts{','}, text, words);
    }

    template <class T>
    void operator()(const option::Texts& type, std::string_view text, std::vector<T>& texts) const {
        for (const std::string_view item : split(text, type.separator)) texts.emplace_back(item);
    }

    void operator()(const option::BearingAndRange& /*type*/, std::string_view text, api::BearingRange& value) const {
        const auto [bearing, range] = cut(text, ',');
        ValueReader{"A value of bearings"}(option::BearingAndRange::kBearing, bearing, value.bearing);
        ValueReader{"A range of bearings"}(option::BearingAndRange::kRange, range, value.range);
    }

    void operator()(const option::Polygons& /*type*/, std::string_view text,
                    std::vector<api::AvoidedArea>& areas) const {
        for (const std::string_view ring : split(text, ';')) {
            if (!ring.empty()) areas.emplace_back(read_ring(ring));
        }
    }

    void operator()(const option::Factors& /*type*/, std::string_view text,
                    std::map<std::string, double>& factors) const {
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
            double value = 1;
            ValueReader{"A value of factors"}(option::Factors::kValue, number, value);
            factors.try_emplace(std::string{word}, 1).first->second *= value;
        }
    }

    /// A line's name may have colons of its own.
    void operator()(const option::Headways& /*type*/, std::string_view text,
                    std::map<std::string, double>& headways) const {
        for (const std::string_view element : split(text, ',')) {
            if (trim(element).empty()) continue;
            const std::size_t colon = element.rfind(':');
            if (colon == std::string_view::npos) {
                throw Refusal{
                    Code::invalid_value,
                    fmt::format("An element of {} must be a line, a colon and seconds, such as 12:600, not {}", name,
                                quote(element))};
            }
            ValueReader{"A value of headways"}(option::Headways::kValue, element.substr(colon + 1),
                                               headways[std::string{element.substr(0, colon)}]);
        }
    }

    void operator()(const option::Areas& /*type*/, std::string_view text, std::vector<api::AreaFactor>& areas) const {
        constexpr std::size_t kDeepest = 32;
        if (!text.empty()) read_areas(parse_json(text, kDeepest, "The value of areas"), areas);
    }

    void operator()(const option::Indexes& /*type*/, std::string_view text, std::vector<std::size_t>& indexes) const {
        if (text == "all") return;
        for (const std::string_view element : split(text, ';')) {
            const std::optional<std::size_t> index = parse_number<std::size_t>(element);
            if (!index)
                throw Refusal{Code::invalid_options,
                              fmt::format("{} must list indexes from 0, not {}", name, quote(element))};
            indexes.push_back(*index);
        }
    }

    /// An element that is optional may be left empty.
    template <class List, class T>
    void operator()(const List& type, std::string_view text, std::vector<T>& values) const requires requires {
        type.element;
    }
    {
        constexpr bool kIsOptional = requires(T value) { value.has_value(); };
        const std::string element_name = fmt::format("An element of {}", name);
        for (const std::string_view element : split(
                 text, requires { type.is_per_coordinate; } ? ';' : ',')) {
            T& value = values.emplace_back();
            if (!kIsOptional || !element.empty()) ValueReader{element_name}(type.element, element, value);
        }
    }

    std::vector<api::Place> read_ring(std::string_view text) const {
        const std::vector<std::string_view> numbers = split(text, ',');
        if (numbers.size() % 2 != 0)
            throw Refusal{Code::invalid_value, fmt::format("A polygon of {} must list longitude,latitude pairs", name)};
        const std::string lon_name = fmt::format("A longitude of {}", name);
        const std::string lat_name = fmt::format("A latitude of {}", name);
        std::vector<api::Place> ring(numbers.size() / 2);
        for (std::size_t i = 0; i < numbers.size(); i += 2) {
            ValueReader{lon_name}(option::Number{-180, 180}, numbers[i], ring[i / 2].lon);
            ValueReader{lat_name}(option::Number{-90, 90}, numbers[i + 1], ring[i / 2].lat);
        }
        return ring;
    }
};

/// Spells a value as a URL would. `separators` joins the items of arrays, level by level.
std::string spell_json(std::string_view name, const JsonValue& value, std::string_view separators) {
    if (value.IsString()) return std::string{string_of(value)};
    if (value.IsBool()) return value.GetBool() ? "true" : "false";
    if (value.IsUint64()) return fmt::to_string(value.GetUint64());
    if (value.IsNumber()) return fmt::format("{}", value.GetDouble());
    if (value.IsNull()) return {};
    if (!value.IsArray() || separators.empty())
        throw Refusal{Code::invalid_value, fmt::format("Option {} has the wrong type", quote(name))};
    std::string text;
    for (const JsonValue& item : value.GetArray()) {
        if (&item != value.Begin()) text += separators.front();
        text += spell_json(name, item, separators.substr(1));
    }
    return text;
}

/// Spells an object as `name:value,name:value`.
std::string spell_members(std::string_view name, const JsonValue& object) {
    std::string text;
    for (const auto& [key, value] : object.GetObject())
        text += fmt::format("{}:{},", string_of(key), spell_json(name, value, ""));
    return text;
}

template <class Type>
constexpr std::string_view separators_of(const Type& type) {
    return requires { type.is_per_coordinate; }
    || std::is_same_v<Type, option::Indexes> ? ";," : ",";
}

}  // namespace

void OptionReader::with_option(std::string_view name, auto visit) {
    bool is_known = false;
    const auto try_row = [&](const option::Row& row, const auto& type, auto& field) {
        if (row.name != name) return;
        is_known |= target_.has(row) || row.tolerant.has(*target_.service);
        if (target_.has(row)) visit(row, type, field);
    };
    std::visit([&](auto* options) { option::for_each(*options, try_row); }, target_.options);
    if (!is_known) option::refuse_unknown(name);
}

bool OptionReader::has_read(std::string_view name) const {
    return std::ranges::any_of(given_, [&](const auto& given) { return given.first == name; });
}

void OptionReader::read(std::string_view name, std::string_view text) {
    with_option(name, [&]<class Type, class Field>(const option::Row& row, const Type& type, Field& field) {
        constexpr bool kMayRepeat = std::is_same_v<Type, option::Texts> || std::is_same_v<Field, std::vector<Metric>>;
        const auto earlier = std::ranges::find(given_, name, [](const auto& given) { return given.first; });
        if (earlier == given_.end()) {
            field = Field{};
            given_.reserve(8);
            given_.emplace_back(row.name, text);
        } else if (!kMayRepeat) {
            if (earlier->second == text) return;
            throw Refusal{Code::invalid_query,
                          fmt::format("Option {} is given twice, with different values", quote(name))};
        }
        ValueReader{row.name}(type, text, field);
    });
}

void OptionReader::read(std::string_view name, const JsonValue& value) {
    if (value.IsNull() || (value.IsArray() && value.Empty())) return;
    if (!value.IsObject() && !value.IsArray()) return read(name, std::string_view{spell_json(name, value, "")});
    std::optional<std::string> text;
    with_option(name, [&]<class Type>(const option::Row& row, const Type& type, auto& field) {
        if constexpr (std::is_same_v<Type, option::Polygons>) {
            for (api::Area& area : read_polygons(value, name)) field.emplace_back(std::move(area));
        } else if constexpr (std::is_same_v<Type, option::Areas>) {
            read_areas(value, field);
        } else if constexpr (std::is_same_v<Type, option::Texts>) {
            // An item of an array may hold any character.
            if (!has_read(name)) field.clear();
            for (const JsonValue& item : items(value, name)) field.emplace_back(spell_json(name, item, ""));
            given_.emplace_back(row.name, "");
        } else {
            constexpr bool kHasNames = std::is_same_v<Type, option::Factors> || std::is_same_v<Type, option::Headways>;
            text = kHasNames && value.IsObject() ? spell_members(name, value)
                                                 : spell_json(name, value, separators_of(type));
        }
    });
    if (text) read(name, std::string_view{*text});
}

void OptionReader::read_object(std::string_view json, std::size_t deepest, std::vector<Coordinate>* coordinates) {
    constexpr std::array<std::string_view, 2> kFormats{"json", "flatbuffers"};
    const rapidjson::Document document = parse_json(json, deepest, "The body");
    if (!document.IsObject()) throw Refusal{Code::invalid_query, "The body must be a JSON object"};
    for (const auto& [key, value] : document.GetObject()) {
        const std::string_view name = string_of(key);
        if (name == "coordinates" && coordinates != nullptr) {
            if (!coordinates->empty()) throw Refusal{Code::invalid_query, "The coordinates are given twice"};
            *coordinates =
                value.IsString() ? parse_coordinates(string_of(value)) : coordinates_of(read_line(value, name));
        } else if (name == "format" && !std::holds_alternative<api::FleetOptions*>(target_.options)) {
            if (!value.IsNull() && option::Choice{kFormats}.find(name, spell_json(name, value, "")) > 0)
                throw Refusal{Code::not_implemented, "The flatbuffers format is not supported; use json"};
        } else {
            read(name, value);
        }
    }
}

}  // namespace chemin
