#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace chemin {

/// Huge pages spare a search most of its TLB misses, which makes it about a tenth quicker. But a virtual machine may
/// have to get each one from its host, and 46 MB of them then took 110 ms against 25 ms. So what a request waits for is
/// better off without.
enum class Pages : std::uint8_t { huge, usual };

/// An uninitialised array, aligned to a cache line. A vector load may read up to one line past its end.
template <class T>
class AlignedBuffer {
public:
    explicit AlignedBuffer(std::size_t count, Pages pages = Pages::huge) {
        constexpr std::size_t kHugePage = 2 << 20;
        const bool is_huge = pages == Pages::huge && count * sizeof(T) >= kHugePage;
        const std::size_t alignment = is_huge ? kHugePage : 64;
        const std::size_t bytes = ((count * sizeof(T) + 63) / alignment + 1) * alignment;
        // Not `aligned_alloc`, which frees the padding: a freed buffer is then too small for the next of its size.
        std::size_t room = bytes + alignment;
        std::shared_ptr<void> memory = std::make_unique_for_overwrite<std::byte[]>(room);
        void* start = memory.get();
        std::align(alignment, bytes, start, room);
        items = {static_cast<T*>(start), count};
        if (!is_huge) {
            owner = std::move(memory);
            return;
        }
        // The advice is taken back, or it would also hold for whatever the allocator puts here next.
        madvise(start, bytes, MADV_HUGEPAGE);
        owner = std::shared_ptr<void>{start, [memory, bytes](void* first) { madvise(first, bytes, MADV_NOHUGEPAGE); }};
    }

    std::span<T> items;
    std::shared_ptr<void> owner;  ///< Keeps `items` alive.
};

}  // namespace chemin
