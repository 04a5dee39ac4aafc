#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <string_view>

#include "graph/capacities.hpp"
#include "graph/clock.hpp"
#include "graph/geo.hpp"
#include "graph/heights.hpp"
#include "graph/highway.hpp"
#include "graph/limits.hpp"
#include "graph/squares.hpp"
#include "graph/territories.hpp"
#include "graph/vehicle.hpp"
#include "graph/ways.hpp"

namespace chemin {

/// A property of one direction of an edge.
enum class Trait : std::uint16_t {
    open = 1 << 0,              ///< The profile's vehicle may drive in this direction, if it fits.
    destination_only = 1 << 1,  ///< Only to start or end a route: destination, private and customer roads.
    toll = 1 << 2,
    motorway = 1 << 3,
    ferry = 1 << 4,
    unpaved = 1 << 5,
    tunnel = 1 << 6,
    toll_per_km = 1 << 7,  ///< A toll road whose charge is known neither from a booth nor from its ways.
    limited = 1 << 8,      ///< It or one of its vertices has a limit or a schedule.
    gate_ahead = 1 << 9,   ///< The junction at the end has a `Gate`.
    roundabout = 1 << 10,
    ramp = 1 << 11,
    pushed = 1 << 12,  ///< A bicycle has to be pushed.

    live = 1 << 13,    ///< Live traffic sets the speed of a segment. Never in the map file.
    closed = 1 << 14,  ///< Live traffic closes a segment. Never in the map file.
    square = 1 << 15,  ///< The outline of an open area, or a line across it.
};

class Traits {
public:
    constexpr Traits() = default;
    constexpr Traits(Trait trait) : bits_{static_cast<std::uint16_t>(trait)} {}

    /// Whether any of `traits` is set.
    constexpr bool has(Traits traits) const { return (bits_ & traits.bits_) != 0; }
    constexpr bool empty() const { return bits_ == 0; }

    constexpr void set(Traits traits, bool on = true) {
        bits_ = static_cast<std::uint16_t>(on ? bits_ | traits.bits_ : bits_ & ~traits.bits_);
    }

    /// Those that are also in `traits`.
    constexpr Traits among(Traits traits) const {
        traits.bits_ &= bits_;
        return traits;
    }
    auto operator<=>(const Traits&) const = default;

private:
    std::uint16_t bits_ = 0;
};

/// The kinds of road that a request can exclude.
inline constexpr std::array<std::pair<std::string_view, Trait>, 5> kRoadKinds{{{"toll", Trait::toll},
                                                                               {"motorway", Trait::motorway},
                                                                               {"ferry", Trait::ferry},
                                                                               {"unpaved", Trait::unpaved},
                                                                               {"tunnel", Trait::tunnel}}};

/// From the most important down. A chord is a line across a square, and is not mapped as a way.
enum class RoadClass : std::uint32_t {
    motorway,
    trunk,
    primary,
    secondary,
    tertiary,
    street,
    service,
    track,
    path,
    chord
};

/// The names and signs of a way. Edges on which they are all equal share one `Road`.
struct Road {
    static constexpr std::string_view kClosedLane =
        "closed";  ///< Among the arrows of a lane that the profile may not use.

    TextId name;
    TextId ref;
    TextId pronunciation;
    TextId exits;
    BothWays<TextId> destinations;
    BothWays<TextId> lanes;  ///< As in `turn:lanes`: `|` separates lanes, and `;` the arrows of one lane.
    RoadClass road_class = RoadClass::street;
    BasicSize limit = BasicSize::unlimited();  ///< Only in a map without `Limits`.
};

/// The attributes of an edge that depend on the direction of travel.
struct EdgeDirection {
    JunctionId start;
    Packed<Duration> duration;
    Packed<Fuel> fuel;
    Bearing bearing = 0;  ///< On leaving `start`.
    Traits traits;
};

/// A stretch of road between two junctions.
struct Edge {
    BothWays<EdgeDirection> directions;
    Packed<Length> length;
    RoadId road;
    /// The rank of its strongly connected component by total length, from 0 for the longest. Components of equal length
    /// share a rank. Destination roads count as open to all.
    std::uint32_t component = 0;
    std::uint32_t penalty_percent = 0;  ///< `Quantities::penalty` as a percentage of the duration.
};

/// A toll booth. It does not apply to a route that starts or ends there.
struct Gate {
    BasicSize limit = BasicSize::unlimited();  ///< Only in a map without `Limits`.
    Packed<Money> charge;
};

/// The side of the road that traffic keeps to, in a map where it varies.
struct DrivingSides {
    PackedArray<std::uint8_t, EdgeId> is_left;

    static void fields(auto& self, auto visit) { visit("is_left", self.is_left); }
};

struct Bridges {
    PackedArray<std::uint8_t, EdgeId> is_bridge;

