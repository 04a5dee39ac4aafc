#include "import/countries/speed_limits.hpp"

#include <toml++/toml.h>

#include "support/embedded.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr auto kZoneNames = std::to_array<std::string_view>(
    {"living_street", "bicycle_road", "urban", "urban_dual", "rural", "rural_dual", "motorroad", "motorway"});
/// What a word such as `urban` stands for in a place whose law is not known.
constexpr std::array<double, kZoneNames.size()> kCommonLimits{10, 30, 50, 50, 90, 100, 100, 130};

struct SpeedRule {
    std::string mode;  ///< Empty for all.
    double over_tonnes;
    bool is_in_miles;
    std::array<std::optional<double>, kZoneNames.size()> limits{};

    std::optional<double> operator[](SpeedZone zone) const { return limits[static_cast<std::size_t>(zone)]; }
};

/// The rules of a region, or else of its country. The first is for all vehicles.
std::span<const SpeedRule> speed_rules(std::string_view place) {
    static const ByName<std::vector<SpeedRule>> all = [] {
        ByName<std::vector<SpeedRule>> places;
        const toml::table file = toml::parse(*embedded_file("speed_zones.toml"));
        for (const auto& [code, rules] : file) {
            for (const toml::node& node : *rules.as_array()) {
                const toml::node_view given{node};
                SpeedRule rule{given["mode"].value_or(std::string{}), given["over"].value_or(0.0),
                               given["mph"].value_or(false)};
                std::ranges::transform(kZoneNames, rule.limits.begin(),
                                       [&](auto zone) { return given[zone].template value<double>(); });
                places[std::string{code.str()}].push_back(std::move(rule));
            }
        }
        return places;
    }();
    auto found = all.find(place == "uk" ? "gb" : place);
    if (found == all.end()) found = all.find(cut(place, '-').first);
    return found == all.end() ? std::span<const SpeedRule>{} : found->second;
}

/// The zone whose limit holds on a kind of road that a law does not single out. Nothing for a motorway, where signs
/// decide.
std::optional<SpeedZone> zone_in_law(const SpeedRule& law, SpeedZone zone) {
    if (law[zone]) return zone;
    switch (zone) {
        case SpeedZone::living_street:
        case SpeedZone::bicycle_road:
        case SpeedZone::urban_dual: return zone_in_law(law, SpeedZone::urban);
        case SpeedZone::rural_dual:
        case SpeedZone::motorroad: return zone_in_law(law, SpeedZone::rural);
        default: return std::nullopt;
    }
}

}  // namespace

std::optional<SpeedZone> zone_named(std::string_view word, bool is_dual) {
    const std::string_view kind = word.substr(word.rfind(':') + 1);
    if (is_one_of(kind, {"urban", "nsl_restricted"})) return is_dual ? SpeedZone::urban_dual : SpeedZone::urban;
    if (kind == "rural") return is_dual ? SpeedZone::rural_dual : SpeedZone::rural;
    if (kind == "nsl_single") return SpeedZone::rural;
    if (kind == "nsl_dual") return SpeedZone::rural_dual;
    if (is_one_of(kind, {"trunk", "expressway"})) return SpeedZone::motorroad;
    return named<SpeedZone>(kZoneNames, kind);
}

std::optional<double> zone_speed(std::string_view word, bool is_dual) {
    constexpr double kWalking = 6;
    constexpr double kKilometresPerMile = 1.609344;
    auto [place, kind] = cut(word, ':');
    if (word == "walk" || kind == "walk") return kWalking;
    const std::span<const SpeedRule> rules = speed_rules(place);
    if (const std::optional<SpeedZone> zone = zone_named(word, is_dual)) {
        const double common = kCommonLimits[static_cast<std::size_t>(*zone)];
        const double legal = legal_speed(place, *zone).value_or(common);
        const bool is_calmed = *zone < SpeedZone::urban && !rules.empty() && !rules.front()[*zone];
        return is_calmed ? std::min(legal, common) : legal;
    }
    if (kind.starts_with("zone")) kind.remove_prefix(kind.starts_with("zone:") ? 5 : 4);
    const std::optional<double> number = parse_number<double>(kind);
    if (!number || *number <= 0) return std::nullopt;
    return *number * (!rules.empty() && rules.front().is_in_miles ? kKilometresPerMile : 1);
}

std::optional<double> legal_speed(std::string_view place, SpeedZone zone) {
    const std::span<const SpeedRule> rules = speed_rules(place);
    const std::optional<SpeedZone> known = rules.empty() ? std::nullopt : zone_in_law(rules.front(), zone);
    return known ? rules.front()[*known] : std::nullopt;
}

double legal_speed_of_vehicle(std::string_view place, SpeedZone zone, const Profile& profile) {
    double lowest = std::numeric_limits<double>::infinity();
    const std::span<const SpeedRule> rules = speed_rules(place);
    const std::optional<SpeedZone> known = rules.empty() ? std::nullopt : zone_in_law(rules.front(), zone);
    if (!known) return lowest;
    for (const SpeedRule& rule : rules.subspan(1)) {
        if ((rule.mode.empty() || profile.is(rule.mode)) && profile.size[Dimension::weight] > rule.over_tonnes)
            lowest = std::min(lowest, rule[*known].value_or(lowest));
    }
    return lowest;
}

}  // namespace chemin
