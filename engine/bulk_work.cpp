#include "engine/bulk_work.hpp"

#include <cassert>
#include <thread>

#include "support/parallel.hpp"
#include "support/work_limit.hpp"

namespace chemin {

void for_each_block(WorkspacePool& pool, std::size_t count, std::size_t block_size, Progress& progress,
                    const BlockWork& work) {
    assert(block_size > 0);
    const std::thread::id caller = std::this_thread::get_id();
    const std::size_t blocks = (count + block_size - 1) / block_size;
    std::atomic<bool> has_failed = false;
    const auto take_blocks = [&](auto next, Progress& told) {
        WorkspacePool::Lease workspace{pool};
        try {
            for (std::size_t block = next(); block < blocks; block = next()) {
                told.reach(static_cast<double>(block) / static_cast<double>(blocks));
                work(workspace, block * block_size, std::min((block + 1) * block_size, count));
            }
        } catch (...) {
            // Only the first failure is reported; the others follow from it.
            if (!has_failed.exchange(true)) throw;
        }
    };
    run_in_parallel(blocks, [&](auto next) {
        if (std::this_thread::get_id() == caller) return take_blocks(next, progress);
        const WorkLimit limit = WorkLimit::until([&] { return has_failed.load(); });
        take_blocks(next, Progress::unseen());
    });
}

}  // namespace chemin
