#include <fmt/core.h>

#include "http/polyline.hpp"
#include "http/request/query.hpp"

namespace chemin {
namespace {

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%')) {
        const std::string_view digits = text.substr(at + 1, 2);
        unsigned char byte = 0;
        if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.begin() + 2) {
            throw Refusal{Code::invalid_url,
                          fmt::format("The URL has a broken percent escape: {}", quote(text.substr(at, 3)))};
        }
        decoded.append(text.substr(0, at)).push_back(static_cast<char>(byte));
        text.remove_prefix(at + 3);
    }
    return decoded.append(text);
}

/// Where the options start. A polyline may hold a question mark, but no parenthesis.
std::size_t query_start(std::string_view target) {
    const std::size_t mark = target.find('?');
    const std::size_t open = target.substr(0, mark).find('(');
    const std::size_t close = open == std::string_view::npos ? open : target.find(')', open);
    return close == std::string_view::npos ? mark : target.find('?', close);
}

std::vector<Coordinate> parse_coordinates(std::string_view text) {
    if (text.ends_with(".flatbuffers"))
        throw Refusal{Code::not_implemented, "The flatbuffers format is not supported; use json"};
    if (text.ends_with(".json")) text.remove_suffix(std::string_view{".json"}.size());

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

}  // namespace

Coordinate checked_coordinate(double lon, double lat) {
    if (std::abs(lon) > 180)
        throw Refusal{Code::invalid_value, fmt::format("Longitude {} is not between -180 and 180", lon)};
    if (std::abs(lat) > 90) {
        throw Refusal{Code::invalid_value,
                      fmt::format("Latitude {} is not between -90 and 90; the order is longitude,latitude", lat)};
    }
    return Coordinate::degrees(lon, lat);
}

Coordinate parse_coordinate(std::string_view lon_lat) {
    const auto [first, second] = cut(lon_lat, ',');
    const std::optional<double> lon = parse_number<double>(trim(first));
    const std::optional<double> lat = parse_number<double>(trim(second));
    if (!lon || !lat)
        throw Refusal{Code::invalid_query, fmt::format("Coordinate {} is not longitude,latitude", quote(lon_lat))};
    return checked_coordinate(*lon, *lat);
}

Query parse_url(std::string_view target) {
    const std::size_t mark = query_start(target);
    const std::string path = percent_decoded(target.substr(0, mark));
    const auto [service, after_service] = cut(cut(path, '/').second, '/');
    const auto [version, after_version] = cut(after_service, '/');
    const auto [profile, coordinates] = cut(after_version, '/');
    if (!path.starts_with('/') || service.empty() || profile.empty()) {
        throw Refusal{Code::invalid_url,
                      fmt::format("URL {} is not /{{service}}/v1/{{profile}}/{{coordinates}}", quote(path))};
    }
    if (version != "v1") throw Refusal{Code::invalid_version, fmt::format("Version {} is not v1", quote(version))};
    if (service == "tile") throw Refusal{Code::not_implemented, "The tile debug service is not supported"};

    return {std::string{service},
            std::string{profile},
            parse_coordinates(coordinates),
            parse_options(mark == std::string_view::npos ? "" : target.substr(mark + 1)),
            {}};
}

Options parse_options(std::string_view text) {
    Options options;
    while (!text.empty()) {
        const auto [option, others] = cut(text, '&');
        const auto [name, value] = cut(option, '=');
        if (!option.empty()) options.add(percent_decoded(name), percent_decoded(value));
        text = others;
    }
    return options;
}

}  // namespace chemin
