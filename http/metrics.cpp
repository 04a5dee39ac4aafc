#include "http/metrics.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "support/text.hpp"

namespace chemin {
namespace {

/// The last place stands for all that is not listed.
std::size_t place_in(const auto& list, const auto& value) {
    return static_cast<std::size_t>(std::find(list.begin(), list.end() - 1, value) - list.begin());
}

}  // namespace

void Metrics::count_request(std::string_view target, unsigned status, double seconds) {
    Service& service = services_[place_in(kServices, cut(cut(target, '/').second, '/').first)];
    ++service.by_status[place_in(kStatuses, status)];
    ++service.by_time[std::ranges::lower_bound(kBuckets, seconds) - kBuckets.begin()];
    service.nanoseconds += static_cast<std::uint64_t>(seconds * 1e9);
}

std::string Metrics::report() const {
    std::string text;
    const auto declare = [&](std::string_view name, std::string_view type, std::string_view help) {
        text += fmt::format("# HELP chemin_{0} {2}\n# TYPE chemin_{0} {1}\n", name, type, help);
    };
    const auto single = [&](std::string_view name, std::size_t value, std::string_view help) {
        declare(name, name.ends_with("_total") ? "counter" : "gauge", help);
        text += fmt::format("chemin_{} {}\n", name, value);
    };
    single("connections", connections, "Open connections.");
    single("queued_requests", queued_requests, "Heavy requests that are waiting or under way.");
    single("buffered_bytes", buffered_bytes, "Bodies and large replies held for clients.");
    single("cache_hits_total", cache_hits, "Routes answered from the cache.");
    single("reloads_total", reloads, "Maps swapped in.");
    single("failed_reloads_total", failed_reloads, "New maps refused.");

    declare("requests_total", "counter", "Requests answered.");
    for (std::size_t i = 0; i < kServices.size(); ++i) {
        for (std::size_t j = 0; j < kStatuses.size(); ++j) {
            const std::uint64_t count = services_[i].by_status[j];
            if (j == 0 || count > 0)
                text += fmt::format("chemin_requests_total{{service=\"{}\",status=\"{}\"}} {}\n", kServices[i],
                                    kStatuses[j], count);
        }
    }
    declare("request_duration_seconds", "histogram", "From having read a request to having its reply.");
    for (std::size_t i = 0; i < kServices.size(); ++i) {
        const auto sample = [&](std::string_view part, std::string_view label, auto value) {
            text += fmt::format("chemin_request_duration_seconds_{}{{service=\"{}\"{}}} {}\n", part, kServices[i],
                                label, value);
        };
        std::uint64_t count = 0;
        for (std::size_t j = 0; j <= kBuckets.size(); ++j) {
            sample("bucket", j < kBuckets.size() ? fmt::format(",le=\"{}\"", kBuckets[j]) : ",le=\"+Inf\"",
                   count += services_[i].by_time[j]);
        }
        sample("sum", "", static_cast<double>(services_[i].nanoseconds) / 1e9);
        sample("count", "", count);
    }
    return text;
}

}  // namespace chemin
