#pragma once

#include <algorithm>
#include <map>

#include "graph/array.hpp"

namespace chemin {

/// Values for a few of many ids, found by a binary search.
template <class T, class I>
struct SparseArray {
    Array<I> keys;  ///< Sorted.
    Array<T> values;

    /// `entries` must be pairs, sorted by id.
    static SparseArray of(const auto& entries) {
        std::vector<I> ids;
        std::vector<T> items;
        for (const auto& [id, item] : entries) {
            ids.push_back(id);
            items.push_back(item);
        }
        return {std::move(ids), std::move(items)};
    }

    /// Null if the id has no value.
    const T* find(I id) const {
        const I* found = std::ranges::lower_bound(keys, id);
        return found != keys.end() && *found == id ? &values[found - keys.begin()] : nullptr;
    }

    /// For an array in which an id may come several times.
    std::span<const T> all_of(I id) const {
        const auto [first, last] = std::equal_range(keys.begin(), keys.end(), id);
        return {values.begin() + (first - keys.begin()), values.begin() + (last - keys.begin())};
    }

    static void fields(auto& self, auto visit) {
        visit("keys", self.keys);
        visit("values", self.values);
    }
};

}  // namespace chemin
