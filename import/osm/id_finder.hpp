#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "graph/ids.hpp"

namespace chemin {

/// Finds ids in a sorted list. It tries the position after the last lookup before a binary search, since ids mostly
/// ascend, in a file and along a way.
class IdFinder {
public:
    std::optional<std::size_t> find(std::span<const OsmId> ids, OsmId id) {
        const bool is_next = hint_ > 0 && hint_ < ids.size() && ids[hint_ - 1] < id && id <= ids[hint_];
        if (!is_next) hint_ = static_cast<std::size_t>(std::ranges::lower_bound(ids, id) - ids.begin());
        return hint_ < ids.size() && ids[hint_] == id ? std::optional{hint_++} : std::nullopt;
    }

private:
    std::size_t hint_ = 0;
};

}  // namespace chemin
