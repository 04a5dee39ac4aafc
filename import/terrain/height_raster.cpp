#include "import/terrain/height_raster.hpp"

#include <array>

namespace chemin {

void HeightRaster::fill_voids() {
    constexpr std::size_t kNear = 3;
    if (std::ranges::none_of(cells, [](float cell) { return std::isnan(cell); })) return;
    std::vector<float> sums(cells.size());
    std::vector<float> weights(cells.size());
    const auto bridge_gaps = [&](std::size_t start, std::size_t step, std::size_t count) {
        const auto cell = [&](std::size_t i) { return start + i * step; };
        for (std::size_t first = 0, last = 0; first < count; first = last + 1) {
            for (last = first; last < count && std::isnan(cells[cell(last)]);) ++last;
            for (std::size_t i = first; i < last; ++i) {
                const auto add = [&](std::size_t known, std::size_t distance) {
                    if (distance > kNear && (first == 0 || last == count)) return;
                    sums[cell(i)] += cells[cell(known)] / static_cast<float>(distance);
                    weights[cell(i)] += 1 / static_cast<float>(distance);
                };
                if (first > 0) add(first - 1, i + 1 - first);
                if (last < count) add(last, last - i);
            }
        }
    };
    const std::size_t height = cells.size() / width;
    for (std::size_t row = 0; row < height; ++row) bridge_gaps(row * width, 1, width);
    for (std::size_t column = 0; column < width; ++column) bridge_gaps(column, width, height);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = weights[i] > 0 ? sums[i] / weights[i] : cells[i];
}

std::optional<double> HeightRaster::height_at(Vector place) const {
    const std::size_t height = cells.size() / width;
    const Vector last{static_cast<double>(width - 1), static_cast<double>(height - 1)};
    if (!(place.x >= -0.5 && place.y >= -0.5 && place.x <= last.x + 0.5 && place.y <= last.y + 0.5))
        return std::nullopt;
    place = {std::clamp(place.x, 0.0, last.x), std::clamp(place.y, 0.0, last.y)};
    const auto in_row = [&](double row) {
        const float* own = &cells[static_cast<std::size_t>(row) * width];
        return std::lerp(double{own[static_cast<std::size_t>(place.x)]},
                         double{own[static_cast<std::size_t>(std::ceil(place.x))]}, place.x - std::floor(place.x));
    };
    const double metres =
        std::lerp(in_row(std::floor(place.y)), in_row(std::ceil(place.y)), place.y - std::floor(place.y));
    return std::isnan(metres) ? std::nullopt : std::optional{metres};
}

}  // namespace chemin
