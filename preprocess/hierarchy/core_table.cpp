#include "preprocess/hierarchy/core_table.hpp"

#include <cassert>
#include <cmath>

#include "support/parallel.hpp"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "preprocess/hierarchy/core_table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Computes a strip of the table: the distances from every rank of the core to a few consecutive ones, starting at
/// `column`. The strip is stored row by row, and is narrow enough to stay in the cache.
void fill_strip(const Hierarchy& hierarchy, std::size_t column, std::span<Weight> strip) {
    const hn::CappedTag<Weight, 16> tag;
    const std::size_t start = hierarchy.core_start().value;
    const std::size_t width = strip.size() / hierarchy.core_size;
    const auto row = [&](std::size_t rank) { return &strip[(rank - start) * width]; };
    std::ranges::fill(strip, Hierarchy::kMaxDistance);
    for (std::size_t i = 0; i < width && column + i < hierarchy.core_size; ++i) row(start + column + i)[i] = 0;

    // The first pass finds the paths that only descend, and the second those that climb before they descend.
    for (std::size_t rank = start + column; rank < hierarchy.size(); ++rank) {
        if (*std::min_element(row(rank), row(rank) + width) == Hierarchy::kMaxDistance) continue;
        for (const auto [upper, weight] : hierarchy.upward_shortcuts(Rank{rank}, Direction::backward)) {
            for (std::size_t i = 0; i < width; i += hn::Lanes(tag)) {
                const auto offered = hn::Add(hn::Load(tag, row(rank) + i), hn::Set(tag, weight));
                hn::Store(hn::Min(offered, hn::Load(tag, row(upper.value) + i)), tag, row(upper.value) + i);
            }
        }
    }
    for (std::size_t rank = hierarchy.size(); rank-- > start;) {
        for (std::size_t i = 0; i < width; i += 2 * hn::Lanes(tag)) {
            const std::size_t j = i + hn::Lanes(tag);
            auto left = hn::Load(tag, row(rank) + i);
            auto right = hn::Load(tag, row(rank) + j);
            for (const auto [upper, weight] : hierarchy.upward_shortcuts(Rank{rank}, Direction::forward)) {
                left = hn::Min(left, hn::Add(hn::Load(tag, row(upper.value) + i), hn::Set(tag, weight)));
                right = hn::Min(right, hn::Add(hn::Load(tag, row(upper.value) + j), hn::Set(tag, weight)));
            }
            hn::Store(left, tag, row(rank) + i);
            hn::Store(right, tag, row(rank) + j);
        }
    }
}

}  // namespace chemin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin {

HWY_EXPORT(fill_strip);

std::size_t core_size_for(std::size_t vertex_count, double entries_per_vertex) {
    return std::min(vertex_count / 4,
                    static_cast<std::size_t>(std::sqrt(entries_per_vertex * static_cast<double>(vertex_count))));
}

void add_core_table(Hierarchy& hierarchy, std::size_t threads, Pages pages) {
    assert(hierarchy.shortcuts.size() == 2 * hierarchy.size() && hierarchy.core_size <= hierarchy.size());
    constexpr std::size_t kWidth = 64;
    const std::size_t size = hierarchy.core_size;
    const AlignedBuffer<Weight> table{size * size, pages};
    run_in_parallel(std::min(threads, size / kWidth), [&](auto next) {
        const AlignedBuffer<Weight> strip{size * kWidth};
        for (std::size_t column = 0; (column = next() * kWidth) < size;) {
            HWY_DYNAMIC_DISPATCH(fill_strip)(hierarchy, column, strip.items);
            for (std::size_t row = 0; row < size; ++row) {
                std::copy_n(&strip.items[row * kWidth], std::min(kWidth, size - column),
                            &table.items[row * size + column]);
            }
        }
    });
    hierarchy.core_distances = table;
}

}  // namespace chemin
#endif
