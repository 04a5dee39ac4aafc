#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/method/own_hierarchy.hpp"
#include "engine/method/weight_key.hpp"
#include "support/parallel.hpp"

namespace chemin {

/// Hierarchies for requests' own weights, within a budget of bytes. Any thread may call any member.
///
/// A weighting earns one once the searches under it have cost about as much as a customization, which never wastes more
/// than half of the work (Karlin et al., "Competitive Snoopy Caching", 1988). The same work also counts for some
/// coarser weightings, whose hierarchies give bounds to requests that never repeat. When room is short, the cache keeps
/// what is used most (as in Einziger, Friedman and Manes, "TinyLFU", 2017).
class WeightCache {
public:
    using Shared = std::shared_ptr<const OwnHierarchy>;

    struct Candidate {
        WeightKey key;
        WeightingSet weightings;
        bool is_bound = false;  ///< Whether it is wanted as a bound, and not as a request's own weights.
    };

    /// What one request that had no hierarchy of its own has done.
    struct Miss {
        std::span<const Candidate> candidates;
        std::span<const Shared> bounds;  ///< Those that it used.
        std::size_t work;                ///< In settled vertices.
    };

    struct Statistics {
        std::size_t budget = 0;
        std::size_t bytes = 0;
        std::size_t hierarchies = 0;
        std::size_t hits = 0;
        std::size_t misses = 0;
        std::size_t customizations = 0;
        std::size_t evictions = 0;
    };

    explicit WeightCache(std::size_t budget) { statistics_.budget = budget; }

    /// Null if the key has no hierarchy under the profile's weights.
    Shared find(const LiveProfile& profile, const WeightKey& key) const;
    std::vector<Shared> all_of(const LiveProfile& profile) const;

    /// Starts to customize the first of the candidates that has earned a hierarchy, as a `BackgroundTask`. Only one is
    /// under way at a time. The future is invalid if none was started.
    std::shared_future<void> customize_earned(const LiveProfile& profile, std::span<const Candidate> candidates);
    /// The same, and on a small map waits a little for it. False if it did not wait.
    bool await_earned(const LiveProfile& profile, std::span<const Candidate> candidates);

    /// Customizes on the caller's thread and all other cores, and keeps the result if there is room.
    Shared customize_now(const LiveProfile& profile, const Candidate& candidate);

    // A request calls one of these when it has been answered.

    /// `is_hit` is false if the request had to customize the hierarchy first.
    void count_use(const WeightKey& key, bool is_hit);
    /// For a request in time that has found all that it asked for.
    void count_hits(std::span<const Shared> used);
    void count_miss(const Miss& miss);

    /// Frees the hierarchies that are outdated by `profiles`, and takes a new budget.
    void update(std::span<const LiveProfile> profiles, std::size_t budget);

    Statistics statistics() const;

private:
    /// What is known of a key that has no hierarchy.
    struct Demand {
        std::size_t uses = 0;
        std::size_t work = 0;
        /// The most that its hierarchy has grown to. It needs that much room to come back, or it would be evicted
        /// again.
        std::size_t peak_bytes = 0;
    };

    struct Entry {
        WeightKey key;
        WeightsVersion version;
        Shared held;
        std::size_t customized_bytes;
        std::size_t uses;
        bool is_bound;  ///< No request has had these very weights.

        std::size_t bytes() const { return customized_bytes + held->derived_bytes(); }
    };

    /// Which entries would have to make room for a candidate. Nothing if it has not the right to that room.
    std::optional<std::vector<WeightKey>> victims_for(const Candidate& candidate, std::size_t bytes) const;
    void admit(const LiveProfile& profile, const Candidate& candidate, const Shared& hierarchy);
    void drop(const WeightKey& key);
    /// Makes a key that an update has outdated earn its hierarchy anew.
    void pay_again(const WeightKey& key);
    void shrink_to_budget();
    void age(bool is_recurring);
    std::size_t held_bytes(bool of_bounds_only = false) const;

    mutable std::mutex mutex_;
    std::vector<Entry> entries_;
    std::unordered_map<std::size_t, Demand> demands_;  ///< By the hash of the key. A collision only mixes two counts.
    std::optional<std::vector<WeightsVersion>> current_versions_;  ///< Nothing before the first update.
    Statistics statistics_;
    std::size_t requests_ = 0;
    std::size_t recurring_requests_ = 0;
    std::mutex starting_;                        ///< Guards the next.
    std::optional<BackgroundTask> customizing_;  ///< Last, since destroying it waits for the thread that uses the rest.
};

}  // namespace chemin
