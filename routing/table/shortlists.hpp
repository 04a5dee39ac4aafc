#pragma once

#include <algorithm>
#include <vector>

#include "routing/table/rphast.hpp"

namespace chemin {

/// A target, and what it costs to get there.
struct NearTarget {
    Cost cost = 0;
    std::size_t target = 0;

    auto operator<=>(const NearTarget&) const = default;
};

/// For each source, the `count` targets that a hierarchy finds nearest, in order. It takes two sweeps, as a row of a
/// table does. Each vertex keeps only its own `count` nearest, since no way through it leads to any other of a source's
/// (Geisberger, "Advanced Route Planning in Transportation Networks", 2011).
std::vector<std::vector<NearTarget>> find_shortlists(const Rphast::Selection& selection, std::size_t count);

}  // namespace chemin
