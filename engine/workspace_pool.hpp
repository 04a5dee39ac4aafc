#pragma once

#include <atomic>
#include <chrono>

#include "routing/router.hpp"
#include "routing/table/rphast.hpp"
#include "support/pool.hpp"

namespace chemin {

/// Lends the arrays that searches work in. Each kind is taken only by a search that needs it, so memory follows the
/// searches under way, not threads times profiles times algorithms. Any thread may call any member.
class WorkspacePool {
public:
    using Clock = std::chrono::steady_clock;

    /// How long a workspace may lie unused before it is freed.
    static constexpr std::chrono::seconds kIdleTime{2};

    /// What one request has borrowed. One thread at a time may use it, and the pool must outlive it.
    class Lease {
    public:
        explicit Lease(WorkspacePool& pool) : router_{pool.routers_}, rphast_{pool.rphasts_}, pool_{pool} {}
        ~Lease() {
            if (Router* router = router_.find()) router->release();
            pool_.trim_if_due();
        }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;

        Router& router() { return router_.get(pool_.searches_); }
        /// As in `PathFinder`.
        std::size_t graph_work() const { return router_.find() != nullptr ? router_.find()->finder().graph_work() : 0; }

        Rphast& rphast() { return rphast_.get(); }

    private:
        Borrowed<Router> router_;
        Borrowed<Rphast> rphast_;
        WorkspacePool& pool_;
    };

    /// Frees what nobody has borrowed for `idle_time`, apart from one of each kind that routes need. The end of a
    /// request does this now and then; a server also calls it while none come.
    void trim(Clock::duration idle_time = kIdleTime) {
        const auto time = Clock::now() - idle_time;
        routers_.trim(time);
        rphasts_.trim(time, 0);  // A large table leaves tens of megabytes.
        searches_.trees.trim(time);
        searches_.potentials.trim(time);
        searches_.mixed_potentials.trim(time);
        searches_.timed_searches.trim(time);
        searches_.frontier_searches.trim(time);
        searches_.lane_memories.trim(time, 0);
        searches_.cell_sweeps.trim(time, 0);
    }

    /// How many workspaces of all kinds wait to be borrowed.
    std::size_t idle_count() const {
        return routers_.idle_count() + rphasts_.idle_count() + searches_.trees.idle_count() +
               searches_.potentials.idle_count() + searches_.mixed_potentials.idle_count();
    }

private:
    void trim_if_due() {
        const Clock::time_point now = Clock::now();
        if (now < next_trim_.load(std::memory_order_relaxed)) return;
        next_trim_ = now + kIdleTime;
        trim();
    }

    std::atomic<Clock::time_point> next_trim_{};
    SearchPools searches_;  ///< The routers borrow from these, so they are destroyed last.
    Pool<Router> routers_;
    Pool<Rphast> rphasts_;
};

}  // namespace chemin
