#include <fmt/core.h>

#include "formats/input/coordinates.hpp"
#include "formats/input/place_file.hpp"
#include "support/text.hpp"

// The GEOS and the Boost.Geometry of Debian 12 read no M values, which hold a trace's times.
namespace chemin {
namespace {

[[noreturn]] void refuse_wkt(std::string_view part) {
    throw Refusal{Code::invalid_value, fmt::format("{} is not a POINT, LINESTRING or MULTILINESTRING in degrees",
                                                   quote(printable(trim(part).substr(0, 40))))};
}

ListedPlace position_of(std::string_view text, bool has_time, ListedPlace place) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size())))
        words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
    const std::optional<double> lon = words.size() < 2 ? std::nullopt : parse_number<double>(words[0]);
    const std::optional<double> lat = words.size() < 2 ? std::nullopt : parse_number<double>(words[1]);
    try {
        if (!lon || !lat) throw Refusal{Code::invalid_value, "The point needs a longitude and a latitude"};
        place.location = checked_coordinate(*lon, *lat);
    } catch (const Refusal& refusal) {
        place.fault = refusal;
    }
    // PostGIS writes four numbers without saying ZM.
    if (words.size() > (has_time ? 2U : 3U)) place.time = words.back();
    return place;
}

/// Takes one geometry from the start of `text`.
void add_geometry(std::string_view& text, const ListedPlace& like, PlaceFile& file) {
    const std::string_view whole = text;
    std::string type = lower_case(trim(text.substr(0, text.find('('))));
    if (type.starts_with("srid=4326;")) type.erase(0, type.find(';') + 1);
    const bool is_point = type.starts_with("point");
    const bool has_time = type.ends_with('m');
    if ((!is_point && !type.starts_with("linestring") && !type.starts_with("multilinestring")) ||
        type.ends_with("empty"))
        refuse_wkt(whole);
    std::size_t segment = 0;
    int depth = 0;
    do {
        const std::size_t bracket = text.find_first_of("()");
        if (bracket == std::string_view::npos) refuse_wkt(whole);
        if (const std::string_view list = trim(text.substr(0, bracket)); text[bracket] == ')' && !list.empty()) {
            if (is_point) {
                file.points.push_back(position_of(list, has_time, like));
            } else {
                Track& track = file.tracks.emplace_back(Track{like.track.empty() ? like.label : like.track, ++segment});
                for (const std::string_view position : split(list, ','))
                    track.points.push_back(position_of(position, has_time, {.line = like.line}));
            }
        }
        depth += text[bracket] == '(' ? 1 : -1;
        text.remove_prefix(bracket + 1);
    } while (depth > 0);
}

}  // namespace

void add_wkt(std::string_view text, const ListedPlace& like, PlaceFile& file) {
    do {
        add_geometry(text, like, file);
    } while (!trim(text).empty());
}

}  // namespace chemin
