#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/live_profile.hpp"

namespace chemin {

/// Hierarchies for weights that are not a profile's own, within a budget of bytes. Any thread may call any member.
///
/// It counts how often each key is asked for, also those that it does not hold, and keeps the keys that are used most
/// (as in Einziger, Friedman and Manes, "TinyLFU", 2017). A customization costs as much as a hundred searches without
/// it, so a key must be used far more than another to take its place.
class WeightCache {
public:
    /// Equal for all requests with the same weights, however they spell them.
    struct Key {
        std::string profile;
        Metric metric = Metric::fastest;
        Traits excluded{};

        bool operator==(const Key&) const = default;
    };

    /// How the hierarchy of a key is made, if it has to be.
    struct Recipe {
        WeightsVersion version;  ///< Of the metric's weights, in the request's snapshot.
        std::size_t bytes;
        std::function<WeightedHierarchy()> customize;
    };

    explicit WeightCache(std::size_t budget) : budget_{budget} {}

    /// The hierarchy of `key`, if it has one or has earned one. Otherwise null.
    std::shared_ptr<const WeightedHierarchy> find(const Key& key, const Recipe& recipe);

    /// Counts a request that called `find`, once it has been answered. A first attempt that was given up does not
    /// count.
    void count_use(const Key& key);

    /// Frees the hierarchies that are outdated by `profiles`, and takes a new budget. The counts stay, so popular keys
    /// come back first.
    void update(std::span<const LiveProfile> profiles, std::size_t budget);

    std::size_t bytes() const;
    std::size_t budget() const { return budget_; }

private:
    struct Entry {
        Key key;
        std::size_t uses = 0;
        WeightsVersion version{};
        std::size_t customized_bytes = 0;
        /// The most that it has grown to. It needs that much room to come back, or it would be evicted again at once.
        std::size_t peak_bytes = 0;
        std::shared_ptr<const Lazy<WeightedHierarchy>> held{};  ///< Null while the key has no room.

        std::size_t bytes() const;
    };

    bool make_room(const Entry& wanted, std::size_t bytes);
    std::size_t held_bytes() const;
    void shrink_to_budget();

    std::atomic<std::size_t> budget_;
    mutable std::mutex mutex_;
    std::vector<Entry> entries_;
    std::size_t uses_since_aging_ = 0;
};

}  // namespace chemin