    static void fields(auto& self, auto visit) { visit("is_bridge", self.is_bridge); }
};

struct TopSpeed {
    double km_per_hour = 0;

    static void fields(auto& self, auto visit) { visit("km_per_hour", self.km_per_hour); }
};

/// Marks the roads of a profile for wheelchairs.
struct WheelchairMark {
    std::uint8_t is_set = 1;

    static void fields(auto& self, auto visit) { visit("is_set", self.is_set); }
};

struct StoredText {
    std::string text;

    static void fields(auto& self, auto visit) { visit("text", self.text); }
};

/// One profile's edges, junctions and geometry, and how they map to the vertices of the graph.
struct Roads {
    Vehicle vehicle;

    Array<Edge, EdgeId> edges;  ///< Not packed: every step of a route reads most of one.
    Array<Road, RoadId> roads;
    Lists<char, TextId> texts;

    /// The nodes of all ways, way by way. All profiles of a map share these, as they do `roads` and `texts`.
    PackedArray<Coordinate> points;
    PackedArray<OsmId> osm_nodes;

    /// An edge is a run of `points`, both ends included. `Shape` reads it.
    PackedArray<std::uint32_t, EdgeId> first_point;
    PackedLists<PackedArray<Packed<Length>>, EdgeId> offsets;  ///< Each point's distance along it; strictly increasing.

    /// The directed edges that leave a junction, even closed ones.
    PackedLists<PackedArray<DirectedEdge>, JunctionId> exits;
    PackedArray<GateId, JunctionId> gate_at;
    Array<Gate, GateId> gates;

    /// An open directed edge has one vertex for each combination of a turn restriction in progress, a narrow gate
    /// just passed, and a phase of destination access (see import/roads/zones.hpp). Its vertices are consecutive, and
    /// the first remembers nothing of an earlier edge.
    PackedArray<VertexId, DirectedEdge> first_vertex;
    Array<DirectedEdge, VertexId> directed_edge_of;  ///< Not packed, as `edges` are not.

    /// How many vertices back lies this vertex's copy in the earliest phase of destination access. See `after_stop`.
    PackedArray<std::uint8_t, VertexId> steps_to_leaving;

    std::optional<Squares> squares;
    std::optional<Highways> highways{};
    std::optional<Limits> limits{};
    std::optional<DrivingSides> sides{};
    /// Each edge's share of a charge that is mapped on ways.
    std::optional<SparseArray<Packed<Money>, DirectedEdge>> way_charges{};
    std::optional<Bridges> bridges{};
    std::optional<StoredText> data_version{};  ///< When the extract was current, or what the importer called it.
    std::optional<StoredText> time_zone{};     ///< That of most roads.
    std::optional<Schedules> schedules{};
    std::optional<UsualSpeeds> usual_speeds{};
    std::optional<Heights> heights{};
    std::optional<Capacities> capacities{};
    std::optional<TimeZones> time_zones{};
    std::optional<TopSpeed> top_speed{};
    std::optional<WheelchairMark> wheelchair{};
    std::optional<Ways> ways{};
    std::optional<Territories> territories{};

    const EdgeDirection& attributes(DirectedEdge directed) const {
        return edges[directed.edge()].directions[directed.direction()];
    }
    [[gnu::always_inline]] void prefetch(DirectedEdge directed) const {
        __builtin_prefetch(&attributes(directed));
        __builtin_prefetch(&edges[directed.edge()].penalty_percent);
    }
    Traits traits(DirectedEdge directed) const { return attributes(directed).traits; }
    bool is_open(DirectedEdge directed) const { return traits(directed).has(Trait::open); }
    const Road& road(DirectedEdge directed) const { return roads[edges[directed.edge()].road]; }
    Length length(DirectedEdge directed) const { return edges[directed.edge()].length; }
    /// In counts of `Duration` for each count of `Length`.
    double pace(DirectedEdge directed) const {
        return static_cast<double>(attributes(directed).duration.get().count) /
               static_cast<double>(length(directed).count);
    }
    JunctionId start(DirectedEdge directed) const { return attributes(directed).start; }
    JunctionId end(DirectedEdge directed) const { return start(directed.reversed()); }
    Bearing start_bearing(DirectedEdge directed) const { return attributes(directed).bearing; }
    Bearing end_bearing(DirectedEdge directed) const { return opposite(start_bearing(directed.reversed())); }

    bool drives_on_left(DirectedEdge directed) const {
        return sides ? sides->is_left[directed.edge()] != 0 : vehicle.drives_on_left;
    }

    bool is_bridge_or_tunnel(DirectedEdge directed) const {
        return traits(directed).has(Trait::tunnel) || (bridges && bridges->is_bridge[directed.edge()] != 0);
    }

