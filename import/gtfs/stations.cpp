#include "import/gtfs/stations.hpp"

#include <queue>
#include <set>

#include "graph/graph.hpp"
#include "import/gtfs/values.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin::transit {
namespace {

/// GTFS's `pathway_mode`, as far as it matters.
enum class PathwayMode : std::uint8_t { stairs = 2, escalator = 4, lift = 5 };

constexpr Seconds kWaitForLift{60};
constexpr double kSteepestForWheelchairs = 0.083;
constexpr double kNarrowestForWheelchairs = 0.8;
/// The largest stations have a few thousand parts. This keeps the work linear if pathways join a whole network.
constexpr std::size_t kMostPartsSearched = 10'000;

class StationJoiner {
public:
    StationJoiner(StationParts station, TimetableDraft& draft) : station_{std::move(station)}, draft_{draft} {
        for (const Direction direction : kDirections) pathways_[direction].resize(station_.parts.size());
    }

    void add_pathway(const FeedRow& row) {
        const PartId* from = station_.ids.find(row["from_stop_id"]);
        const PartId* to = station_.ids.find(row["to_stop_id"]);
        if (from == nullptr || to == nullptr) return row.note("names an unknown stop");
        const auto mode = static_cast<PathwayMode>(parse_code(row["pathway_mode"], 7).value_or(1));
        const Seconds time = time_of(row, mode, station_.parts[*from], station_.parts[*to]);
        const auto bars_wheelchairs = [&](PartId id) {
            return station_.parts[id].kind >= StationPart::Kind::node && station_.parts[id].wheelchair == Allowed::no;
        };
        const bool suits_wheelchairs =
            !bars_wheelchairs(*from) && !bars_wheelchairs(*to) && mode != PathwayMode::stairs &&
            mode != PathwayMode::escalator &&
            std::abs(parse_decimal_cell(row["max_slope"]).value_or(0)) <= kSteepestForWheelchairs &&
            parse_decimal_cell(row["min_width"]).value_or(kNarrowestForWheelchairs) >= kNarrowestForWheelchairs;
        const InnerTime both{time, suits_wheelchairs ? time : kNever};
        join(*from, *to, both);
        if (parse_code(row["is_bidirectional"], 1) != 0U) join(*to, *from, both);
    }

    void finish(const std::set<StopId>& served_by_more_than_buses) {
        std::map<StopId, std::vector<PartId>> points;  // At which each platform has pathways.
        std::multimap<StopId, PartId> entrances;
        for (const PartId id : station_.parts.ids()) {
            const StationPart& part = station_.parts[id];
            const bool is_joined = !pathways_.forward[id].empty() || !pathways_.backward[id].empty();
            if (is_joined && platform_of(part).valid()) points[platform_of(part)].push_back(id);
            if (part.entrance.valid() && part.parent.valid()) entrances.emplace(part.parent, id);
        }
        for (const StationPart& part : station_.parts) {
            if (part.kind != StationPart::Kind::stop || part.access == 1U) continue;
            if (const auto own = points.find(part.stop); own != points.end()) {
                follow_pathways(part.stop, own->second);
            } else if (part.access == 0U || served_by_more_than_buses.contains(part.stop)) {
                for (auto [entry, end] = entrances.equal_range(part.parent); entry != end; ++entry) {
                    const Seconds time =
                        straight_time(draft_.stops[part.stop].location, *station_.parts[entry->second].location);
                    add_doorway(part.stop, station_.parts[entry->second], {time, time}, {time, time});
                }
            }
        }
    }

private:
    struct Pathway {
        PartId other;
        InnerTime time;
    };

    static StopId platform_of(const StationPart& part) {
        if (part.kind == StationPart::Kind::boarding_area) return part.parent;
        return part.kind == StationPart::Kind::stop ? part.stop : StopId{};
    }

