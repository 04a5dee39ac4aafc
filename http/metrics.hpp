#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>

#include "engine/method/weight_cache.hpp"

namespace chemin {

/// Counts what a server does, for Prometheus. Any thread may call any member.
class Metrics {
public:
    /// What the caches say of themselves when a report is asked for.
    struct Caches {
        std::size_t reply_bytes = 0;
        WeightCache::Statistics weights;
    };

    Metrics();
    ~Metrics();
    Metrics(const Metrics&) = delete;
    Metrics& operator=(const Metrics&) = delete;

    void count_request(std::string_view target, unsigned status, double seconds);
    void count_cache_hit();
    void count_reload(bool has_succeeded);

    /// In Prometheus's text format.
    std::string report(const Caches& caches);

    // The server admits work by these, so they are whole numbers of its own. A report copies them into gauges.
    std::atomic<std::size_t> connections = 0;
    std::atomic<std::size_t> queued_requests = 0;
    std::atomic<std::size_t> buffered_bytes = 0;

private:
    struct Families;

    std::unique_ptr<Families> families_;
};

}  // namespace chemin
