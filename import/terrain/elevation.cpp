#include "import/terrain/elevation.hpp"

#include <fmt/core.h>

#include "import/tags/tags.hpp"
#include "import/tags/vocabulary.hpp"
#include "import/terrain/height_raster.hpp"
#include "import/terrain/smoothing.hpp"
#include "support/error.hpp"
#include "support/file.hpp"

namespace chemin {
namespace {

bool is_srtm_tile(const std::filesystem::path& path) {
    const std::string name = lower_case(path.filename().string());
    return name.ends_with(".hgt") || name.ends_with(".hgt.gz") || name.ends_with(".zip");
}

bool leaves_the_ground(const Extract::Way& way) {
    const Tags tags{way.tags, {}};
    return !is_one_of(tags["bridge"], {"", "no"}) || !is_one_of(tags["tunnel"], {"", "no"}) || is_ferry(tags);
}

class HeightFinder {
public:
    explicit HeightFinder(Extract& extract) : extract_{extract} {
        extract.heights.assign(extract.node_ids.size(), NAN);
        for (const std::optional<Coordinate>& place : extract.locations) {
            if (place) bounds_.extend(*place);
        }
        for_each_segment([&](const Extract::Way&, NodeIndex a, NodeIndex b) {
            for (const NodeIndex node : {a, b}) degrees_[node] = std::min<std::uint8_t>(degrees_[node], 1) + 1;
        });
    }

    void sample(const std::filesystem::path& path) {
        std::optional<HeightRaster> raster = is_srtm_tile(path) ? read_hgt(path, bounds_) : read_geotiff(path, bounds_);
        if (!raster) return;
        raster->fill_voids();
        std::vector<Vector> places;
        places.reserve(extract_.locations.size());
        for (const std::optional<Coordinate>& place : extract_.locations)
            places.push_back({place.value_or(bounds_.min).lon(), place.value_or(bounds_.min).lat()});
        raster->locate(places);
        for (const NodeIndex node : extract_.locations.ids()) {
            if (!extract_.locations[node] || raster->cell_metres >= cell_metres_[node]) continue;
            const Vector place = places[node.value];
            const std::optional<double> height = raster->height_at(place);
            if (!height) continue;
            extract_.heights[node] =
                static_cast<float>(degrees_[node] == 1 ? mean_round(*raster, place, *height) : *height);
            cell_metres_[node] = static_cast<float>(raster->cell_metres);
        }
    }

    // Along a road, the result is a mean over about `reach` metres to either side. That would flatten the last stretch
    // of a slope, so a dead end stays at its own height.
    void smooth() {
        constexpr float kFirm = 1e4;
        std::vector<float> trust(extract_.heights.size());
        std::vector<Spring> springs;
        const Extract::Way* last_way = nullptr;
        bool is_aloft = false;
        for_each_segment([&](const Extract::Way& way, NodeIndex a, NodeIndex b) {
            if (std::isnan(extract_.heights[a] + extract_.heights[b])) return;
            if (std::exchange(last_way, &way) != &way) is_aloft = leaves_the_ground(way);
            const auto metres =
                std::max(static_cast<float>(metres_between(*extract_.locations[a], *extract_.locations[b])), 1.0F);
            const float reach = 30 + std::min(cell_metres_[a], 100.0F) / 2;
            // What is off the ground hangs between its ends, and hardly pulls at them.
            springs.push_back({a.value, b.value, reach * reach / metres * (is_aloft ? 0.1F : 1)});
            for (const NodeIndex node : {a, b})
                trust[node.value] += degrees_[node] == 1 ? kFirm : is_aloft ? 0 : std::min(metres / 2, reach);
        });
        for (float& height : extract_.heights) height = std::isnan(height) ? 0 : height;
        smooth_heights(extract_.heights, trust, springs);
        for (const NodeIndex node : extract_.heights.ids()) {
            if (std::isinf(cell_metres_[node])) extract_.heights[node] = NAN;
        }
    }

    /// Satellites' rasters are coarse, and err by several metres. Finer ones are from aircraft.
    double noise_metres() const {
        constexpr float kFinestBySatellite = 20;
        const auto is_coarse = [](float metres) { return metres >= kFinestBySatellite && !std::isinf(metres); };
        return std::ranges::count_if(cell_metres_, is_coarse) >
                       std::ranges::count_if(cell_metres_, [](float metres) { return metres < kFinestBySatellite; })
                   ? 5
                   : 2;
    }

private:
    void for_each_segment(auto visit) const {
        for (const Extract::Way& way : extract_.ways) {
            for (std::size_t i = 1; i < way.nodes.size(); ++i) visit(way, way.nodes[i - 1], way.nodes[i]);
        }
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
    IdVector<NodeIndex, std::uint8_t> degrees_ =
        IdVector<NodeIndex, std::uint8_t>(extract_.node_ids.size());  ///< Up to 2.
    /// Of the raster that each node's height is from.
    IdVector<NodeIndex, float> cell_metres_ = IdVector<NodeIndex, float>(extract_.node_ids.size(), INFINITY);
};

}  // namespace

std::vector<std::filesystem::path> find_rasters(std::span<const std::filesystem::path> paths) {
    std::vector<std::filesystem::path> rasters;
    for (const std::filesystem::path& path : paths) {
        if (!is_directory(path)) {
            require_content(path);
            rasters.push_back(path);
            continue;
        }
        const std::ptrdiff_t known = std::ssize(rasters);
        for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator{path}) {
            const std::string name = lower_case(file.filename().string());
            const bool is_raster = (is_srtm_tile(file) && name.find(".hgt") != std::string::npos) ||
                                   name.ends_with(".tif") || name.ends_with(".tiff");
            if (is_raster && !name.starts_with('.') && is_regular_file(file)) rasters.push_back(file);
        }
        if (std::ssize(rasters) == known)
            throw Error{fmt::format("{}: the folder has no .hgt, .hgt.zip or .tif files", path.string())};
        std::sort(rasters.begin() + known, rasters.end());
    }
    return rasters;
}

void add_heights(Extract& extract, std::span<const std::filesystem::path> rasters, Notes& notes) {
    HeightFinder finder{extract};
    for (const std::filesystem::path& path : rasters) finder.sample(path);
    finder.smooth();
    extract.height_noise = finder.noise_metres();
    for (const Extract::Way& way : extract.ways) {
        if (std::ranges::any_of(way.nodes, [&](NodeIndex node) {
                return extract.locations[node] && std::isnan(extract.heights[node]);
            }))
            notes.add_remark("road without heights: taken as flat", {OsmType::way, way.id});
    }
}

}  // namespace chemin
