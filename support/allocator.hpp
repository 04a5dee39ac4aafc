#pragma once

#include <malloc.h>

namespace chemin {

/// Lets malloc keep blocks of some megabytes for reuse. Otherwise each large reply and each set of weights would pay
/// the kernel for fresh pages.
inline void keep_freed_memory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

inline void return_freed_memory() { malloc_trim(0); }

}  // namespace chemin
