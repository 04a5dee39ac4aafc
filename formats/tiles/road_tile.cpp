#include "formats/tiles/road_tile.hpp"

#include <algorithm>

#include <map>

#include "formats/tiles/tile_layer.hpp"

namespace chemin {
namespace {

constexpr std::array<std::string_view, 9> kClassNames{"motorway", "trunk",   "primary", "secondary", "tertiary",
                                                      "street",   "service", "track",   "path"};
/// From here on, each edge is a feature with its name. Further out, all that look alike are one.
constexpr int kDetailZoom = 13;

class TilePainter {
public:
    TilePainter(const LiveRoads& roads, const TileFrame& frame)
        : roads_{roads},
          frame_{frame},
          grain_{frame.zoom() < kDetailZoom ? 4 : 1},
          unseen_{Length::nearest(frame.metres_per_unit() * grain_)} {}

    void paint(EdgeId edge) {
        // A one-way is drawn in its direction of travel.
        const DirectedEdge directed{
            edge, roads_.is_open({edge, Direction::forward}) ? Direction::forward : Direction::backward};
        const Shape shape{roads_, directed};
        line_.assign(1, frame_.project(shape.point(0)));
        // Projecting takes the time, so points are skipped before it. Traffic is drawn segment by segment.
        const bool is_live =
            roads_.traits(directed).has(Trait::live) || roads_.traits(directed.reversed()).has(Trait::live);
        for (std::size_t i = 1, last = 0; i < shape.size(); ++i) {
            if (!is_live && i + 1 < shape.size() && shape.offset(i) - shape.offset(last) < unseen_) continue;
            line_.push_back(frame_.project(shape.point(last = i)));
        }
        if (roads_.road(directed).road_class != RoadClass::chord) paint_road(directed);
        paint_traffic(directed);
        std::ranges::reverse(line_);
        paint_traffic(directed.reversed());
    }

    std::string finish() {
        for (const auto& [look, lines] : alike_) road_layer_.add(lines, {{"class", look.first}, {"toll", look.second}});
        TileLayer traffic{"traffic"};
        traffic.add(slowed_, {{"state", "slowed"}});
        traffic.add(closed_, {{"state", "closed"}});
        std::string tile;
        road_layer_.append_to(tile);
        traffic.append_to(tile);
        return tile;
    }

private:
    void paint_road(DirectedEdge directed) {
        const Road& road = roads_.road(directed);
        const std::string_view kind = roads_.traits(directed).has(Trait::ferry)
                                          ? "ferry"
                                          : kClassNames[static_cast<std::size_t>(road.road_class)];
        const std::string_view toll = roads_.traits(directed).has(Trait::toll) ? "yes" : "";
        if (frame_.zoom() < kDetailZoom) return alike_[{kind, toll}].add(line_, grain_);
        TileLines lines;
        lines.add(line_, grain_);
        road_layer_.add(lines, {{"class", kind},
                                {"toll", toll},
                                {"oneway", roads_.is_open(directed.reversed()) ? "" : "yes"},
                                {"name", roads_.text(road.name)},
                                {"ref", roads_.text(road.ref)}});
    }

    void paint_traffic(DirectedEdge directed) {
        if (!roads_.traits(directed).has(Trait::live)) return;
        const std::span<const LiveSegment> segments = roads_.traffic[directed];
        for (std::size_t i = 0; i < segments.size(); ++i) {
            if (segments[i].source == LiveSegment::Source::slower) slowed_.add(std::span{line_}.subspan(i, 2), grain_);
            if (segments[i].source == LiveSegment::Source::closed) closed_.add(std::span{line_}.subspan(i, 2), 1);
        }
    }

    const LiveRoads& roads_;
    const TileFrame& frame_;
    int grain_;
    Length unseen_;
    std::vector<Vector> line_;
    TileLayer road_layer_{"roads"};
    std::map<std::pair<std::string_view, std::string_view>, TileLines> alike_;
    TileLines slowed_;
    TileLines closed_;
};

}  // namespace

std::string write_road_tile(const TileResult& result, const TileFrame& frame) {
    if (!result.costing.network().roads) return {};
    TilePainter painter{result.costing.roads(), frame};
    for (const EdgeId edge : result.edges) painter.paint(edge);
    return painter.finish();
}

}  // namespace chemin
