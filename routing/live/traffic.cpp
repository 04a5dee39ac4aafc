#include "routing/live/traffic.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "routing/clock/clock.hpp"
#include "support/digest.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

/// In km/h. Lower speeds are raised to this, or a duration might overflow.
constexpr double kLowestSpeed = 0.1;

/// A speed for the segment that starts at one point of a directed edge.
struct PlacedSpeed {
    DirectedEdge directed;
    std::size_t segment;
    const SegmentSpeed* speed;
};

/// Finds the segments that speeds name, in one pass over all nodes of the roads.
class SpeedPlacer {
public:
    explicit SpeedPlacer(std::span<const SegmentSpeed> speeds)
        : given_(speeds.size()),
          filter_bits_{std::bit_width(speeds.size()) + 8},
          filter_(std::size_t{1} << filter_bits_) {
        for (const SegmentSpeed& speed : speeds) {
            given_.emplace(Key{speed.from, speed.to}, Given{&speed});
            filter_[place_in_filter(speed.from, speed.to)] = true;
        }
    }

    /// Sorted by directed edge, and then as they were given. Adds to `count` the speeds that name a segment that the
    /// vehicle may drive.
    std::vector<PlacedSpeed> place(const Roads& roads, std::size_t& count) {
        std::vector<PlacedSpeed> placed;
        const std::vector<bool> may_be_given = sift(roads.osm_nodes);
        for (const EdgeId edge : roads.edges.ids()) {
            const std::size_t first = roads.first_point[edge];
            const std::size_t segments = roads.offsets[edge].size() - 1;
            const auto offer = [&](DirectedEdge directed, std::size_t segment, OsmId from, OsmId to) {
                if (!roads.is_open(directed)) return;
                for (auto [given, last] = given_.equal_range({from, to}); given != last; ++given) {
                    count += std::exchange(given->second.is_placed, true) ? 0 : 1;
                    placed.push_back({directed, segment, given->second.speed});
                }
            };
            for (std::size_t i = 0; i < segments; ++i) {
                if (!may_be_given[first + i]) continue;
                const OsmId from = roads.osm_nodes[first + i];
                const OsmId to = roads.osm_nodes[first + i + 1];
                offer({edge, Direction::forward}, i, from, to);
                offer({edge, Direction::backward}, segments - 1 - i, to, from);
            }
        }
        std::ranges::sort(placed, {}, [](const PlacedSpeed& one) { return std::pair{one.directed, one.speed}; });
        return placed;
    }

private:
    struct Given {
        const SegmentSpeed* speed;
        bool is_placed = false;
    };
    using Key = std::pair<OsmId, OsmId>;
    struct Hash {
        std::size_t operator()(Key key) const noexcept {
            return static_cast<std::size_t>(key.first) * 31 + static_cast<std::size_t>(key.second);
        }
    };

    /// For each node, whether the filter lets the segment from it to the next one pass.
    std::vector<bool> sift(const PackedArray<OsmId>& nodes) const {
        std::vector<bool> passes(nodes.size());
        OsmId next = nodes[0];
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const OsmId node = std::exchange(next, nodes[i]);
            if (filter_[place_in_filter(node, next)]) passes[i - 1] = true;
        }
        return passes;
    }

    /// The same in both directions. The factor is that of Knuth's multiplicative hashing.
    std::size_t place_in_filter(OsmId a, OsmId b) const {
        return (static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b)) * 0x9e3779b97f4a7c15 >>
               (64 - filter_bits_);
    }

    std::unordered_multimap<Key, Given, Hash> given_;
    std::size_t filter_bits_;
    std::vector<bool> filter_;  ///< Spares nearly all segments without a speed a look into `given_`.
};

/// Rewrites the rows of directed edges, one after another.
class RowWriter {
public:
    RowWriter(TrafficRows& rows, const Roads& stored) : rows_{rows}, stored_{stored} {}

    /// Appends the rows of a directed edge, with these speeds added.
    void write(std::span<const PlacedSpeed> speeds, std::vector<TrafficRow>& written) {
        const DirectedEdge directed = speeds.front().directed;
        const Shape shape{stored_, directed};
        std::vector<TrafficRow> own(rows_.of_edges[directed].begin(), rows_.of_edges[directed].end());
        for (const TrafficRow& row : own) tally(directed, row, -1);
        for (const PlacedSpeed& placed : speeds) {
            const SegmentSpeed& speed = *placed.speed;
            TrafficRow row{shape.offset(placed.segment),
                           shape.offset(placed.segment + 1),
                           0,
                           {instant_on(directed, speed.start, Interval::kAlways),
                            instant_on(directed, speed.end, Interval::kNever)}};
            std::erase_if(own, [&](const TrafficRow& old) {
                return old.end.get() == row.end.get() &&
                       (old.dates == row.dates || (!speed.km_per_hour && !row.is_dated()));
            });
            if (!speed.km_per_hour) continue;
            if (*speed.km_per_hour > 0) row.km_per_hour = std::max(*speed.km_per_hour, kLowestSpeed);
            row.is_current = row.km_per_hour > 0 && !row.is_dated() && !speed.is_lasting;
            own.push_back(row);
        }
        std::ranges::sort(own, {}, [](const TrafficRow& row) { return row.end.get(); });
        for (const TrafficRow& row : own) tally(directed, row, 1);
        written.insert(written.end(), own.begin(), own.end());
    }

private:
    Instant instant_on(DirectedEdge directed, std::optional<WrittenTime> time, Instant otherwise) const {
        if (!time) return otherwise;
        return whole_second(instant_of(zone_named(stored_.zone_name(stored_.zone(directed.edge()))).resolve(*time)));
    }

