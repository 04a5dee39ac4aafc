#pragma once

// clang-format off
#include <utility>  // Asio 1.74 forgets it.
// clang-format on

#include <sys/resource.h>
#include <unistd.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <thread>
#include <vector>

#include "http/api.hpp"

namespace chemin::server {

/// Threads of low priority, for the requests that would hold up an event loop.
class WorkerPool {
public:
    WorkerPool(Api& api, std::size_t thread_count)
        : queued_{api.metrics().queued_requests}, most_queued_{api.settings().limits.queued_requests} {
        while (threads_.size() < thread_count) {
            threads_.emplace_back([this] {
                constexpr int kNicer = 5;
                setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + kNicer);  // Per thread, on Linux.
                jobs_.run();
            });
        }
    }
    ~WorkerPool() { finish(); }
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    /// False if the limit of waiting requests is reached.
    bool submit(auto job) {
        if (queued_++ >= most_queued_) {
            --queued_;
            return false;
        }
        post(jobs_, [this, own = std::move(job)]() mutable {
            own();
            --queued_;
        });
        return true;
    }

    /// Waits for all jobs. No more may be submitted.
    void finish() {
        work_.reset();
        threads_.clear();
    }

private:
    std::atomic<std::size_t>& queued_;
    std::size_t most_queued_;
    boost::asio::io_context jobs_;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work_{jobs_.get_executor()};
    std::vector<std::jthread> threads_;
};

}  // namespace chemin::server