    ZoneId zone(EdgeId edge) const { return time_zones ? time_zones->of_edge[edge] : ZoneId{0}; }
    std::size_t zone_count() const { return time_zones ? time_zones->names.size() : 1; }
    std::string_view zone_name(ZoneId zone) const {
        if (!time_zones) return time_zone.value().text;
        return {time_zones->names[zone].data(), time_zones->names[zone].size()};
    }
    /// Into `ways`, which the map must have.
    std::size_t way_of(EdgeId edge) const { return ways->of_point(first_point[edge]); }
    /// Empty if the map has none.
    std::string version_of_data() const { return data_version ? data_version->text : ""; }
    Size own_size() const { return limits ? limits->vehicle : Size{vehicle.size}; }
    /// Whether a vehicle of this size may be on the road at all.
    bool admits(const Size& size, DirectedEdge directed) const {
        if (!traits(directed).has(Trait::limited)) return true;
        if (!limits) return size.fits(road(directed).limit);
        const Size* limit = limits->of_edges.find(directed);
        return limit == nullptr || size.fits(*limit);
    }
    /// Whether it may be on this vertex of the road.
    bool admits(const Size& size, VertexId vertex) const {
        const DirectedEdge directed = directed_edge_of[vertex];
        if (!traits(directed).has(Trait::limited)) return true;
        const Size* limit = limits ? limits->of_vertices.find(vertex) : nullptr;
        return (limit == nullptr || size.fits(*limit)) && admits(size, directed);
    }

    bool is_chord(DirectedEdge directed) const { return road(directed).road_class == RoadClass::chord; }
    /// Whether so many edges meet at a junction that the turns between them far outnumber them.
    bool is_crowded(JunctionId junction) const { return exits[junction].size() >= 8; }

    Coordinate start_point(DirectedEdge directed) const {
        return points[first_point[directed.edge()] + (directed.forward() ? 0 : offsets[directed.edge()].size() - 1)];
    }

    std::string_view text(TextId id) const { return {texts[id].data(), texts[id].size()}; }

    HighwayId highway(DirectedEdge directed) const {
        if (highways) return highways->of_edge[directed.edge()];
        const RoadClass road_class = road(directed).road_class;
        if (road_class <= RoadClass::tertiary) {
            const int link = traits(directed).has(Trait::ramp) ? 1 : 0;
            return static_cast<HighwayId>(1 + 2 * static_cast<int>(road_class) + link);
        }
        return static_cast<HighwayId>(road_class == RoadClass::service ? 11 : road_class == RoadClass::track ? 12 : 0);
    }

    IdRange<VertexId> vertices(DirectedEdge directed) const {
        return {first_vertex[directed].value, first_vertex[DirectedEdge{index_of(directed) + 1}].value};
    }

    /// The vertex from which a route continues after a via point on `vertex`. The stop justified entering a destination
    /// zone, so the route may now leave that zone again.
    VertexId after_stop(VertexId vertex) const { return VertexId{vertex.value - steps_to_leaving[vertex]}; }

    /// Null if the junction at the end of `directed` has no gate.
    const Gate* gate_after(DirectedEdge directed) const {
        return traits(directed).has(Trait::gate_ahead) ? &gates[gate_at[end(directed)]] : nullptr;
    }

    Money charge_after(DirectedEdge directed) const {
        const Gate* gate = gate_after(directed);
        return gate != nullptr ? gate->charge.get() : Money{};
    }

    Money charge_along(DirectedEdge directed) const {
        const Packed<Money>* charge =
            traits(directed).has(Trait::toll) && way_charges ? way_charges->find(directed) : nullptr;
        return charge != nullptr ? charge->get() : Money{};
    }

    /// What the whole edge uses up, without the turns and gates at its ends.
    Quantities quantities(DirectedEdge directed) const {
        const Edge& edge = edges[directed.edge()];
        const EdgeDirection& along = edge.directions[directed.direction()];
        return {.length = edge.length,
                .duration = along.duration,
                .penalty{along.duration.get().count * edge.penalty_percent / 100},
                .fuel = along.fuel,
                .toll = along.traits.has(Trait::toll_per_km) ? edge.length.get() : Length{},
                .ferry = along.traits.has(Trait::ferry) ? edge.length.get() : Length{},
                .charge = charge_along(directed)};
    }

