#pragma once

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <functional>
#include <future>
#include <limits>
#include <list>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

namespace chemin {

// All parallel work runs on one set of threads, which are oneTBB's.

/// How many threads work may use: the cores that the process has, by its affinity and by the quota of its control
/// group, unless `with_threads` says otherwise.
std::size_t thread_count();

/// Runs `action` while the whole process is limited to this many threads.
void with_threads(std::size_t count, const std::function<void()>& action);

/// The cores' worth of time that the control groups allow, rounded up, if they set a quota. `root` is where they are
/// mounted, and `membership` is the text of `/proc/self/cgroup`.
std::optional<std::size_t> core_quota(const std::filesystem::path& root, std::string_view membership);

/// Work for a thread that has nothing else to do. With only one thread, it is done at once.
class BackgroundTask {
public:
    explicit BackgroundTask(std::function<void()> work);
    /// Drops the work if it has not begun, and otherwise waits for it. So nobody waits for a thread to become free.
    ~BackgroundTask();
    BackgroundTask(const BackgroundTask&) = delete;
    BackgroundTask& operator=(const BackgroundTask&) = delete;

    /// Becomes ready when the work is done, and holds what it threw.
    const std::shared_future<void>& done() const { return done_; }
    /// As the destructor, but throws what the work threw.
    void finish();

private:
    struct State;

    std::shared_ptr<State> state_;
    std::shared_future<void> done_;
};

/// Runs `work(next)` on the caller's thread, and on up to `threads - 1` others that are free. `next()` hands out the
/// numbers 0, 1, 2 and so on, each once. After any thread has thrown, it hands out only the largest number, so the
/// caller's `WorkLimit` stops all.
void run_in_parallel(std::size_t threads, auto work) {
    std::atomic<std::size_t> counter = 0;
    std::atomic<bool> has_failed = false;
    const auto run = [&] {
        try {
            work([&] { return has_failed ? std::numeric_limits<std::size_t>::max() : counter++; });
        } catch (...) {
            has_failed = true;
            throw;
        }
    };
    std::list<BackgroundTask> helpers;
    while (helpers.size() + 1 < std::min(threads, thread_count())) helpers.emplace_back(run);
    run();
    for (BackgroundTask& helper : helpers) helper.finish();
}

/// Calls `work(i)` for each `i` below `count`, on all threads.
void for_each_in_parallel(std::size_t count, auto work) {
    run_in_parallel(count, [&](auto next) {
        for (std::size_t i = next(); i < count; i = next()) work(i);
    });
}

}  // namespace chemin
