#pragma once

#include <chrono>

#include "routing/router.hpp"
#include "routing/table/rphast.hpp"
#include "support/pool.hpp"

namespace chemin {

/// Lends the arrays that searches work in. Each kind is taken only by a search that needs it, so memory follows the
/// searches under way, not threads times profiles times algorithms. Any thread may call any member.
class WorkspacePool {
public:
    /// What one request has borrowed. One thread at a time may use it, and the pool must outlive it.
    class Lease {
    public:
        explicit Lease(WorkspacePool& pool) : router_{pool.routers_}, rphast_{pool.rphasts_}, pool_{pool} {}
        ~Lease() {
            if (Router* router = router_.find()) router->release();
        }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;

        Router& router() { return router_.get(pool_.searches_); }
        Rphast& rphast() { return rphast_.get(); }

    private:
        Borrowed<Router> router_;
        Borrowed<Rphast> rphast_;
        WorkspacePool& pool_;
    };

    /// Frees what nobody has borrowed for `idle_time`, apart from one of each kind.
    void trim(std::chrono::steady_clock::duration idle_time) {
        const auto time = std::chrono::steady_clock::now() - idle_time;
        routers_.trim(time);
        rphasts_.trim(time);
        searches_.trees.trim(time);
        searches_.potentials.trim(time);
    }

    /// How many workspaces of all kinds wait to be borrowed.
    std::size_t idle_count() const {
        return routers_.idle_count() + rphasts_.idle_count() + searches_.trees.idle_count() +
               searches_.potentials.idle_count();
    }

private:
    SearchPools searches_;  ///< The routers borrow from these, so they are destroyed last.
    Pool<Router> routers_;
    Pool<Rphast> rphasts_;
};

}  // namespace chemin
