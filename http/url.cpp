#include "http/url.hpp"

#include <fmt/core.h>

#include "formats/input/coordinates.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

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

std::string_view without_format(std::string_view coordinates) {
    if (coordinates.ends_with(".flatbuffers"))
        throw Refusal{Code::not_implemented, "The flatbuffers format is not supported; use json"};
    if (coordinates.ends_with(".json")) coordinates.remove_suffix(std::string_view{".json"}.size());
    return coordinates;
}

}  // namespace

std::string_view origin_form(std::string_view target) {
    if (target.starts_with('/')) return target;
    const auto [scheme, rest] = cut(target, ':');
    if (!is_one_of(lower_case(scheme), {"http", "https"}) || !rest.starts_with("//")) return target;
    const std::size_t path = rest.find_first_of("/?", 2);
    return path == std::string_view::npos || rest[path] == '?' ? "/" : rest.substr(path);
}

ServiceUrl parse_service_url(std::string_view target) {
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

    return {std::string{service}, std::string{profile}, parse_coordinates(without_format(coordinates)),
            mark == std::string_view::npos ? "" : target.substr(mark + 1)};
}

void for_each_url_option(std::string_view options,
                         const std::function<void(std::string_view, std::string_view)>& read) {
    while (!options.empty()) {
        const auto [option, others] = cut(options, '&');
        const auto [name, value] = cut(option, '=');
        if (!option.empty()) read(percent_decoded(name), percent_decoded(value));
        options = others;
    }
}

void read_url_options(std::string_view options, OptionReader& reader) {
    for_each_url_option(options, [&](std::string_view name, std::string_view value) { reader.read(name, value); });
}

Coordinate parse_reverse_path(std::string_view path) {
    const std::string place =
        percent_decoded(path.substr(std::min(path.size(), std::string_view{"/reverse/v1/"}.size())));
    return parse_coordinate(std::string_view{place}.substr(0, place.rfind(".json")));
}

TileFrame parse_tile_path(std::string_view path) {
    const auto [numbers, suffix] = cut(path, '.');
    const std::vector<std::string_view> parts = split(numbers, '/');
    const auto number = [&](std::size_t i) { return parse_number<std::uint32_t>(parts[i]); };
    if (parts.size() != 5 || suffix != "mvt" || !number(2) || !number(3) || !number(4))
        throw Refusal{Code::invalid_url, fmt::format("{} is no tile /tiles/{{z}}/{{x}}/{{y}}.mvt", quote(path))};
    return TileFrame::at(*number(2), *number(3), *number(4));
}

}  // namespace chemin
