#include "support/parallel.hpp"

#include <sched.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <fstream>
#include <utility>

#include "support/text.hpp"

namespace chemin {
namespace {

/// Version 2 of control groups has the quota and its period in one file, and version 1 in two. `max` and -1 mean none.
std::optional<std::size_t> quota_of_group(const std::filesystem::path& group) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream{group / "cpu.max"} >> quota >> period)) {
        std::ifstream{group / "cpu.cfs_quota_us"} >> quota;
        std::ifstream{group / "cpu.cfs_period_us"} >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<std::size_t>(std::ceil(quota / period));
}

std::atomic<std::size_t> thread_limit = 0;

std::size_t usual_thread_count() {
    static const std::size_t count = [] {
        cpu_set_t allowed;
        const std::size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                      ? static_cast<std::size_t>(CPU_COUNT(&allowed))
                                      : std::max(std::thread::hardware_concurrency(), 1U);
        std::string membership;
        std::getline(std::ifstream{"/proc/self/cgroup"}, membership, '\0');
        return std::min(cores, core_quota("/sys/fs/cgroup", membership).value_or(cores));
    }();
    return count;
}

}  // namespace

std::optional<std::size_t> core_quota(const std::filesystem::path& root, std::string_view membership) {
    std::optional<std::size_t> least;
    for (const std::string_view line : split(trim(membership), '\n')) {
        const auto [controllers, path] = cut(cut(line, ':').second, ':');
        if (!controllers.empty() && std::ranges::count(split(controllers, ','), "cpu") == 0) continue;
        // Each ancestor's quota holds too. In a container, the root is the container's own group.
        std::filesystem::path group = root / controllers;
        for (const std::string_view name : split(path, '/')) {
            group /= name;
            if (const auto quota = quota_of_group(group)) least = std::min(*quota, least.value_or(*quota));
        }
    }
    return least;
}

std::size_t thread_count() { return thread_limit > 0 ? thread_limit.load() : usual_thread_count(); }

void with_threads(std::size_t count, const std::function<void()>& action) {
    const std::size_t before = thread_limit.exchange(count);
    const std::shared_ptr<void> restore{nullptr, [&](void*) { thread_limit = before; }};
    const tbb::global_control control{tbb::global_control::max_allowed_parallelism, count};
    tbb::task_arena{static_cast<int>(count)}.execute(action);
}

struct BackgroundTask::State {
    std::function<void()> work;
    std::promise<void> done{};
    std::atomic_flag is_taken{};

    void run() {
        if (is_taken.test_and_set()) return;
        try {
            std::exchange(work, {})();
            done.set_value();
        } catch (...) {
            done.set_exception(std::current_exception());
        }
    }

    bool drop() {
        if (is_taken.test_and_set()) return false;
        work = {};
        done.set_value();
        return true;
    }
};

BackgroundTask::BackgroundTask(std::function<void()> work)
    : state_{new State{std::move(work)}}, done_{state_->done.get_future()} {
    const auto run = [state = state_] { state->run(); };
    if (thread_count() == 1) {
        run();
        return;
    }
#ifdef __SANITIZE_THREAD__
    std::thread{run}.detach();  // ThreadSanitizer cannot follow oneTBB.
#else
    tbb::this_task_arena::enqueue(run);
#endif
}

BackgroundTask::~BackgroundTask() {
    if (!state_->drop()) done_.wait();
}

void BackgroundTask::finish() {
    if (!state_->drop()) done_.get();
}

}  // namespace chemin
