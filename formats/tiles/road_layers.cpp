#include "formats/tiles/road_layers.hpp"

#include <map>

#include "formats/tiles/strokes.hpp"
#include "formats/tiles/tile_layer.hpp"

namespace chemin {
namespace {

constexpr std::array<std::string_view, 9> kClassNames{"motorway", "trunk",   "primary", "secondary", "tertiary",
                                                      "street",   "service", "track",   "path"};
/// From here on, each stroke is a feature with all its properties. Further out, all that look alike are one.
constexpr int kDetailZoom = 13;
constexpr int kMainNameZoom = 12;
constexpr int kSecondaryRefZoom = 11;

/// All that a tile tells of a road.
struct RoadLook {
    std::string_view kind;
    bool is_toll = false;
    bool is_oneway = false;
    std::string_view name{};
    std::string_view ref{};

    auto operator<=>(const RoadLook&) const = default;
};

class RoadPainter {
public:
    RoadPainter(const LiveRoads& roads, const TileFrame& frame)
        : roads_{roads},
          frame_{frame},
          is_detailed_{frame.zoom() >= kDetailZoom},
          grain_{is_detailed_ ? 1 : 4},
          unseen_{Length::nearest(frame.metres_per_unit() * grain_)} {}

    void add(EdgeId edge) {
        // A one-way is drawn in its direction of travel.
        const DirectedEdge directed{
            edge, roads_.is_open({edge, Direction::forward}) ? Direction::forward : Direction::backward};
        if (!roads_.is_chord(directed)) alike_[look_of(directed)].push_back(directed);
        paint_traffic(directed);
        paint_traffic(directed.reversed());
    }

    void append_to(std::string& tile) const {
        TileLayer layer{"roads"};
        for (const auto& [look, edges] : alike_) paint_roads(layer, look, edges);
        layer.append_to(tile);
        TileLayer traffic{"traffic"};
        traffic.add(slowed_, {{"state", "slowed"}});
        traffic.add(closed_, {{"state", "closed"}});
        traffic.append_to(tile);
    }

private:
    RoadLook look_of(DirectedEdge directed) const {
        const Road& road = roads_.road(directed);
        const Traits traits = roads_.traits(directed);
        const auto is_at_least = [&](RoadClass least) {
            return road.road_class <= least && !traits.has(Trait::ferry) && !traits.has(Trait::ramp);
        };
        RoadLook look{traits.has(Trait::ferry) ? "ferry" : kClassNames[static_cast<std::size_t>(road.road_class)],
                      traits.has(Trait::toll), is_detailed_ && !roads_.is_open(directed.reversed())};
        if (is_detailed_ || (frame_.zoom() >= kMainNameZoom && is_at_least(RoadClass::secondary)))
            look.name = roads_.text(road.name);
        if (is_detailed_ || is_at_least(frame_.zoom() >= kSecondaryRefZoom ? RoadClass::secondary : RoadClass::primary))
            look.ref = roads_.text(road.ref);
        return look;
    }

    PlanarLine trace(const Stroke& stroke) const {
        PlanarLine line{frame_.project(roads_.start_point(stroke.front()))};
        for (const DirectedEdge directed : stroke) {
            const Shape shape{roads_, directed};
            // Projecting takes the time, so points are skipped before it.
            for (std::size_t i = 1, last = 0; i < shape.size(); ++i) {
                if (i + 1 == shape.size() || shape.offset(i) - shape.offset(last) >= unseen_)
                    line.push_back(frame_.project(shape.point(last = i)));
            }
        }
        return is_detailed_ ? line : simplified(line, grain_ / 2.0);
    }

    void paint_roads(TileLayer& layer, const RoadLook& look, std::span<const DirectedEdge> edges) const {
        TileGeometry lines;
        const auto finish_feature = [&] {
            layer.add(std::exchange(lines, {}), {{"class", look.kind},
                                                 {"toll", look.is_toll ? "yes" : ""},
                                                 {"oneway", look.is_oneway ? "yes" : ""},
                                                 {"name", look.name},
                                                 {"ref", look.ref}});
        };
        for (const Stroke& stroke : join_strokes(roads_, edges, look.is_oneway)) {
            lines.add_line(trace(stroke), grain_);
            if (is_detailed_) finish_feature();
        }
        finish_feature();
    }

    void paint_traffic(DirectedEdge directed) {
        if (!roads_.traits(directed).has(Trait::live)) return;
        const Shape shape{roads_, directed};
        const std::span<const LiveSegment> segments = roads_.traffic[directed];
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const std::array ends{frame_.project(shape.point(i)), frame_.project(shape.point(i + 1))};
            if (segments[i].source == LiveSegment::Source::slower) slowed_.add_line(ends, grain_);
            if (segments[i].source == LiveSegment::Source::closed) closed_.add_line(ends);
        }
    }

    const LiveRoads& roads_;
    const TileFrame& frame_;
    bool is_detailed_;
    int grain_;
    Length unseen_;
    std::map<RoadLook, std::vector<DirectedEdge>> alike_;
    TileGeometry slowed_;
    TileGeometry closed_;
};

}  // namespace

void append_road_layers(std::string& tile, const LiveRoads& roads, std::span<const EdgeId> edges,
                        const TileFrame& frame) {
    RoadPainter painter{roads, frame};
    for (const EdgeId edge : edges) painter.add(edge);
    painter.append_to(tile);
}

}  // namespace chemin