    void tally(DirectedEdge directed, const TrafficRow& row, int sign) {
        rows_.count += sign;
        rows_.current_count += row.is_current ? sign : 0;
        (row.is_current ? rows_.digest_of_current : rows_.digest_of_lasting) +=
            sign * digest_of(index_of(directed), row.end.get().count, row.km_per_hour, row.dates.from.count,
                             row.dates.until.count);
    }

    TrafficRows& rows_;
    const Roads& stored_;
};

std::vector<Instant> dates_of(const EdgeLists<TrafficRow>& rows) {
    std::set<Instant> dates;
    for (const auto& block : rows.blocks) {
        for (const TrafficRow& row : block.items) {
            if (row.is_dated()) dates.insert({row.dates.from, row.dates.until});
        }
    }
    return {dates.begin(), dates.end()};
}

/// Gives directed edges and their segments the speeds of the rows that hold at one time.
class SegmentWriter {
public:
    SegmentWriter(LiveRoads& roads, const Roads& stored, std::span<Edge> edges, Instant now)
        : roads_{roads}, stored_{stored}, edges_{edges}, now_{now} {}

    /// Appends the segments of a directed edge, if any has traffic.
    void write(DirectedEdge directed, std::vector<LiveSegment>& segments) {
        for (const LiveSegment& old : roads_.traffic[directed]) tally(old.source, -1);
        EdgeDirection& attributes = edges_[directed.edge().value].directions[directed.direction()];
        attributes = stored_.attributes(directed);
        std::span<const TrafficRow> rows = roads_.rows.of_edges[directed];
        if (std::ranges::none_of(rows, [&](const TrafficRow& row) { return row.dates.contains(now_); })) return;

        const Shape shape{stored_, directed};
        Quantities sum;
        for (std::size_t i = 1; i < shape.size(); ++i) {
            std::optional<double> lowest;
            for (; !rows.empty() && rows[0].end.get() == shape.offset(i); rows = rows.subspan(1)) {
                if (rows[0].dates.contains(now_))
                    lowest = std::min(rows[0].km_per_hour, lowest.value_or(SegmentSpeed::kHighest));
            }
            Quantities used = stored_.quantities(directed, shape.offset(i - 1), shape.offset(i));
            const Source source = !lowest        ? Source::profile
                                  : *lowest == 0 ? Source::closed
                                                 : drive(directed, *lowest, used);
            sum += used;
            segments.push_back({sum.length, sum.duration, sum.fuel, source});
            tally(source, 1);
            if (source == Source::closed) attributes.traits.set(Trait::closed);
        }
        attributes.traits.set(Trait::live);
        attributes.duration = sum.duration;
        attributes.fuel = sum.fuel;
    }

private:
    using Source = LiveSegment::Source;

    /// Changes what a segment uses at its stored speed to what it uses at this one.
    Source drive(DirectedEdge directed, double km_per_hour, Quantities& used) const {
        const Duration usual =
            std::exchange(used.duration, Duration::at_least(used.length.units() * 3.6 / km_per_hour));
        if (!stored_.traits(directed).has(Trait::ferry)) {
            // Scaling the stored fuel keeps the part that the slope has in it.
            const double ratio = stored_.vehicle.fuel_ratio(km_per_hour, kPaceAtOneKmPerHour / stored_.pace(directed));
            used.fuel = stored_.heights ? Fuel::nearest(used.fuel.units() * ratio)
                                        : stored_.vehicle.fuel_for(used.length, km_per_hour);
        }
        return used.duration > usual + Duration{1} ? Source::slower : Source::faster;
    }

    void tally(Source source, int sign) {
        roads_.traffic_count += source != Source::profile ? sign : 0;
        roads_.closed_count += source == Source::closed ? sign : 0;
    }

    LiveRoads& roads_;
    LiveRoads stored_;
    std::span<Edge> edges_;
    Instant now_;
};

}  // namespace

// A map file that does not have the vehicle's top speed still has its fastest road.
double top_speed_on(const Roads& roads) {
    if (roads.top_speed) return roads.top_speed->km_per_hour;
    double top = kLowestSpeed;
    for (const DirectedEdge directed : roads.directed_edge_of)
        top = std::max(top, kPaceAtOneKmPerHour / roads.pace(directed));
    return top;
}

AppliedSpeeds apply_speeds(LiveRoads& roads, const Roads& stored, std::span<const SegmentSpeed> speeds, Instant now,
                           Revisions<Edge, EdgeId>& edges) {
    AppliedSpeeds applied;
    if (speeds.empty()) return applied;
    const std::vector<PlacedSpeed> placed = SpeedPlacer{speeds}.place(stored, applied.count);
    if (placed.empty()) return applied;
    for (const PlacedSpeed& speed : placed) {
        if (applied.touched.empty() || applied.touched.back() != speed.directed)
            applied.touched.push_back(speed.directed);
    }

    const std::uint64_t digest_before = roads.rows.digest_of_lasting;
    RowWriter row_writer{roads.rows, stored};
    roads.rows.of_edges = roads.rows.of_edges.with(applied.touched, [&](DirectedEdge directed, auto& rows) {
        row_writer.write(equal_range_by(placed, directed, &PlacedSpeed::directed), rows);
    });
    if (roads.rows.digest_of_lasting != digest_before) roads.rows.changes = dates_of(roads.rows.of_edges);

    SegmentWriter segment_writer{roads, stored, edges.begin(roads.edges), now};
    roads.traffic = roads.traffic.with(applied.touched, [&](DirectedEdge directed, auto& segments) {
        segment_writer.write(directed, segments);
        edges.mark(directed.edge().value, directed.edge().value + 1);
    });
    roads.edges = edges.commit();
    return applied;
}

}  // namespace chemin
