#include "http/worker_pool.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace chemin {

WorkerPool::WorkerPool(std::size_t threads, std::size_t most_jobs, std::atomic<std::size_t>& gauge)
    : shared_threads_{threads}, most_jobs_{most_jobs}, gauge_{gauge} {
    while (threads_.size() <= threads) threads_.emplace_back([this] { work(); });
}

WorkerPool::~WorkerPool() {
    const std::scoped_lock lock{mutex_};
    is_finishing_ = true;
    changed_.notify_all();
}

void WorkerPool::submit(Job job) {
    std::unique_lock lock{mutex_};
    ++shares_[job.client].jobs;
    ++gauge_;
    waiting_.push_back(std::move(job));
    changed_.notify_one();
    if (waiting_.size() + running_ <= most_jobs_) return;
    const auto newest_of_greediest = std::ranges::max_element(
        waiting_.rbegin(), waiting_.rend(), {}, [&](const Job& each) { return shares_[each.client].jobs; });
    refuse(std::prev(newest_of_greediest.base()), lock);
}

void WorkerPool::withdraw(const void* owner) {
    std::unique_lock lock{mutex_};
    if (const auto job = std::ranges::find(waiting_, owner, &Job::owner); job != waiting_.end()) refuse(job, lock);
}

void WorkerPool::refuse(Jobs::iterator job, std::unique_lock<std::mutex>& lock) {
    const Job refused = std::move(*job);
    waiting_.erase(job);
    forget(refused.client);
    lock.unlock();
    refused.refuse();
}

void WorkerPool::forget(const std::string& client) {
    --gauge_;
    if (--shares_[client].jobs == 0) shares_.erase(client);
}

WorkerPool::Jobs::iterator WorkerPool::next_job() {
    const auto running = [&](const Job& job) { return shares_[job.client].running; };
    const auto job = std::ranges::min_element(waiting_, {}, running);
    return job != waiting_.end() && (running_ < shared_threads_ || running(*job) == 0) ? job : waiting_.end();
}

void WorkerPool::work() {
    constexpr int kNicer = 5;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + kNicer);  // Per thread, on Linux.
    std::unique_lock lock{mutex_};
    for (;;) {
        changed_.wait(lock, [&] { return is_finishing_ || next_job() != waiting_.end(); });
        const auto next = next_job();
        if (next == waiting_.end()) return;
        Job job = std::move(*next);
        waiting_.erase(next);
        ++running_;
        ++shares_[job.client].running;
        lock.unlock();
        job.run();
        job.run = job.refuse = nullptr;
        lock.lock();
        --running_;
        --shares_[job.client].running;
        forget(job.client);
    }
}

}  // namespace chemin
