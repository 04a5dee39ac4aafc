#pragma once

#include <functional>

#include "engine/workspace_pool.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Answers the items from `first` up to, but not including, `last`.
using BlockWork = std::function<void(WorkspacePool::Lease& workspace, std::size_t first, std::size_t last)>;

/// Works through `count` items on all cores, in blocks of `block_size`, which must be positive. Only the calling thread
/// tells `progress`. If one thread throws, as at its `WorkLimit`, the others stop within milliseconds.
void for_each_block(WorkspacePool& pool, std::size_t count, std::size_t block_size, Progress& progress,
                    const BlockWork& work);

}  // namespace chemin
