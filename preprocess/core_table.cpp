#include "preprocess/core_table.hpp"

#include <tbb/parallel_for.h>

#include <cmath>

namespace chemin {
namespace {

/// The table grows with the graph, at this many entries per vertex.
constexpr double kEntriesPerVertex = 8;

/// Columns are independent of each other. A strip of this many stays in the cache.
constexpr std::size_t kStrip = 128;

}  // namespace

void add_core_table(Hierarchy& hierarchy) {
    const std::size_t size =
        std::min(hierarchy.size() / 4,
                 static_cast<std::size_t>(std::sqrt(kEntriesPerVertex * static_cast<double>(hierarchy.size()))));
    const std::size_t start = hierarchy.size() - size;
    std::vector<Weight> table(size * size, Hierarchy::kBeyond);
    for (std::size_t i = 0; i < size; ++i) table[i * size + i] = 0;

    tbb::parallel_for(std::size_t{0}, size, kStrip, [&](std::size_t column) {
        const std::size_t width = std::min(kStrip, size - column);
        const auto relax_row = [&](std::size_t tail, Weight weight, std::size_t head) {
            Weight* __restrict improved = &table[(tail - start) * size + column];
            const Weight* onward = &table[(head - start) * size + column];
            for (std::size_t i = 0; i < width; ++i) improved[i] = std::min(improved[i], weight + onward[i]);
        };
        // First the paths that only descend, then those that climb before.
        for (std::size_t rank = start; rank < hierarchy.size(); ++rank) {
            for (const Shortcut& down : hierarchy.above(Rank{rank}, Direction::backward))
                relax_row(down.upper.value, down.weight, rank);
        }
        for (std::size_t rank = hierarchy.size(); rank-- > start;) {
            for (const Shortcut& up : hierarchy.above(Rank{rank}, Direction::forward))
                relax_row(rank, up.weight, up.upper.value);
        }
    });
    hierarchy.core_size = static_cast<std::uint32_t>(size);
    hierarchy.core_distances = std::move(table);
}

}  // namespace chemin
