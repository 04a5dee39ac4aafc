#include "http/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace chemin {
namespace {

/// Labels come from this list alone, so no client can add one. The last stands for all that is not listed.
constexpr auto kServiceLabels = std::to_array<std::string_view>(
    {"route", "nearest", "table", "trip", "match", "isochrone", "compare", "search", "reverse", "fleet", "journey",
     "accessibility", "tiles", "traffic", "prices", "realtime", "other"});

/// The cache of weights keeps its own counts, so these need no registry.
std::vector<prometheus::MetricFamily> families_of(const WeightCache::Statistics& cache) {
    std::vector<prometheus::MetricFamily> families;
    const auto add = [&](const std::string& name, const std::string& help, std::size_t value) {
        prometheus::ClientMetric metric;
        metric.counter.value = metric.gauge.value = static_cast<double>(value);
        const auto type = name.ends_with("_total") ? prometheus::MetricType::Counter : prometheus::MetricType::Gauge;
        families.push_back({"chemin_weight_cache_" + name, help, type, {metric}});
    };
    add("bytes", "Held by hierarchies for requests' own weights.", cache.bytes);
    add("budget_bytes", "The most that they may hold.", cache.budget);
    add("hierarchies", "How many they are.", cache.hierarchies);
    add("hits_total", "Requests with their own weights that found a hierarchy for them.", cache.hits);
    add("misses_total", "Requests with their own weights that found none.", cache.misses);
    add("customizations_total", "Hierarchies made for requests' own weights, or as bounds for them.",
        cache.customizations);
    add("evictions_total", "Hierarchies freed to make room.", cache.evictions);
    return families;
}

}  // namespace

struct Metrics::Families {
    /// Looked up once, since a family finds a series by hashing its labels under a lock.
    struct OfService {
        prometheus::Counter* successes = nullptr;
        prometheus::Histogram* durations = nullptr;
    };

    Families() {
        auto& durations = prometheus::BuildHistogram()
                              .Name("chemin_request_duration_seconds")
                              .Help("From having read a request to having its reply.")
                              .Register(registry);
        const prometheus::Histogram::BucketBoundaries buckets{1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10};
        for (std::size_t i = 0; i < services.size(); ++i)
            services[i] = {&requests_of(i, 200),
                           &durations.Add({{"service", std::string{kServiceLabels[i]}}}, buckets)};
    }

    prometheus::Counter& requests_of(std::size_t service, unsigned status) {
        return requests.Add({{"service", std::string{kServiceLabels[service]}}, {"status", std::to_string(status)}});
    }
    prometheus::Family<prometheus::Counter>& counters(const std::string& name, const std::string& help) {
        return prometheus::BuildCounter().Name("chemin_" + name).Help(help).Register(registry);
    }
    prometheus::Gauge& gauge(const std::string& name, const std::string& help) {
        return prometheus::BuildGauge().Name("chemin_" + name).Help(help).Register(registry).Add({});
    }

    prometheus::Registry registry;
    prometheus::Family<prometheus::Counter>& requests = counters("requests_total", "Requests answered.");
    prometheus::Counter& cache_hits = counters("cache_hits_total", "Routes answered from the cache.").Add({});
    prometheus::Counter& reloads = counters("reloads_total", "Maps swapped in.").Add({});
    prometheus::Counter& failed_reloads = counters("failed_reloads_total", "New maps refused.").Add({});
    prometheus::Gauge& connections = gauge("connections", "Open connections.");
    prometheus::Gauge& queued_requests = gauge("queued_requests", "Heavy requests that are waiting or under way.");
    prometheus::Gauge& buffered_bytes = gauge("buffered_bytes", "Bodies and large replies held for clients.");
    prometheus::Gauge& reply_cache_bytes = gauge("reply_cache_bytes", "Held by the cache of routes.");
    std::array<OfService, kServiceLabels.size()> services;
};

Metrics::Metrics() : families_{std::make_unique<Families>()} {}

Metrics::~Metrics() = default;

void Metrics::count_request(std::string_view target, unsigned status, double seconds) {
    const std::string_view name = cut(cut(target, '/').second, '/').first;
    const std::size_t service = named<std::size_t>(kServiceLabels, name).value_or(kServiceLabels.size() - 1);
    const Families::OfService& series = families_->services[service];
    (status == 200 ? *series.successes : families_->requests_of(service, status)).Increment();
    series.durations->Observe(seconds);
}

void Metrics::count_cache_hit() { families_->cache_hits.Increment(); }

void Metrics::count_reload(bool has_succeeded) {
    (has_succeeded ? families_->reloads : families_->failed_reloads).Increment();
}

std::string Metrics::report(const Caches& caches) {
    families_->connections.Set(static_cast<double>(connections));
    families_->queued_requests.Set(static_cast<double>(queued_requests));
    families_->buffered_bytes.Set(static_cast<double>(buffered_bytes));
    families_->reply_cache_bytes.Set(static_cast<double>(caches.reply_bytes));
    std::vector<prometheus::MetricFamily> all = families_->registry.Collect();
    std::ranges::move(families_of(caches.weights), std::back_inserter(all));
    return prometheus::TextSerializer{}.Serialize(all);
}

}  // namespace chemin
