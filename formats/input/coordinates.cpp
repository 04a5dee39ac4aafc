#include "formats/input/coordinates.hpp"

#include <fmt/core.h>

#include "formats/polyline.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {

Coordinate parse_coordinate(std::string_view text) {
    const auto [first, second] = cut(text, ',');
    const std::optional<double> lon = parse_number<double>(trim(first));
    const std::optional<double> lat = parse_number<double>(trim(second));
    if (!lon || !lat)
        throw Refusal{Code::invalid_query, fmt::format("Coordinate {} is not longitude,latitude", quote(text))};
    return checked_coordinate(*lon, *lat);
}

std::vector<Coordinate> parse_coordinates(std::string_view text) {
    std::vector<Coordinate> coordinates;
    const auto [encoding, encoded] = cut(text, '(');
    if (is_one_of(encoding, {"polyline", "polyline6"})) {
        const auto points = read_polyline(encoded.substr(0, encoded.size() - 1), encoding == "polyline" ? 5 : 6);
        if (!points || !encoded.ends_with(')'))
            throw Refusal{Code::invalid_query, "The polyline of the coordinates is malformed"};
        for (const Vector point : *points) coordinates.push_back(checked_coordinate(point.x, point.y));
    } else if (!text.empty()) {
        for (const std::string_view pair : split(text, ';')) coordinates.push_back(parse_coordinate(pair));
    }
    return coordinates;
}

}  // namespace chemin
