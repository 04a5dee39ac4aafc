#include "engine/snapshot.hpp"

#include <fmt/format.h>

#include <cassert>

#include "engine/transit/transit_cache.hpp"
#include "import/places/gazetteer_builder.hpp"
#include "store/map_file.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {

Snapshot Snapshot::open(const std::filesystem::path& path, bool verifies) {
    SectionFile file{path};
    if (verifies) verify_map(file);
    Snapshot snapshot = of(read_map(file));
    snapshot.file = std::move(file);
    return snapshot;
}

Snapshot Snapshot::open_roads(const std::filesystem::path& path, bool verifies) {
    Snapshot snapshot = open(path, verifies);
    if (!snapshot.profiles.front().network().roads)
        throw Error{fmt::format("{}: this map has no roads", path.string())};
    return snapshot;
}

Snapshot Snapshot::of(const Map& map) {
    assert(!map.networks.empty());
    return {{map.networks.begin(), map.networks.end()},
            {map.gazetteer, map.gazetteer1},
            map.background,
            map.timetable,
            std::make_shared<TransitCache>()};
}

const LiveProfile& Snapshot::on_foot(bool has_wheelchair) const {
    auto found = std::ranges::find_if(
        profiles, [](const LiveProfile& profile) { return profile.is_on_foot() && !profile.is_for_wheelchairs(); });
    if (has_wheelchair || found == profiles.end())
        found = std::ranges::find_if(profiles, &LiveProfile::is_for_wheelchairs);
    if (found != profiles.end()) return *found;
    throw Refusal{Code::invalid_options,
                  "This map has no streets for wheelchairs; import it with --profile wheelchair"};
}

const transit::Timetable& Snapshot::expect_timetable() const {
    if (!timetable) throw Refusal{Code::invalid_service, "This map has no timetable; import it with --gtfs"};
    return *timetable;
}

const Gazetteer* Snapshot::gazetteer() const {
    if (!names.earlier) return names.stored ? &*names.stored : nullptr;
    return &names.migrated.get([&] { return migrated(*names.earlier, timetable ? &*timetable : nullptr); });
}

std::size_t Snapshot::find(std::string_view name) const {
    if (name.empty() || !profiles.front().network().roads) return 0;
    const std::string lower = lower_case(name);
    const std::string_view alias = lower == "driving"                         ? "car"
                                   : lower == "walking"                       ? "foot"
                                   : is_one_of(lower, {"cycling", "bicycle"}) ? "bike"
                                                                              : "";
    for (const std::string_view candidate : {name, std::string_view{lower}, alias}) {
        const auto found = std::ranges::find(profiles, candidate, &LiveProfile::name);
        if (found != profiles.end()) return static_cast<std::size_t>(found - profiles.begin());
    }
    std::vector<std::string_view> known;
    std::ranges::transform(profiles, std::back_inserter(known), &LiveProfile::name);
    throw Refusal{Code::invalid_value,
                  fmt::format("The map has no profile {}; it has {}", quote(name), fmt::join(known, ", "))};
}

}  // namespace chemin
