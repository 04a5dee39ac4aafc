#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace chemin {

/// The items of `sorted` whose key equals `key`. The range must be contiguous and sorted by `key_of`.
/// This replaces `std::ranges::equal_range`, whose result Clang 14 cannot compile with GCC 12's library.
auto equal_range_by(const auto& sorted, const auto& key, auto key_of) {
    return std::span{std::ranges::lower_bound(sorted, key, {}, key_of),
                     std::ranges::upper_bound(sorted, key, {}, key_of)};
}

template <class T>
void sort_unique(std::vector<T>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace chemin
