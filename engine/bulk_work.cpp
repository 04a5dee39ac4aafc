#include "engine/bulk_work.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <cassert>
#include <thread>

#include "support/work_limit.hpp"

namespace chemin {

void for_each_block(WorkspacePool& pool, std::size_t count, std::size_t block_size, Progress& progress,
                    const BlockWork& work) {
    assert(block_size > 0);
    tbb::enumerable_thread_specific<WorkspacePool::Lease> workspaces{std::ref(pool)};
    const std::thread::id caller = std::this_thread::get_id();
    const std::size_t blocks = (count + block_size - 1) / block_size;
    std::atomic<std::size_t> begun = 0;
    const auto run_block = [&](std::size_t block) {
        const double fraction = static_cast<double>(begun++) / static_cast<double>(blocks);
        const auto run = [&] {
            work(workspaces.local(), block * block_size, std::min((block + 1) * block_size, count));
        };
        if (std::this_thread::get_id() == caller) {
            progress.reach(fraction);
            return run();
        }
        const WorkLimit limit = WorkLimit::until(tbb::is_current_task_group_canceling);
        run();
    };
    tbb::parallel_for(std::size_t{0}, blocks, run_block, tbb::simple_partitioner{});
}

std::size_t bulk_thread_count() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

}  // namespace chemin