    static Seconds time_of(const FeedRow& row, PathwayMode mode, const StationPart& from, const StationPart& to) {
        constexpr double kLongest = 86'400;
        const auto seconds = [&](double time) {
            return Seconds{std::lrint(std::ceil(std::clamp(time, 0.0, kLongest)))};
        };
        if (const std::optional<double> given = parse_decimal_cell(row["traversal_time"])) return seconds(*given);
        const double metres =
            parse_decimal_cell(row["length"])
                .value_or(from.location && to.location ? metres_between(*from.location, *to.location) : 0);
        return seconds(metres / kMetresPerSecondOffStreets +
                       std::abs(parse_decimal_cell(row["stair_count"]).value_or(0))) +
               (mode == PathwayMode::lift ? kWaitForLift : Seconds{});
    }

    void join(PartId from, PartId to, InnerTime time) {
        pathways_.forward[from].push_back({to, time});
        pathways_.backward[to].push_back({from, time});
    }

    /// Dijkstra's search. Calls `visit(part, time)` for each that is reached, the nearest first.
    void spread(std::span<const PartId> starts, Direction direction, Seconds InnerTime::*kind, auto visit) const {
        using Entry = std::pair<Seconds, PartId>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        std::set<PartId> settled;
        for (const PartId start : starts) queue.emplace(Seconds{}, start);
        while (!queue.empty() && settled.size() < kMostPartsSearched) {
            const auto [time, part] = queue.top();
            queue.pop();
            if (!settled.insert(part).second) continue;
            visit(part, time);
            for (const Pathway& pathway : pathways_[direction][part]) {
                if (time + pathway.time.*kind < kNever) queue.emplace(time + pathway.time.*kind, pathway.other);
            }
        }
    }

    void follow_pathways(StopId platform, std::span<const PartId> points) {
        std::map<PartId, BothWays<InnerTime>> doorways;
        std::map<StopId, BothWays<InnerTime>> passages;
        for (const Direction direction : kDirections) {
            for (const auto kind : {&InnerTime::on_foot, &InnerTime::in_wheelchair}) {
                spread(points, direction, kind, [&](PartId id, Seconds time) {
                    const StopId other = platform_of(station_.parts[id]);
                    if (station_.parts[id].entrance.valid()) doorways[id][direction].*kind = time;
                    if (!other.valid() || other == platform) return;
                    Seconds& least = passages[other][direction].*kind;
                    least = std::min(least, time);
                });
            }
        }
        draft_.stop_details[platform].has_pathways = 1;
        for (const auto& [id, times] : doorways)
            add_doorway(platform, station_.parts[id], times.forward, times.backward);
        for (const auto& [other, times] : passages)
            draft_.passages.emplace_back(platform, Passage{other, times.forward, times.backward});
    }

    void add_doorway(StopId platform, const StationPart& entrance, InnerTime out, InnerTime in) {
        if (entrance.wheelchair == Allowed::no) out.in_wheelchair = in.in_wheelchair = kNever;
        draft_.stop_details[platform].uses_entrances = 1;
        draft_.doorways.emplace_back(platform, Doorway{entrance.entrance, out, in});
    }

    StationParts station_;
    TimetableDraft& draft_;
    BothWays<IdVector<PartId, std::vector<Pathway>>> pathways_;
};

}  // namespace

void join_stations(const FeedFiles& files, StationParts station, PatternId first_pattern, TimetableDraft& draft) {
    // The bus stops of a station stand on the street outside it.
    std::set<StopId> served_by_more_than_buses;
    for (const PatternId pattern : IdRange<PatternId>{first_pattern.value, draft.calls.size()}) {
        if (is_one_of(draft.lines[draft.line_of[pattern]].vehicle(), {"bus", "coach", "trolleybus"})) continue;
        for (const Call& call : draft.calls[pattern]) served_by_more_than_buses.insert(call.stop);
    }
    StationJoiner joiner{std::move(station), draft};
    files.read("pathways.txt", {"from_stop_id", "to_stop_id"}, [&](const FeedRow& row) { joiner.add_pathway(row); });
    joiner.finish(served_by_more_than_buses);
}

}  // namespace chemin::transit
