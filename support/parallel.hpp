#pragma once

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <future>
#include <limits>
#include <optional>
#include <thread>
#include <vector>

namespace chemin {

/// The cores that the process may use, by its affinity and by the quota of its control group.
std::size_t core_count();

/// The cores' worth of time that the control groups allow, rounded up, if they set a quota. `root` is where they are
/// mounted, and `membership` is the text of `/proc/self/cgroup`.
std::optional<std::size_t> core_quota(const std::filesystem::path& root, std::string_view membership);

/// Runs `work(next)` on `threads` threads, including the caller's. `next()` hands out the task numbers 0, 1, 2 and so
/// on, each once. After any thread has thrown, it hands out only the largest number, so the caller's `WorkLimit` stops
/// all. Code that runs inside the server uses this rather than oneTBB, which ThreadSanitizer cannot follow.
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
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, run));
    run();
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace chemin
