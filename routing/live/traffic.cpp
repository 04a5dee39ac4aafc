#include "routing/live/traffic.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>
#include <vector>

namespace chemin {
namespace {

/// In km/h. Lower speeds are raised to this, or a duration might overflow.
constexpr double kLowestSpeed = 0.1;

/// A speed for the segment that starts at one point of a directed edge.
struct PlacedSpeed {
    DirectedEdge directed;
    std::size_t segment;
    std::optional<double> km_per_hour;
};

/// Finds the segments that speeds name, in one pass over all nodes of the roads.
class SpeedPlacer {
public:
    explicit SpeedPlacer(std::span<const SegmentSpeed> speeds)
        : given_(speeds.size()),
          filter_bits_{std::bit_width(speeds.size()) + 8},
          filter_(std::size_t{1} << filter_bits_) {
        for (const auto& [from, to, km_per_hour] : speeds) {
            Given& given = given_[{from, to}];
            given = {km_per_hour, given.rows + 1};
            filter_[place_in_filter(from, to)] = true;
        }
    }

    /// Sorted by directed edge. Adds to `count` the speeds that name a segment that the vehicle may drive.
    std::vector<PlacedSpeed> place(const Roads& roads, std::size_t& count) {
        std::vector<PlacedSpeed> placed;
        const std::vector<bool> may_be_given = sift(roads.osm_nodes);
        for (const EdgeId edge : roads.edges.ids()) {
            const std::size_t first = roads.first_point[edge];
            const std::size_t segments = roads.offsets[edge].size() - 1;
            const auto offer = [&](DirectedEdge directed, std::size_t segment, OsmId from, OsmId to) {
                const auto given = given_.find({from, to});
                if (given == given_.end() || !roads.is_open(directed)) return;
                count += std::exchange(given->second.rows, 0);
                placed.push_back({directed, segment, given->second.km_per_hour});
            };
            for (std::size_t i = 0; i < segments; ++i) {
                if (!may_be_given[first + i]) continue;
                const OsmId from = roads.osm_nodes[first + i];
                const OsmId to = roads.osm_nodes[first + i + 1];
                offer({edge, Direction::forward}, i, from, to);
                offer({edge, Direction::backward}, segments - 1 - i, to, from);
            }
        }
        std::ranges::sort(placed, {}, &PlacedSpeed::directed);
        return placed;
    }

private:
    /// The last speed that was given for a segment, and how many rows gave one.
    struct Given {
        std::optional<double> km_per_hour;
        std::size_t rows = 0;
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

    std::unordered_map<Key, Given, Hash> given_;
    std::size_t filter_bits_;
    std::vector<bool> filter_;  ///< Spares nearly all segments without a speed a look into `given_`.
};

/// A `LiveSegment` by itself, not summed with those before it.
struct SegmentState {
    Quantities used;
    LiveSegment::Source source = LiveSegment::Source::profile;
};

SegmentState state_at(const LiveRoads& stored, const PlacedSpeed& speed) {
    using Source = LiveSegment::Source;
    const Shape shape{stored, speed.directed};
    Quantities used = stored.quantities(speed.directed, shape.offset(speed.segment), shape.offset(speed.segment + 1));
    if (!speed.km_per_hour || *speed.km_per_hour == 0)
        return {used, speed.km_per_hour ? Source::closed : Source::profile};
    const double km_per_hour = std::max(*speed.km_per_hour, kLowestSpeed);
    const Duration usual = std::exchange(used.duration, Duration::at_least(used.length.units() * 3.6 / km_per_hour));
    if (!stored.traits(speed.directed).has(Trait::ferry)) {
        // Scaling the stored fuel keeps the part that the slope has in it.
        const double ratio = stored.vehicle.fuel_ratio(km_per_hour, kPaceAtOneKmPerHour / stored.pace(speed.directed));
        used.fuel = stored.heights ? Fuel::nearest(used.fuel.units() * ratio)
                                   : stored.vehicle.fuel_for(used.length, km_per_hour);
    }
    return {used, used.duration > usual + Duration{1} ? Source::slower : Source::faster};
}

/// Rewrites directed edges and their segments, one after another.
class TrafficWriter {
public:
    TrafficWriter(LiveRoads& roads, const Roads& stored, std::span<Edge> edges)
        : roads_{roads}, stored_{stored}, edges_{edges} {}

