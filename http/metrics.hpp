#pragma once

#include <array>
#include <atomic>
#include <string>
#include <string_view>

namespace chemin {

/// Counts what a server does. Any thread may call any member.
class Metrics {
public:
    void count_request(std::string_view target, unsigned status, double seconds);
    /// In Prometheus's text format.
    std::string report() const;

    std::atomic<std::size_t> connections = 0;
    std::atomic<std::size_t> queued_requests = 0;
    std::atomic<std::size_t> buffered_bytes = 0;
    std::atomic<std::size_t> cache_hits = 0;
    std::atomic<std::size_t> reloads = 0;
    std::atomic<std::size_t> failed_reloads = 0;

private:
    /// Labels come from these lists alone, so no client can add one.
    static constexpr auto kServices = std::to_array<std::string_view>(
        {"route", "nearest", "table", "trip", "match", "isochrone", "compare", "tiles", "traffic", "prices", "other"});
    static constexpr auto kStatuses = std::to_array<unsigned>({200, 204, 400, 401, 403, 404, 405, 413, 414, 503, 500});
    static constexpr auto kBuckets = std::to_array({1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0});

    struct Service {
        std::array<std::atomic<std::uint64_t>, kStatuses.size()> by_status{};
        std::array<std::atomic<std::uint64_t>, kBuckets.size() + 1> by_time{};
        std::atomic<std::uint64_t> nanoseconds = 0;
    };

    std::array<Service, kServices.size()> services_;
};

}  // namespace chemin
