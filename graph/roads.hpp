#pragma once

#include <optional>
#include <string_view>

#include "graph/geo.hpp"
#include "graph/graph.hpp"
#include "graph/squares.hpp"
#include "graph/vehicle.hpp"

namespace chemin {

/// An edge and the direction in which it is driven.
class Course {
public:
    Course() = default;
    Course(EdgeId edge, Direction direction) : code_{edge.value * 2 + static_cast<std::uint32_t>(direction)} {}
    explicit Course(std::size_t index) : code_{static_cast<std::uint32_t>(index)} {}

    EdgeId edge() const { return EdgeId{code_ / 2}; }
    Direction direction() const { return static_cast<Direction>(code_ % 2); }
    bool forward() const { return direction() == Direction::forward; }
    Course reversed() const { return {edge(), opposite(direction())}; }

    friend std::size_t index_of(Course course) { return course.code_; }
    friend auto operator<=>(Course, Course) = default;

private:
    std::uint32_t code_ = 0;
};

enum class Trait : std::uint16_t {
    open = 1 << 0,       ///< The profile's vehicle may drive this way.
    ends_only = 1 << 1,  ///< Only to start or end a route: destination, private and customer roads.
    toll = 1 << 2,
    motorway = 1 << 3,
    ferry = 1 << 4,
    unpaved = 1 << 5,
    tunnel = 1 << 6,
    toll_per_km = 1 << 7,  ///< A toll road with no booth whose charge is known.
    limited = 1 << 8,      ///< The road has a size or weight limit.
    gate_ahead = 1 << 9,   ///< The junction at the end has a limit or a charge.
    roundabout = 1 << 10,
    ramp = 1 << 11,
    pushed = 1 << 12,  ///< A bicycle has to be pushed.

    live = 1 << 13,    ///< Traffic gives the speed of some segment. Never stored.
    closed = 1 << 14,  ///< Traffic closes some segment. Never stored.
    square = 1 << 15,  ///< The outline of an open area, or a line across it.
};

class Traits {
public:
    constexpr Traits() = default;
    constexpr Traits(Trait trait) : bits_{static_cast<std::uint16_t>(trait)} {}

    /// Whether any of `traits` is here.
    constexpr bool has(Traits traits) const { return (bits_ & traits.bits_) != 0; }
    constexpr bool empty() const { return bits_ == 0; }

    constexpr void set(Traits traits, bool on = true) {
        bits_ = static_cast<std::uint16_t>(on ? bits_ | traits.bits_ : bits_ & ~traits.bits_);
    }

    bool operator==(const Traits&) const = default;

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

/// What the edges of like ways share.
struct Road {
    TextId name;
    TextId ref;
    TextId pronunciation;
    TextId exits;
    BothWays<TextId> destinations;
    BothWays<TextId> lanes;  ///< Left to right, parted by `|`; the arrows of one lane by `;`.
    RoadClass rank = RoadClass::street;
    Size limit = Size::unlimited();
};

/// One direction of an edge.
struct Passage {
    JunctionId start;
    Packed<Duration> duration;
    Packed<Fuel> fuel;
    Bearing bearing = 0;  ///< On leaving `start`.
    Traits traits;
};

struct Edge {
    BothWays<Passage> passages;
    Packed<Length> length;
    RoadId road;
    std::uint32_t component = 0;  ///< Strongly connected if every road is open to all; 0 is the longest.
    std::uint32_t penalty_percent = 0;
};

/// A booth or a limit on a node. It concerns those who pass the node, not those who start or end there.
struct Gate {
    Size limit = Size::unlimited();
    Packed<Money> charge;
};

/// One segment of a course under traffic.
struct LiveSegment {
    enum class Source : std::uint8_t { profile, slower, faster, closed };

    // From the start of the course to the end of the segment.
    Packed<Length> length;
    Packed<Duration> duration;
    Packed<Fuel> fuel;
    Source source = Source::profile;
};

/// What the vertices of a road network stand for.
struct Roads {
    Vehicle vehicle;

    Array<Edge, EdgeId> edges;
    Array<Road, RoadId> roads;
    Lists<char, TextId> texts;

    Lists<Coordinate, EdgeId> points;  ///< Every OSM node, both ends included.
    Array<Packed<Length>> offsets;     ///< Of each point from the start of its edge; strictly rising.
    Array<OsmId> osm_nodes;            ///< Of each point.

    Lists<Course, JunctionId> exits;  ///< Open or not.
    Array<GateId, JunctionId> gate_at;
    Array<Gate, GateId> gates;

    /// A course has one vertex for each history that restricts where it leads. They are consecutive, and the first
    /// has no history.
    Array<VertexId, Course> first_vertex;
    Array<Course, VertexId> course_of;

    /// How many vertices back lies the one with the same turns behind it that may also leave a destination zone.
    Array<std::uint8_t, VertexId> steps_to_leaving;

    std::optional<Squares> squares;

    /// Not stored: all segments of the courses with `Trait::live`.
    Lists<LiveSegment, Course> traffic;
    std::size_t traffic_count = 0;  ///< Of the segments that traffic gives a speed or closes.

