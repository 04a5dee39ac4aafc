#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace chemin {

/// Threads of low priority, for the requests that would hold up an event loop. Clients share them fairly: the next
/// job is of the client with the fewest under way, and a full queue drops the jobs of the client with the most.
class WorkerPool {
public:
    struct Job {
        std::string client;
        const void* owner = nullptr;  ///< Names the job for `withdraw`.
        /// Exactly one of these two is called, on any thread.
        std::function<void()> run;
        std::function<void()> refuse;
    };

    /// One more thread is kept for clients who have no job under way. `most_jobs` counts those under way too, and so
    /// does `gauge`, which pools may share.
    WorkerPool(std::size_t threads, std::size_t most_jobs, std::atomic<std::size_t>& gauge);
    /// Waits for all jobs.
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    void submit(Job job);
    /// Refuses the owner's job, if it is still waiting.
    void withdraw(const void* owner);

private:
    struct Share {
        std::size_t jobs = 0;
        std::size_t running = 0;
    };
    using Jobs = std::list<Job>;

    void work();
    Jobs::iterator next_job();
    void forget(const std::string& client);
    void refuse(Jobs::iterator job, std::unique_lock<std::mutex>& lock);

    std::size_t shared_threads_;
    std::size_t most_jobs_;
    std::atomic<std::size_t>& gauge_;

    std::mutex mutex_;
    std::condition_variable changed_;
    Jobs waiting_;
    std::map<std::string, Share> shares_;
    std::size_t running_ = 0;
    bool is_finishing_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace chemin
