#include "routing/live/traffic.hpp"

#include <algorithm>
#include <cassert>
#include <unordered_map>
#include <utility>

namespace chemin {
namespace {

/// In km/h. Lower speeds are raised to this, or a duration might overflow.
constexpr double kLowestSpeed = 0.1;

/// The last speed that was given for one direction of a segment, and how many rows of the input gave one.
struct GivenSpeed {
    double km_per_hour = 0;
    std::uint32_t rows = 0;
    bool is_applied = false;
};

class SpeedIndex {
public:
    explicit SpeedIndex(std::span<const SegmentSpeed> speeds) : given_(speeds.size()) {
        for (const auto& [from, to, km_per_hour] : speeds) {
            GivenSpeed& given = given_[std::minmax(from, to)][from < to ? Direction::forward : Direction::backward];
            given = {km_per_hour, given.rows + 1};
        }
    }

    /// Null if no speed was given from `from` to `to`.
    GivenSpeed* find(OsmId from, OsmId to) {
        const auto found = given_.find(std::minmax(from, to));
        GivenSpeed* given =
            found == given_.end() ? nullptr : &found->second[from < to ? Direction::forward : Direction::backward];
        return given != nullptr && given->rows > 0 ? given : nullptr;
    }

private:
    using Key = std::pair<OsmId, OsmId>;
    struct Hash {
        std::size_t operator()(Key key) const noexcept {
            return static_cast<std::size_t>(key.first) * 31 + static_cast<std::size_t>(key.second);
        }
    };

    std::unordered_map<Key, BothWays<GivenSpeed>, Hash> given_;
};

void append_segments(const LiveRoads& roads, DirectedEdge directed, std::span<GivenSpeed* const> speeds,
                     std::vector<LiveSegment>& segments) {
    using Source = LiveSegment::Source;
    const Shape shape{roads, directed};
    Quantities sum;
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        Quantities used = roads.quantities(directed, shape.offset(i), shape.offset(i + 1));
        Source source = speeds[i] == nullptr ? Source::profile : Source::closed;
        if (speeds[i] != nullptr && speeds[i]->km_per_hour > 0) {
            const double speed = std::max(speeds[i]->km_per_hour, kLowestSpeed);
            const Duration usual = std::exchange(used.duration, Duration::at_least(used.length.units() * 3.6 / speed));
            if (!roads.traits(directed).has(Trait::ferry)) used.fuel = roads.vehicle.fuel_for(used.length, speed);
            source = used.duration > usual + Duration{1} ? Source::slower : Source::faster;
        }
        sum += used;
        segments.push_back({sum.length, sum.duration, sum.fuel, source});
    }
}

}  // namespace

std::size_t apply_speeds(LiveRoads& roads, std::span<const SegmentSpeed> speeds) {
    assert(roads.traffic_count == 0);
    if (speeds.empty()) return 0;
    SpeedIndex index{speeds};
    IdVector<EdgeId, Edge> edges(roads.edges.begin(), roads.edges.end());
    std::vector<std::uint32_t> first;
    std::vector<LiveSegment> segments;
    std::vector<GivenSpeed*> given;
    std::size_t applied = 0;
    for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * edges.size()}) {
        first.push_back(static_cast<std::uint32_t>(segments.size()));
        if (!roads.is_open(directed)) continue;
        const Shape shape{roads, directed};
        EdgeDirection& attributes = edges[directed.edge()].directions[directed.direction()];
        given.clear();
        for (std::size_t i = 0; i + 1 < shape.size(); ++i) {
            GivenSpeed* speed = given.emplace_back(index.find(shape.osm_node(i), shape.osm_node(i + 1)));
            if (speed == nullptr) continue;
            if (!std::exchange(speed->is_applied, true)) applied += speed->rows;
            ++roads.traffic_count;
            attributes.traits.set(Trait::live);
            if (speed->km_per_hour == 0) attributes.traits.set(Trait::closed);
        }
        if (!attributes.traits.has(Trait::live)) continue;
        append_segments(roads, directed, given, segments);
        attributes.duration = segments.back().duration;
        attributes.fuel = segments.back().fuel;
    }
    first.push_back(static_cast<std::uint32_t>(segments.size()));
    roads.traffic = {std::move(first), std::move(segments)};
    roads.edges = std::move(edges);
    return applied;
}

}  // namespace chemin
