#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <sys/mman.h>

namespace chemin {

/// An uninitialised array, aligned to a cache line. A large one asks for huge pages, which avoids most page faults
/// and most of the TLB misses that a search would have on it.
template <class T>
class AlignedBuffer {
public:
    explicit AlignedBuffer(std::size_t count) {
        constexpr std::size_t kHugePage = 2 << 20;
        const std::size_t alignment = count * sizeof(T) < kHugePage ? 64 : kHugePage;
        const std::size_t bytes = (count * sizeof(T) / alignment + 1) * alignment;
        // Not `aligned_alloc`, which frees the padding: a freed buffer is then too small for the next of its size.
        std::size_t room = bytes + alignment;
        owner = std::make_unique_for_overwrite<std::byte[]>(room);
        void* start = owner.get();
        std::align(alignment, bytes, start, room);
        if (alignment == kHugePage) madvise(start, bytes, MADV_HUGEPAGE);
        items = {static_cast<T*>(start), count};
    }

    std::span<T> items;
    std::shared_ptr<void> owner;  ///< Keeps `items` alive.
};

}  // namespace chemin