    /// Appends the segments of a directed edge, with these speeds for some of them, if any then has traffic.
    void write(std::span<const PlacedSpeed> speeds, std::vector<LiveSegment>& segments) {
        using Source = LiveSegment::Source;
        const DirectedEdge directed = speeds.front().directed;
        read_states(directed);
        for (const PlacedSpeed& speed : speeds) {
            const Source was = std::exchange(states_[speed.segment], state_at(stored_, speed)).source;
            const Source is = states_[speed.segment].source;
            roads_.traffic_count += static_cast<int>(is != Source::profile) - static_cast<int>(was != Source::profile);
            roads_.closed_count += static_cast<int>(is == Source::closed) - static_cast<int>(was == Source::closed);
        }
        EdgeDirection& attributes = edges_[directed.edge().value].directions[directed.direction()];
        attributes = stored_.attributes(directed);
        if (std::ranges::count(states_, Source::profile, &SegmentState::source) == std::ssize(states_)) return;
        Quantities sum;
        for (const auto& [used, source] : states_) {
            sum += used;
            segments.push_back({sum.length, sum.duration, sum.fuel, source});
            if (source == Source::closed) attributes.traits.set(Trait::closed);
        }
        attributes.traits.set(Trait::live);
        attributes.duration = sum.duration;
        attributes.fuel = sum.fuel;
    }

private:
    void read_states(DirectedEdge directed) {
        states_.clear();
        if (!roads_.traits(directed).has(Trait::live)) {
            for (std::size_t i = 1; i < roads_.offsets[directed.edge()].size(); ++i)
                states_.push_back(state_at(stored_, {directed, i - 1, std::nullopt}));
            return;
        }
        Quantities before;
        for (const LiveSegment& end : roads_.traffic[directed]) {
            const Quantities up_to{.length = end.length, .duration = end.duration, .fuel = end.fuel};
            states_.push_back({up_to - std::exchange(before, up_to), end.source});
        }
    }

    LiveRoads& roads_;
    LiveRoads stored_;
    std::span<Edge> edges_;
    std::vector<SegmentState> states_;
};

}  // namespace

AppliedSpeeds apply_speeds(LiveRoads& roads, const Roads& stored, std::span<const SegmentSpeed> speeds,
                           Revisions<Edge, EdgeId>& edges) {
    constexpr std::size_t kBlock = LiveSegments::kBlock;
    AppliedSpeeds applied;
    if (speeds.empty()) return applied;
    const std::vector<PlacedSpeed> placed = SpeedPlacer{speeds}.place(stored, applied.count);
    if (placed.empty()) return applied;

    TrafficWriter writer{roads, stored, edges.begin(roads.edges)};
    std::vector<Lists<LiveSegment, std::size_t>> blocks(roads.traffic.blocks.begin(), roads.traffic.blocks.end());
    blocks.resize(2 * roads.edges.size() / kBlock + 1);
    for (auto next = placed.begin(); next != placed.end();) {
        const std::size_t block = index_of(next->directed) / kBlock;
        std::vector<std::uint32_t> first{0};
        std::vector<LiveSegment> segments;
        for (const DirectedEdge directed : IdRange<DirectedEdge>{block * kBlock, (block + 1) * kBlock}) {
            const auto end =
                std::find_if(next, placed.end(), [&](const auto& speed) { return speed.directed != directed; });
            if (next != end) {
                writer.write({std::exchange(next, end), end}, segments);
                edges.mark(directed.edge().value, directed.edge().value + 1);
                applied.touched.push_back(directed);
            } else if (blocks[block].size() > 0) {
                segments.insert(segments.end(), roads.traffic[directed].begin(), roads.traffic[directed].end());
            }
            first.push_back(static_cast<std::uint32_t>(segments.size()));
        }
        segments.shrink_to_fit();
        blocks[block] = {std::move(first), std::move(segments)};
    }
    roads.traffic = {std::move(blocks)};
    roads.edges = edges.commit();
    return applied;
}

}  // namespace chemin
