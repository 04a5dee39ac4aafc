#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "graph/array.hpp"
#include "support/parallel.hpp"

namespace chemin {

/// Makes revisions of a large immutable array, at a cost that follows the changes and not the array's size.
///
/// It takes turns between two buffers. Once nobody reads the revision before the current one, that lacks only the
/// current one's changes, and becomes the next. So it doubles the array's memory. One thread at a time may use it, and
/// an array in a mapped file must outlive it.
template <class T, class I = std::size_t>
class Revisions {
public:
    /// Starts a draft that equals `current`. Unless that is what `commit` last returned, this copies all of it.
    std::span<T> begin(const Array<T, I>& current) {
        const bool follows = current.begin() == std::exchange(latest_, {}).begin();
        draft_ = std::exchange(before_, current);
        std::optional<std::span<T>> items = follows ? draft_.reclaim() : std::nullopt;
        if (items) {
            for (const auto& [first, last] : changes_)
                std::copy(current.begin() + first, current.begin() + last, items->begin() + first);
        } else {
            draft_ = {};
            draft_ = copy_of(current.span());
            items = draft_.reclaim();
        }
        changes_.clear();
        return *items;
    }

    /// Must be called for all items of the draft that change: those from `first` up to, but not including, `last`.
    void mark(std::size_t first, std::size_t last) { changes_.emplace_back(first, last); }

    Array<T, I> commit() { return latest_ = std::exchange(draft_, {}); }

    /// Makes the copy now that a `begin` with `current` would have to make.
    void prepare(const Array<T, I>& current) {
        *this = {};
        before_ = copy_of(current.span());
        latest_ = current;
    }

private:
    static Array<T, I> copy_of(std::span<const T> items) {
        constexpr std::size_t kPart = (4 << 20) / sizeof(T);
        const AlignedBuffer<T> copy{items.size(), Pages::usual};
        run_in_parallel(std::min(thread_count(), items.size() / kPart), [&](auto next) {
            for (std::size_t first = 0; (first = next() * kPart) < items.size();)
                std::ranges::copy(items.subspan(first, std::min(kPart, items.size() - first)), &copy.items[first]);
        });
        return copy;
    }

    Array<T, I> before_;
    Array<T, I> latest_;
    Array<T, I> draft_;
    std::vector<std::pair<std::size_t, std::size_t>> changes_;  ///< Since `before_`.
};

}  // namespace chemin