    static void fields(auto& self, auto visit) {
        visit("vehicle", self.vehicle);
        visit("edges", self.edges);
        visit("roads", self.roads);
        visit("texts", self.texts);
        visit("points", self.points);
        visit("osm_nodes", self.osm_nodes);
        visit("first_point", self.first_point);
        visit("offsets", self.offsets);
        visit("exits", self.exits);
        visit("gate_at", self.gate_at);
        visit("gates", self.gates);
        visit("first_vertex", self.first_vertex);
        visit("directed_edge_of", self.directed_edge_of);
        visit("steps_to_leaving", self.steps_to_leaving);
        visit("squares", self.squares);
        visit("highways", self.highways);
        visit("limits1", self.limits);
        visit("sides1", self.sides);
        visit("way_charges1", self.way_charges);
        visit("bridges1", self.bridges);
        visit("data_version1", self.data_version);
        visit("time_zone1", self.time_zone);
        visit("schedules1", self.schedules);
        visit("usual_speeds1", self.usual_speeds);
        visit("heights1", self.heights);
        visit("capacities1", self.capacities);
        visit("time_zones1", self.time_zones);
        visit("top_speed1", self.top_speed);
        visit("wheelchair1", self.wheelchair);
        visit("ways1", self.ways);
        visit("territories1", self.territories);
    }
};

/// The points of a directed edge, in the order in which they are driven. Every index must be below `size()`, and every
/// position `at` between zero and the edge's length.
class Shape {
public:
    [[gnu::always_inline]] Shape(const Roads& roads, DirectedEdge directed)
        : roads_{&roads},
          first_{roads.first_point[directed.edge()]},
          offsets_{roads.offsets[directed.edge()]},
          length_{roads.length(directed)},
          forward_{directed.forward()} {}

    /// Of the edge's forward direction.
    Shape(const Roads& roads, EdgeId edge) : Shape{roads, {edge, Direction::forward}} {}

    std::size_t size() const { return offsets_.size(); }
    Coordinate point(std::size_t i) const { return roads_->points[first_ + stored(i)]; }
    OsmId osm_node(std::size_t i) const { return roads_->osm_nodes[first_ + stored(i)]; }
    /// In metres. The map must have heights.
    std::optional<double> height(std::size_t i) const {
        return Heights::in_metres(roads_->heights->of_points[first_ + stored(i)]);
    }
    /// Appends the heights at even steps from point `i` to the next, both included.
    void append_heights(std::size_t i, std::vector<std::optional<double>>& heights) const {
        heights.push_back(height(i));
        if (const auto& between = roads_->heights->between) {
            const auto list = (*between)[first_ + std::min(stored(i), stored(i + 1))];
            for (std::size_t step = 0; step < list.size(); ++step)
                heights.push_back(Heights::in_metres(list[forward_ ? step : list.size() - 1 - step]));
        }
        heights.push_back(height(i + 1));
    }
    /// Appends the points from `first` up to, but not including, `last`.
    void append_points(std::size_t first, std::size_t last, std::vector<Coordinate>& line) const {
        const std::size_t step = forward_ ? 1 : -1;
        std::size_t index = first_ + (forward_ ? first : size() - 1 - first);
        for (std::size_t i = first; i < last; ++i, index += step) line.push_back(roads_->points[index]);
    }
    std::vector<Coordinate> points() const {
        std::vector<Coordinate> all;
        append_points(0, size(), all);
        return all;
    }

    /// The distance of point `i` from the start, along the edge.
    Length offset(std::size_t i) const {
        const Length from_first = offsets_[stored(i)];
        return forward_ ? from_first : length_ - from_first;
    }

    /// The segment that continues from `at`, as the index of its first point. At the very end, the last segment.
    std::size_t segment_from(Length at) const {
        assert(at >= Length{-1} && at <= length_);  // `segment_to` passes -1 at the very start.
        std::size_t low = 0;
        for (std::size_t high = at == Length{} ? 1 : size() - 1; high - low > 1;) {
            const std::size_t middle = (low + high) / 2;
            (offset(middle) <= at ? low : high) = middle;
        }
        return low;
    }

    /// The segment that leads up to `at`. At the very start, the first segment.
    std::size_t segment_to(Length at) const {
        assert(at >= Length{} && at <= length_);
        return at == length_ ? size() - 2 : segment_from(at - Length{1});
    }

    Coordinate point_at(Length at) const {
        if (at == Length{} || at == length_) return point(at == length_ ? size() - 1 : 0);
        const std::size_t i = segment_from(at);
        return interpolate(point(i), point(i + 1), (at - offset(i)).units() / (offset(i + 1) - offset(i)).units());
    }

private:
    std::size_t stored(std::size_t i) const {
        assert(i < size());
        return forward_ ? i : size() - 1 - i;
    }

    const Roads* roads_;
    std::size_t first_;
    PackedArray<Packed<Length>>::Slice offsets_;
    Length length_;
    bool forward_;
};

inline Coordinate middle_of(const Roads& roads, EdgeId edge) {
    return Shape{roads, edge}.point_at({roads.edges[edge].length.get().count / 2});
}

}  // namespace chemin
