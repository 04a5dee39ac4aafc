#include "import/background/background_builder.hpp"

#include <tuple>

#include "import/places/text_pool.hpp"
#include "store/sections.hpp"

namespace chemin {
namespace {

Box box_round(std::span<const Coordinate> points) {
    Box box;
    for (const Coordinate point : points) box.extend(point);
    return box;
}

std::vector<Box> boxes_of_runs(std::span<const Coordinate> points) {
    std::vector<Box> boxes;
    for (std::size_t first = 0; first + Background::kRun < points.size(); first += Background::kRun)
        boxes.push_back(box_round(points.subspan(first, Background::kRun + 1)));
    return boxes;
}

/// Sorts by a key that is dear to compute.
template <class T>
void sort_by_key(std::span<T> items, auto key_of) {
    std::vector<std::pair<decltype(key_of(items.front())), std::size_t>> order;
    order.reserve(items.size());
    for (const T& item : items) order.emplace_back(key_of(item), order.size());
    std::ranges::sort(order);
    std::vector<T> sorted;
    sorted.reserve(items.size());
    for (const auto& [key, index] : order) sorted.push_back(std::move(items[index]));
    std::ranges::move(sorted, items.begin());
}

}  // namespace

Background build_background(std::vector<FoundFeature> found) {
    const auto curve_key = [](const std::vector<Coordinate>& part) { return hilbert_key(box_round(part).centre()); };
    sort_by_key(std::span{found}, [&](const FoundFeature& feature) {
        return std::pair{feature.first_zoom, curve_key(feature.parts.front())};
    });

    TextPool<TextId> texts;
    std::vector<Background::Feature> features;
    std::vector<FeatureId> feature_of;
    std::vector<Box> part_boxes;
    std::vector<std::uint32_t> first{0};
    std::vector<Coordinate> points;
    for (FoundFeature& feature : found) {
        sort_by_key(std::span{feature.parts}.subspan(1), curve_key);  // The sea may have thousands of islands.
        for (const std::vector<Coordinate>& part : std::exchange(feature.parts, {})) {
            feature_of.emplace_back(features.size());
            part_boxes.push_back(box_round(part));
            points.insert(points.end(), part.begin(), part.end());
            first.push_back(static_cast<std::uint32_t>(points.size()));
        }
        features.push_back(
            {feature.kind, feature.first_zoom, texts.add(feature.name), texts.add(feature.place_kind), feature.rank});
    }

    Background background;
    background.texts = stored_texts<TextId>(texts.texts());
    background.features = std::move(features);
    background.feature_of = std::move(feature_of);
    background.part_boxes = BoxPyramid::over(std::move(part_boxes));
    background.run_boxes = BoxPyramid::over(boxes_of_runs(points));
    background.points = {std::move(first), std::move(points)};
    for_each_section("", background, []<class T>(const std::string& /*name*/, T& part) {
        if constexpr (Packable<T>) part = part.packed();
    });
    return background;
}

}  // namespace chemin
