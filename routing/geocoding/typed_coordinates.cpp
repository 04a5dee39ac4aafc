#include "routing/geocoding/typed_coordinates.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace chemin {
namespace {

struct TypedAngle {
    double degrees = 0;
    char hemisphere = 0;
    bool is_whole_number = true;  ///< It has no decimals, no marks and no letter, as a house number has none.
};

bool take_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    const auto* found = std::ranges::find_if(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
    if (found != prefixes.end()) text = trim(text.substr(found->size()));
    return found != prefixes.end();
}

std::optional<TypedAngle> take_angle(std::string_view& text) {
    TypedAngle angle;
    const auto take_hemisphere = [&] {
        const char letter = text.empty() ? ' ' : text.front();
        if (angle.hemisphere == 0 && take_prefix(text, {"n", "s", "e", "w"})) angle.hemisphere = letter;
    };
    take_hemisphere();
    const bool is_negative = take_prefix(text, {"-", "−"});
    int parts = 0;
    for (bool has_mark = true; has_mark && parts < 3; ++parts) {
        const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
        const std::optional<double> number = parse_number<double>(digits);
        std::string_view rest = trim(text.substr(digits.size()));
        has_mark = parts == 0   ? take_prefix(rest, {"°"})
                   : parts == 1 ? take_prefix(rest, {"'", "′"})
                                : take_prefix(rest, {"\"", "″", "''"});
        if (!number || (parts > 0 && !has_mark)) break;
        text = rest;
        angle.degrees += *number / std::pow(60, parts);
        angle.is_whole_number &= !has_mark && digits.find('.') == std::string_view::npos;
    }
    take_hemisphere();
    if (is_negative || angle.hemisphere == 's' || angle.hemisphere == 'w') angle.degrees = -angle.degrees;
    return parts > 0 ? std::optional{angle} : std::nullopt;
}

bool is_on_map(const Gazetteer& gazetteer, double lon, double lat) {
    constexpr double kMarginMetres = 20'000;
    if (gazetteer.boxes.levels.empty() || std::abs(lon) > 180 || std::abs(lat) > 90) return false;
    const Plane plane{Coordinate::degrees(lon, lat)};
    const auto& boxes = gazetteer.boxes.levels.back().boxes;
    return std::any_of(boxes.begin(), boxes.end(),
                       [&](const Box& box) { return plane.squared_distance(box) < kMarginMetres * kMarginMetres; });
}

}  // namespace

std::optional<api::NamedPlace> typed_coordinates(const Gazetteer& gazetteer, std::string_view text) {
    const std::string lower = lower_case(trim(text));
    std::string_view rest = lower;
    std::optional<TypedAngle> lon = take_angle(rest);
    take_prefix(rest, {",", ";"});
    std::optional<TypedAngle> lat = take_angle(rest);
    if (!lon || !lat || !rest.empty() || (lon->is_whole_number && lat->is_whole_number)) return std::nullopt;
    const bool is_swapped = lon->hemisphere != 0 ? lon->hemisphere == 'n' || lon->hemisphere == 's'
                                                 : !is_on_map(gazetteer, lon->degrees, lat->degrees) &&
                                                       is_on_map(gazetteer, lat->degrees, lon->degrees);
    if (is_swapped) std::swap(lon, lat);
    if (std::abs(lon->degrees) > 180 || std::abs(lat->degrees) > 90) return std::nullopt;
    const api::Place place = Coordinate::degrees(lon->degrees, lat->degrees).place();
    const std::string name = fmt::format("{},{}", place.lon, place.lat);
    return api::NamedPlace{.name = name, .kind = "coordinates", .location = place, .label = name};
}

}  // namespace chemin
