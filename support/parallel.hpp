#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace chemin {

inline std::size_t core_count() { return std::max(std::thread::hardware_concurrency(), 1U); }

/// Runs `work(next)` on `threads` threads, including the caller's. `next()` hands out the task numbers 0, 1, 2 and so
/// on, each once. Code that runs inside the server uses this rather than oneTBB, which ThreadSanitizer cannot follow.
void run_in_parallel(std::size_t threads, auto work) {
    std::atomic<std::size_t> counter = 0;
    const auto run = [&] { work([&] { return counter++; }); };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, run));
    run();
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace chemin
