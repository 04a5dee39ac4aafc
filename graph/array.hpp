#pragma once

#include <cassert>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "graph/ids.hpp"
#include "support/aligned_buffer.hpp"

namespace chemin {

/// An immutable array indexed by `I`, either on the heap or in a mapped file. Copies share the items.
template <class T, class I = std::size_t>
class Array {
public:
    Array() = default;
    Array(std::span<const T> items, std::shared_ptr<const void> owner) : items_{items}, owner_{std::move(owner)} {}

    Array(const AlignedBuffer<T>& buffer) : items_{buffer.items}, owner_{buffer.owner} {}
    Array(std::vector<T>&& items) {
        auto owned = std::make_shared<const std::vector<T>>(std::move(items));
        items_ = *owned;
        owner_ = std::move(owned);
    }

    const T& operator[](I id) const {
        assert(index_of(id) < size());
        return items_[index_of(id)];
    }

    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + items_.size(); }
    std::span<const T> span() const { return items_; }
    IdRange<I> ids() const { return IdRange<I>{size()}; }

    /// The items for writing, if this is the last copy. Otherwise nothing. They must not lie in a mapped file.
    std::optional<std::span<T>> reclaim() {
        if (owner_.use_count() != 1) return std::nullopt;
        std::shared_ptr{owner_}.reset();  // Unlike reading the count, this orders what follows after all other readers.
        return std::span{const_cast<T*>(items_.data()), items_.size()};
    }

private:
    std::span<const T> items_;
    std::shared_ptr<const void> owner_;
};

/// One list per id, stored back to back.
template <class T, class I>
struct Lists {
    Array<std::uint32_t> first;  ///< Where each list starts in `items`, and where the last one ends.
    Array<T> items;

    std::span<const T> operator[](I id) const {
        assert(index_of(id) < size());
        return {items.begin() + first[index_of(id)], items.begin() + first[index_of(id) + 1]};
    }

    std::size_t size() const { return first.empty() ? 0 : first.size() - 1; }
    IdRange<I> ids() const { return IdRange<I>{size()}; }

    /// Builds `count` lists by a stable counting sort. `produce(emit)` runs twice, and must make the same calls of
    /// `emit(id, item)` both times. Every id must be below `count`.
    static Lists group(std::size_t count, auto produce) {
        std::vector<std::uint32_t> next(count + 2);
        produce([&](I id, const T&) {
            assert(index_of(id) < count);
            ++next[index_of(id) + 2];
        });
        std::partial_sum(next.begin(), next.end(), next.begin());
        std::vector<T> sorted(next.back());
        produce([&](I id, const T& item) { sorted[next[index_of(id) + 1]++] = item; });
        next.pop_back();
        return {std::move(next), std::move(sorted)};
    }

    static void fields(auto& self, auto visit) {
        visit("first", self.first);
        visit("items", self.items);
    }
};

}  // namespace chemin
