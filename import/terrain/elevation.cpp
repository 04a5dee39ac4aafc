#include "import/terrain/elevation.hpp"

#include <fmt/core.h>

#include "import/tags/tags.hpp"
#include "import/tags/vocabulary.hpp"
#include "import/terrain/raster_files.hpp"
#include "import/terrain/smoothing.hpp"
#include "support/error.hpp"
#include "support/file.hpp"

namespace chemin {
namespace {

bool leaves_the_ground(const Extract::Way& way) {
    const Tags tags{way.tags, {}};
    return !is_one_of(tags["bridge"], {"", "no"}) || !is_one_of(tags["tunnel"], {"", "no"}) || is_ferry(tags);
}

/// Measures at the nodes, and at more points between those that are far apart. The first points are the nodes.
class HeightFinder {
public:
    explicit HeightFinder(Extract& extract) : extract_{extract}, points_(extract.node_ids.size()) {
        for (const NodeIndex node : extract.locations.ids()) {
            points_[node.value].place = extract.locations[node];
            if (extract.locations[node]) bounds_.extend(*extract.locations[node]);
        }
        for_each_segment([&](NodeIndex a, NodeIndex b, bool is_aloft) {
            for (const NodeIndex node : {a, b}) points_[node.value].degree = points_[node.value].degree == 0 ? 1 : 2;
            if (!is_aloft && extract.locations[a] && extract.locations[b]) add_points_between(std::minmax(a, b));
        });
    }

    const Box& bounds() const { return bounds_; }

    void sample(HeightRaster& raster) {
        std::vector<Point*> wanted;
        std::vector<Vector> cells;
        for (Point& point : points_) {
            if (!point.place || raster.cell_metres >= point.cell_metres ||
                !raster.bounds.touches({*point.place, *point.place}))
                continue;
            wanted.push_back(&point);
            cells.push_back({point.place->lon(), point.place->lat()});
        }
        raster.fill_voids();
        raster.locate(cells);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const std::optional<double> height = raster.height_at(cells[i]);
            if (!height) continue;
            wanted[i]->height =
                static_cast<float>(wanted[i]->degree == 1 ? mean_round(raster, cells[i], *height) : *height);
            wanted[i]->cell_metres = static_cast<float>(raster.cell_metres);
        }
    }

    // Along a road, the result is a mean over about `reach` metres to either side. That would flatten the last stretch
    // of a slope, so a dead end stays at its own height. The dead end of a tunnel or a bridge is not on the ground.
    void smooth_and_store() {
        constexpr float kFirm = 1e4;
        std::vector<float> trust(points_.size());
        std::vector<Spring> springs;
        const auto join = [&](std::uint32_t a, std::uint32_t b, bool is_aloft) {
            if (!points_[a].is_known() || !points_[b].is_known()) return;
            const auto metres =
                std::max(static_cast<float>(metres_between(*points_[a].place, *points_[b].place)), 1.0F);
            const float reach = 30 + std::min(points_[a].cell_metres, 100.0F) / 2;
            // What is off the ground hangs between its ends, and hardly pulls at them.
            springs.push_back({a, b, reach * reach / metres * (is_aloft ? 0.1F : 1)});
            for (const std::uint32_t end : {a, b})
                trust[end] += is_aloft ? 0 : points_[end].degree == 1 ? kFirm : std::min(metres / 2, reach);
        };
        for_each_segment([&](NodeIndex a, NodeIndex b, bool is_aloft) {
            std::uint32_t last = std::min(a, b).value;
            if (const auto found = between_.find(std::minmax(a, b)); found != between_.end()) {
                for (std::uint32_t i = found->second.first; i < found->second.second; ++i)
                    join(std::exchange(last, i), i, false);
            }
            join(last, std::max(a, b).value, is_aloft);
        });
        std::vector<float> heights(points_.size());
        std::ranges::transform(points_, heights.begin(), &Point::height);
        smooth_heights(heights, trust, springs);
        for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = points_[i].is_known() ? heights[i] : NAN;
        extract_.heights.assign(heights.begin(), heights.begin() + std::ssize(extract_.node_ids));
        for (const auto& [segment, range] : between_)
            extract_.heights_of_segments.try_emplace(extract_.heights_of_segments.end(), segment,
                                                     heights.begin() + range.first, heights.begin() + range.second);
    }

    /// Satellites' rasters are coarse, and err by several metres. Finer ones are from aircraft.
    double noise_metres() const {
        constexpr float kFinestBySatellite = 20;
        std::ptrdiff_t more_coarse = 0;
        for (const Point& point : points_)
            more_coarse += !point.is_known() ? 0 : point.cell_metres >= kFinestBySatellite ? 1 : -1;
        return more_coarse > 0 ? 5 : 2;
    }

private:
    struct Point {
        std::optional<Coordinate> place;
        float height = 0;
        float cell_metres = INFINITY;  ///< Of the raster that the height is from.
        std::uint8_t degree = 0;       ///< Up to 2.

        bool is_known() const { return !std::isinf(cell_metres); }
    };

    void for_each_segment(auto visit) const {
        for (const Extract::Way& way : extract_.ways) {
            const bool is_aloft = leaves_the_ground(way);
            for (std::size_t i = 1; i < way.nodes.size(); ++i) visit(way.nodes[i - 1], way.nodes[i], is_aloft);
        }
    }

    void add_points_between(Extract::Segment segment) {
        constexpr double kSpacingMetres = 50;
        constexpr long kMostParts = 2000;
        const Coordinate from = *extract_.locations[segment.first];
        const Coordinate to = *extract_.locations[segment.second];
        const long parts = std::min(std::lrint(metres_between(from, to) / kSpacingMetres), kMostParts);
        if (parts < 2 || !between_.try_emplace(segment, points_.size(), points_.size() + parts - 1).second) return;
        for (long i = 1; i < parts; ++i)
            points_.push_back(
                {.place = interpolate(from, to, static_cast<double>(i) / static_cast<double>(parts)), .degree = 2});
    }

    /// Opposite cells count together, so an even slope leaves the height as it is.
    static double mean_round(const HeightRaster& raster, Vector place, double own) {
        double sum = own;
        for (const Vector step : {Vector{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
            const std::optional<double> ahead = raster.height_at(place + step);
            const std::optional<double> behind = raster.height_at(place - step);
            sum += ahead && behind ? *ahead + *behind : 2 * own;
        }
        return sum / 9;
    }

    Extract& extract_;
    Box bounds_;
    std::vector<Point> points_;
    std::map<Extract::Segment, std::pair<std::uint32_t, std::uint32_t>> between_;  ///< Ranges of `points_`.
};

}  // namespace

void add_heights(Extract& extract, std::span<const std::filesystem::path> rasters, Notes& notes) {
    HeightFinder finder{extract};
    for (const std::filesystem::path& path : rasters)
        for_each_raster(path, finder.bounds(), [&](HeightRaster& raster) { finder.sample(raster); });
    finder.smooth_and_store();
    extract.height_noise = finder.noise_metres();
    for (const Extract::Way& way : extract.ways) {
        if (std::ranges::any_of(way.nodes, [&](NodeIndex node) {
                return extract.locations[node] && std::isnan(extract.heights[node]);
            }))
            notes.add_remark("road without heights: taken as flat", {OsmType::way, way.id});
    }
}

}  // namespace chemin
