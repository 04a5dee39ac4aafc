#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <span>

#include <sys/mman.h>

namespace chemin {

/// Memory that nothing has initialised. A large block asks for huge pages, which spare it most page faults, and
/// searches on it most misses of the address cache.
template <class T>
class Block {
public:
    explicit Block(std::size_t count) {
        constexpr std::size_t kHugePage = 2 << 20;
        const std::size_t alignment = count * sizeof(T) < kHugePage ? 64 : kHugePage;
        const std::size_t bytes = (count * sizeof(T) / alignment + 1) * alignment;
        owner.reset(std::aligned_alloc(alignment, bytes), &std::free);
        if (!owner) throw std::bad_alloc{};
        if (alignment == kHugePage) madvise(owner.get(), bytes, MADV_HUGEPAGE);
        items = {static_cast<T*>(owner.get()), count};
    }

    std::span<T> items;
    std::shared_ptr<void> owner;
};

}  // namespace chemin