    const Passage& passage(Course course) const { return edges[course.edge()].passages[course.direction()]; }
    Traits traits(Course course) const { return passage(course).traits; }
    bool is_open(Course course) const { return traits(course).has(Trait::open); }
    const Road& road(Course course) const { return roads[edges[course.edge()].road]; }
    Length length(Course course) const { return edges[course.edge()].length; }
    JunctionId start(Course course) const { return passage(course).start; }
    JunctionId end(Course course) const { return start(course.reversed()); }
    Bearing start_bearing(Course course) const { return passage(course).bearing; }
    Bearing end_bearing(Course course) const { return opposite(start_bearing(course.reversed())); }

    Coordinate start_point(Course course) const {
        return course.forward() ? points[course.edge()].front() : points[course.edge()].back();
    }

    std::string_view text(TextId id) const { return {texts[id].data(), texts[id].size()}; }

    IdRange<VertexId> vertices(Course course) const {
        return {first_vertex[course].value, first_vertex[Course{index_of(course) + 1}].value};
    }

    /// Where a route goes on from a via point on `vertex`: the stop there was its reason to enter a destination zone.
    VertexId after_stop(VertexId vertex) const { return VertexId{vertex.value - steps_to_leaving[vertex]}; }

    /// Null if the junction at the end of `course` has none.
    const Gate* gate_after(Course course) const {
        return traits(course).has(Trait::gate_ahead) ? &gates[gate_at[end(course)]] : nullptr;
    }

    Money charge_after(Course course) const {
        const Gate* gate = gate_after(course);
        return gate != nullptr ? gate->charge.get() : Money{};
    }

    /// From end to end, without the junctions.
    Quantities quantities(Course course) const {
        const Edge& edge = edges[course.edge()];
        const Passage& way = edge.passages[course.direction()];
        return {.length = edge.length,
                .duration = way.duration,
                .penalty{way.duration.get().count * edge.penalty_percent / 100},
                .fuel = way.fuel,
                .toll = way.traits.has(Trait::toll_per_km) ? edge.length.get() : Length{},
                .ferry = way.traits.has(Trait::ferry) ? edge.length.get() : Length{}};
    }

    /// Between two offsets. Parts of a course add up to the whole, to the last count.
    Quantities quantities(Course course, Length from, Length to) const {
        if (traits(course).has(Trait::live)) return live_quantities(course, to) - live_quantities(course, from);
        const Quantities whole = quantities(course);
        return from == Length{} ? whole.share(to) : whole.share(to) - whole.share(from);
    }

    /// Of a course with `Trait::live`, from its start.
    Quantities live_quantities(Course course, Length to) const;
    /// Whether traffic closes any of a course between two offsets.
    bool is_closed(Course course, Length from, Length to) const;

    static void fields(auto& self, auto visit) {
        visit("vehicle", self.vehicle);
        visit("edges", self.edges);
        visit("roads", self.roads);
        visit("texts", self.texts);
        visit("points", self.points);
        visit("offsets", self.offsets);
        visit("osm_nodes", self.osm_nodes);
        visit("exits", self.exits);
        visit("gate_at", self.gate_at);
        visit("gates", self.gates);
        visit("first_vertex", self.first_vertex);
        visit("course_of", self.course_of);
        visit("steps_to_leaving", self.steps_to_leaving);
        visit("squares", self.squares);
    }
};

/// The points of a course, in the order in which they are driven.
class Shape {
public:
    Shape(const Roads& roads, Course course)
        : roads_{&roads},
          first_{roads.points.first[index_of(course.edge())]},
          size_{roads.points[course.edge()].size()},
          length_{roads.length(course)},
          forward_{course.forward()} {}

    std::size_t size() const { return size_; }
    Coordinate point(std::size_t i) const { return roads_->points.items[stored(i)]; }
    OsmId osm_node(std::size_t i) const { return roads_->osm_nodes[stored(i)]; }

    Length offset(std::size_t i) const {
        const Length from_first = roads_->offsets[stored(i)];
        return forward_ ? from_first : length_ - from_first;
    }

    /// The segment that leads on from `at`, named by its first point. At the very end, the last segment.
    std::size_t segment_from(Length at) const {
        std::size_t low = 0;
        for (std::size_t high = at == Length{} ? 1 : size_ - 1; high - low > 1;) {
            const std::size_t middle = (low + high) / 2;
            (offset(middle) <= at ? low : high) = middle;
        }
        return low;
    }

    /// The segment that leads up to `at`. At the very start, the first segment.
    std::size_t segment_to(Length at) const { return at == length_ ? size_ - 2 : segment_from(at - Length{1}); }

    Coordinate point_at(Length at) const {
        if (at == Length{} || at == length_) return point(at == length_ ? size_ - 1 : 0);
        const std::size_t i = segment_from(at);
        return interpolate(point(i), point(i + 1), (at - offset(i)).units() / (offset(i + 1) - offset(i)).units());
    }

private:
    std::size_t stored(std::size_t i) const { return first_ + (forward_ ? i : size_ - 1 - i); }

    const Roads* roads_;
    std::size_t first_;
    std::size_t size_;
    Length length_;
    bool forward_;
};

}  // namespace chemin
