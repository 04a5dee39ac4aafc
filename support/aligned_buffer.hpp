#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <sys/mman.h>

namespace chemin {

/// Memory that nothing has initialised. A large block asks for huge pages, which spare it most page faults, and
/// searches on it most misses of the address cache.
template <class T>
class AlignedBuffer {
public:
    explicit AlignedBuffer(std::size_t count) {
        constexpr std::size_t kHugePage = 2 << 20;
        const std::size_t alignment = count * sizeof(T) < kHugePage ? 64 : kHugePage;
        const std::size_t bytes = (count * sizeof(T) / alignment + 1) * alignment;
        // Not `aligned_alloc`: it frees the slack, after which a freed block is too small for the next of its size.
        std::size_t room = bytes + alignment;
        owner = std::make_unique_for_overwrite<std::byte[]>(room);
        void* start = owner.get();
        std::align(alignment, bytes, start, room);
        if (alignment == kHugePage) madvise(start, bytes, MADV_HUGEPAGE);
        items = {static_cast<T*>(start), count};
    }

    std::span<T> items;
    std::shared_ptr<void> owner;
};

}  // namespace chemin
