#include "http/tiles/road_tile.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "http/request/options.hpp"
#include "http/tiles/tile_layer.hpp"
#include "routing/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr std::array<std::string_view, 9> kClassNames{"motorway", "trunk",   "primary", "secondary", "tertiary",
                                                      "street",   "service", "track",   "path"};
constexpr std::array<std::uint8_t, 10> kFirstZooms{0, 0, 7, 8, 9, 11, 13, 13, 13, 13};
/// From here on, each edge is a feature with its name. Further out, all that look alike are one.
constexpr int kDetailZoom = 13;

std::uint8_t first_zoom(const Roads& roads, EdgeId edge) {
    const Course course{edge, Direction::forward};
    return kFirstZooms[static_cast<std::size_t>(roads.traits(course).has(Trait::ferry) ? RoadClass::primary
                                                                                       : roads.road(course).rank)];
}

std::vector<EdgeId> edges_shown(const Network& network, const TileFrame& frame) {
    const SegmentTree& tree = *network.segments;
    const std::vector<std::uint8_t>& zooms = tree.first_zooms.get([&] {
        std::vector<std::uint8_t> found;
        for (const SegmentTree::Node& node : tree.nodes) {
            found.push_back(found.size() < tree.leaf_count
                                ? first_zoom(*network.roads, EdgeId{node.last})
                                : *std::min_element(found.begin() + node.first, found.begin() + node.last));
        }
        return found;
    });
    std::vector<EdgeId> edges;
    tree.for_each_leaf(
        frame.box(), [&](std::uint32_t node) { return zooms[node] <= frame.zoom(); },
        [&](EdgeId edge, std::uint32_t) {
            Effort::spend(4);
            edges.push_back(edge);
        });
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

class TilePainter {
public:
    TilePainter(const Roads& roads, const TileFrame& frame)
        : roads_{roads},
          frame_{frame},
          grain_{frame.zoom() < kDetailZoom ? 4 : 1},
          unseen_{Length::nearest(frame.metres_per_unit() * grain_)} {}

    void paint(EdgeId edge) {
        // A one-way is drawn in its direction of travel.
        const Course course{edge,
                            roads_.is_open({edge, Direction::forward}) ? Direction::forward : Direction::backward};
        const Shape shape{roads_, course};
        line_.assign(1, frame_.project(shape.point(0)));
        // Projecting takes the time, so points are skipped before it. Traffic is drawn segment by segment.
        const bool is_live =
            roads_.traits(course).has(Trait::live) || roads_.traits(course.reversed()).has(Trait::live);
        for (std::size_t i = 1, last = 0; i < shape.size(); ++i) {
            if (!is_live && i + 1 < shape.size() && shape.offset(i) - shape.offset(last) < unseen_) continue;
            line_.push_back(frame_.project(shape.point(last = i)));
        }
        if (roads_.road(course).rank != RoadClass::chord) paint_road(course);
        paint_traffic(course);
        std::ranges::reverse(line_);
        paint_traffic(course.reversed());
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
    void paint_road(Course course) {
        const Road& road = roads_.road(course);
        const std::string_view kind =
            roads_.traits(course).has(Trait::ferry) ? "ferry" : kClassNames[static_cast<std::size_t>(road.rank)];
        const std::string_view toll = roads_.traits(course).has(Trait::toll) ? "yes" : "";
        if (frame_.zoom() < kDetailZoom) return alike_[{kind, toll}].add(line_, grain_);
        TileLines lines;
        lines.add(line_, grain_);
        road_layer_.add(lines, {{"class", kind},
                                {"toll", toll},
                                {"oneway", roads_.is_open(course.reversed()) ? "" : "yes"},
                                {"name", roads_.text(road.name)},
                                {"ref", roads_.text(road.ref)}});
    }

    void paint_traffic(Course course) {
        if (!roads_.traits(course).has(Trait::live)) return;
        const std::span<const LiveSegment> segments = roads_.traffic[course];
        for (std::size_t i = 0; i < segments.size(); ++i) {
            if (segments[i].source == LiveSegment::Source::slower) slowed_.add(std::span{line_}.subspan(i, 2), grain_);
            if (segments[i].source == LiveSegment::Source::closed) closed_.add(std::span{line_}.subspan(i, 2), 1);
        }
    }

    const Roads& roads_;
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

TileFrame parse_tile_path(std::string_view path) {
    constexpr std::uint32_t kDeepestZoom = 22;
    const auto [numbers, suffix] = cut(path, '.');
    const std::vector<std::string_view> parts = split(numbers, '/');
    const auto number = [&](std::size_t i) { return parse_number<std::uint32_t>(parts[i]).value_or(UINT32_MAX); };
    if (parts.size() != 5 || suffix != "mvt" || number(2) > kDeepestZoom ||
        std::max(number(3), number(4)) >> number(2) != 0) {
        throw Refusal{Code::invalid_url, fmt::format("{} is no tile /tiles/{{z}}/{{x}}/{{y}}.mvt with z up to {}",
                                                     quote(path), kDeepestZoom)};
    }
    return {static_cast<int>(number(2)), number(3), number(4)};
}

std::string road_tile(const Network& network, const TileFrame& frame) {
    if (!network.roads) return {};
    TilePainter painter{*network.roads, frame};
    for (const EdgeId edge : edges_shown(network, frame)) painter.paint(edge);
    return painter.finish();
}

}  // namespace chemin
