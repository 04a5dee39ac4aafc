#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "http/api.hpp"

namespace chemin {

/// Threads of low priority for the requests that would hold up an event loop.
class WorkerPool {
public:
    using Job = std::function<void(Api&)>;

    WorkerPool(Site& site, std::size_t threads);

    /// False if the site's limit of waiting requests is reached.
    bool submit(Job job);
    /// Waits for the jobs under way.
    void stop() { threads_.clear(); }

private:
    void work(const std::stop_token& stop);

    Site& site_;
    std::mutex mutex_;
    std::condition_variable_any has_job_;
    std::deque<Job> jobs_;
    std::vector<const Api*> idle_;  ///< The last one takes the next job, since its memory is the warmest.
    std::vector<std::jthread> threads_;
};

}  // namespace chemin
