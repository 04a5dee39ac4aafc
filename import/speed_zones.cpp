#include "import/speed_zones.hpp"

#include <toml++/toml.h>

#include "support/embedded.hpp"
#include "support/text.hpp"

namespace chemin {

std::optional<double> zone_speed(std::string_view zone) {
    static const toml::table zones = toml::parse(*embedded_file("speed_zones.toml"));
    auto [country, kind] = cut(zone, ':');
    if (kind.empty()) return zones["words"][zone].value<double>();

    for (const std::string_view place : {country, cut(country, '-').first, std::string_view{"anywhere"}}) {
        if (const std::optional<double> speed = zones[place][kind].value<double>()) return speed;
    }
    if (kind.starts_with("zone")) kind.remove_prefix(kind.starts_with("zone:") ? 5 : 4);
    const std::optional<double> number = parse_number<double>(kind);
    if (!number || *number <= 0) return std::nullopt;
    return *number * zones[country]["unit"].value_or(1.0);
}

}  // namespace chemin
