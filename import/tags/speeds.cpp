#include "import/tags/speeds.hpp"

#include "import/tags/access.hpp"
#include "import/tags/maxspeed.hpp"
#include "import/tags/vocabulary.hpp"

namespace chemin {
namespace {

/// The limit that a profile's `speed` assumes, on the roads where the limit decides how fast traffic moves.
std::optional<double> usual_limit(std::string_view highway) {
    if (highway == "motorway") return 120;
    if (highway == "trunk") return 100;
    return is_one_of(highway, {"primary", "secondary", "tertiary"}) ? std::optional{90.0} : std::nullopt;
}

/// Calls `visit(word)` for each item of a list such as `asphalt;gravel`, in lower case.
void for_each_surface(std::string_view value, auto visit) {
    if (value.empty()) return;
    std::string list = lower_case(value);
    std::ranges::replace_if(
        list, [](char c) { return c == '/' || c == ','; }, ';');
    for (const std::string_view word : split(list, ';')) visit(trim(word));
}

double speed_with_limit(std::optional<double> mapped, const SpeedLimits& limits, const Tags& tags,
                        const Profile& profile, const Highway& kind) {
    const auto speed_under = [&](double limit) { return std::min(limit * profile.share_of_limit, kind.top_speed); };
    double speed = kind.speed;
    if (mapped) {
        speed = speed_under(*mapped);
    } else if (limits.legal) {
        if (const auto usual = usual_limit(tags["highway"])) speed *= speed_under(*limits.legal) / speed_under(*usual);
        speed = std::min(speed, speed_under(*limits.legal));
    }
    speed = std::min(speed, limits.of_vehicle * profile.share_of_limit);
    for (const std::string_view key : {"surface", "tracktype", "smoothness"}) {
        for_each_surface(tags[key], [&](std::string_view word) {
            auto cap = profile.surface_speeds.find(word);
            if (cap == profile.surface_speeds.end()) cap = profile.surface_speeds.find(cut(word, ':').first);
            if (cap != profile.surface_speeds.end()) {
                speed = std::min(speed, cap->second);
            } else if (!is_among(cut(word, ':').first, known_surfaces())) {
                tags.fault("surface not understood: ignored", tags[key]);
            }
        });
    }
    return std::max(speed, 1.0);
}

}  // namespace

double speed_along(const Tags& tags, const Country& country, const Profile& profile, const Highway& kind,
                   std::string_view side) {
    const SpeedLimits limits{tags, country, profile, side};
    return speed_with_limit(limits.mapped, limits, tags, profile, kind);
}

Schedule paces_by_time(const Tags& tags, const Country& country, const Profile& profile, const Highway& kind,
                       std::string_view side) {
    Schedule paces{.otherwise = Schedules::kStoredPace};
    const SpeedLimits limits{tags, country, profile, side};
    for (const auto& [condition, limit] : limits.timed) {
        double ratio = speed_with_limit(limits.mapped, limits, tags, profile, kind) /
                       speed_with_limit(limit, limits, tags, profile, kind);
        // Where no other limit is mapped, one at some times is a lower one.
        if (!limits.mapped) ratio = std::max(ratio, 1.0);
        paces.rules.push_back({condition, static_cast<std::uint32_t>(std::lrint(ratio * Schedules::kStoredPace))});
    }
    return paces;
}

bool is_unpaved(const Tags& tags) {
    if (!tags.has("surface")) return tags["highway"] == "track" && tags["tracktype"] != "grade1";
    bool is_in_part = false;
    for_each_surface(tags["surface"], [&](std::string_view word) { is_in_part |= is_unpaved_surface(word); });
    return is_in_part;
}

}  // namespace chemin
