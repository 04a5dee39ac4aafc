#include "import/tags/maxspeed.hpp"

#include "import/tags/access.hpp"
#include "import/tags/values.hpp"

namespace chemin {
namespace {

constexpr double kUnlimitedSpeed = std::numeric_limits<double>::infinity();
constexpr auto kZoneKeys =
    std::to_array<std::string_view>({"maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic"});

bool is_dual_carriageway(const Tags& tags) {
    return (tags["dual_carriageway"] == "yes" || is_one_of(tags["oneway"], {"yes", "-1"})) && !tags.has("junction") &&
           parse_number<int>(tags["lanes"]).value_or(tags["highway"] == "trunk" ? 2 : 1) >= 2;
}

SpeedZone zone_of(const Tags& tags) {
    const std::string_view highway = tags["highway"];
    if (highway.starts_with("motorway")) return SpeedZone::motorway;
    if (tags["motorroad"] == "yes") return SpeedZone::motorroad;
    if (highway == "living_street") return SpeedZone::living_street;
    if (tags["bicycle_road"] == "yes" || tags["cyclestreet"] == "yes") return SpeedZone::bicycle_road;
    for (const auto& [key, value] : tags.pairs()) {
        if (key != "maxspeed" && std::ranges::count(kZoneKeys, key) == 0) continue;
        if (const std::optional<SpeedZone> zone = zone_named(lower_case(value), is_dual_carriageway(tags)))
            return *zone;
    }
    if (highway == "trunk" && is_dual_carriageway(tags)) return SpeedZone::rural_dual;
    return is_one_of(highway, {"residential", "service"}) ? SpeedZone::urban : SpeedZone::rural;
}

/// These keys also say such things as `sign` or `survey`, so all of them are read.
std::optional<double> limit_of_zones(const Tags& tags) {
    std::optional<double> lowest;
    for (const std::string_view key : kZoneKeys) {
        if (const auto limit = tags.has(key) ? parse_speed(tags[key], is_dual_carriageway(tags)) : std::nullopt)
            lowest = std::min(*limit, lowest.value_or(*limit));
    }
    return lowest;
}

/// What is left of a condition such as `weight>7.5 AND 22:00-06:00` for one vehicle. Empty if it always holds, and
/// nothing if it never does.
std::optional<std::string> condition_for(std::string_view condition, const Size& size) {
    std::string rest;
    for (const std::string_view part : clauses_of(condition)) {
        const std::optional<SizeCondition> on_size = parse_size_condition(part);
        if (on_size && size[on_size->dimension] <= on_size->most) return std::nullopt;
        if (!on_size) rest.append(rest.empty() ? "" : " AND ").append(part);
    }
    return rest;
}

}  // namespace

PostedSpeed posted_speed(const Tags& tags, std::string_view side) {
    constexpr double kKmPerMile = 1.609344;
    constexpr double kHighest = 500;
    const std::string_view of_side = tags.get({"maxspeed", side});
    const std::string_view value = of_side.empty() ? tags["maxspeed"] : of_side;
    const std::optional<double> limit =
        value.empty() ? limit_of_zones(tags) : parse_speed(value, is_dual_carriageway(tags));
    if (!limit) return {};
    if (*limit > kHighest) return {PostedSpeed::Kind::none};
    // A limit in miles is no whole number of kilometres, also where a zone such as `GB:nsl_single` gives it.
    const double miles = *limit / kKmPerMile;
    if (std::abs(miles - std::round(miles)) < 0.01 && *limit != std::round(*limit))
        return {PostedSpeed::Kind::miles_per_hour, static_cast<std::uint32_t>(std::lround(miles))};
    return {PostedSpeed::Kind::km_per_hour, static_cast<std::uint32_t>(std::lround(*limit))};
}

// The modes are read from the most specific down to plain `maxspeed`. The first that has a limit decides, and the
// conditions of the later ones can only lower it.
SpeedLimits::SpeedLimits(const Tags& tags, const Country& country, const Profile& profile, std::string_view side)
    : zone{zone_of(tags)},
      legal{legal_speed(country.code, zone)},
      of_vehicle{legal_speed_of_vehicle(country.code, zone, profile)} {
    if (!tags.mentions("maxspeed") && !tags.has("zone:traffic")) return;
    double by_size = kUnlimitedSpeed;
    int modes_with_times = 0;
    for (std::size_t level = 0; level <= profile.modes.size(); ++level) {
        const std::string_view mode = level < profile.modes.size() ? profile.modes[level] : std::string_view{};
        const auto value_of = [&](std::string_view suffix) {
            const std::string_view of_side = tags.get({"maxspeed", mode, side, suffix});
            return of_side.empty() ? tags.get({"maxspeed", mode, suffix}) : of_side;
        };
        const double ceiling = std::min(mapped.value_or(kUnlimitedSpeed), by_size);
        const std::size_t known = timed.size();
        for (const auto& [value, condition] : parse_conditional(value_of("conditional"))) {
            const std::optional<double> limit = parse_speed(value);
            const std::optional<std::string> rest = limit ? condition_for(condition, profile.size) : std::nullopt;
            if (rest && rest->empty()) by_size = std::min(by_size, *limit);
            if (const auto when = rest && !rest->empty() ? judged_condition(*rest, tags, Doubt::fails) : std::nullopt)
                timed.insert(timed.begin(), {*when, std::min(*limit, ceiling)});
        }
        modes_with_times += timed.size() > known ? 1 : 0;
        const std::string_view value = value_of({});
        if (mapped || value.empty()) continue;
        mapped = parse_speed(value, is_dual_carriageway(tags));
        if (!mapped && !is_one_of(value, {"signals", "variable"}))
            tags.fault("maxspeed not understood: ignored", value);
        if (mapped && is_one_of(mode, {"hgv", "goods"})) of_vehicle = kUnlimitedSpeed;
    }
    if (!mapped) mapped = limit_of_zones(tags);
    of_vehicle = std::min(of_vehicle, by_size);
    if (modes_with_times > 1) std::ranges::stable_sort(timed, {}, &Timed::limit);
}

}  // namespace chemin
