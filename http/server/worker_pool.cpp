#include "http/server/worker_pool.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace chemin {

WorkerPool::WorkerPool(Site& site, std::size_t threads) : site_{site} {
    while (threads_.size() < threads) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

bool WorkerPool::submit(Job job) {
    const std::scoped_lock lock{mutex_};
    if (site_.metrics.queued_requests >= site_.limits.queued_requests) return false;
    ++site_.metrics.queued_requests;
    jobs_.push_back(std::move(job));
    has_job_.notify_all();
    return true;
}

void WorkerPool::work(const std::stop_token& stop) {
    constexpr int kNicer = 5;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + kNicer);  // On Linux, this is per thread.
    Api api{site_};
    for (std::unique_lock lock{mutex_};; lock.lock()) {
        idle_.push_back(&api);
        if (!has_job_.wait(lock, stop, [&] { return !jobs_.empty() && idle_.back() == &api; })) return;
        idle_.pop_back();
        if (jobs_.size() > 1) has_job_.notify_all();
        const Job job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job(api);
        --site_.metrics.queued_requests;
    }
}

}  // namespace chemin
