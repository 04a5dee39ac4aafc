#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "engine/live_profile.hpp"
#include "engine/transit/live_timetable.hpp"
#include "graph/map.hpp"
#include "store/section_file.hpp"
#include "support/lazy.hpp"

namespace chemin {

struct TransitCache;

/// One map with its traffic and standing prices. It never changes: a request holds one from its start to its end, and
/// an update makes another.
struct Snapshot {
    /// Throws `Error` if the file is no map or, with `verifies`, if any of its checksums differs.
    static Snapshot open(const std::filesystem::path& path, bool verifies);
    /// The same, and it must be a map of roads.
    static Snapshot open_roads(const std::filesystem::path& path, bool verifies);
    /// `map` must have a network.
    static Snapshot of(const Map& map);

    /// The index of a profile, by its name in any letter case or by one of OSRM's. An empty name means the first.
    /// Throws `Refusal` if there is none.
    std::size_t find(std::string_view name) const;
    /// The first profile that walks or else, if there is none or `has_wheelchair` is set, that for wheelchairs. Throws
    /// `Refusal` if there is none.
    const LiveProfile& on_foot(bool has_wheelchair) const;

    /// Throws `Refusal` if the map has none.
    const transit::Timetable& expect_timetable() const;

    /// Null if the map has no names. Those of an earlier form are indexed anew at the first call.
    const Gazetteer* gazetteer() const;

    struct Names {
        std::optional<Gazetteer> stored{};
        std::optional<Gazetteer1> earlier{};
        Lazy<Gazetteer> migrated{};
    };

    std::vector<LiveProfile> profiles;
    Names names{};
    std::optional<Background> background{};
    std::optional<transit::Timetable> timetable{};
    std::shared_ptr<TransitCache> transit_cache{};  ///< Updates share it.
    LiveTimetable realtime{};
    std::optional<SectionFile> file{};       ///< Nothing for a map that was built in memory.
    Instant valid_until = Interval::kNever;  ///< When a row of traffic next begins or ends.
    std::uint64_t generation = 0;            ///< Rises with each update of an engine.
};

}  // namespace chemin
