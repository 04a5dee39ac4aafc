#pragma once

#include <list>

#include "engine/live_profile.hpp"
#include "routing/transit/runs.hpp"
#include "routing/transit/stop_links.hpp"

namespace chemin {

/// Keeps the values that were used last. Any thread may call it, and waits only for the value that it wants.
template <class Key, class Value>
class RecentValues {
public:
    explicit RecentValues(std::size_t capacity) : capacity_{capacity} {}

    /// `derive` returns a shared pointer.
    std::shared_ptr<const Value> get(const Key& key, auto derive) { return slot_of(key).get(derive); }

private:
    using Slot = Lazy<std::shared_ptr<const Value>>;

    Slot slot_of(const Key& key) {
        const std::scoped_lock lock{mutex_};
        const auto found = std::ranges::find(slots_, key, &std::pair<Key, Slot>::first);
        found == slots_.end() ? slots_.push_front({key, {}}) : slots_.splice(slots_.begin(), slots_, found);
        if (slots_.size() > capacity_) slots_.pop_back();
        return slots_.front().second;
    }

    std::size_t capacity_;
    std::mutex mutex_;
    std::list<std::pair<Key, Slot>> slots_;
};

/// What searches derive from one map's timetable.
struct TransitCache {
    RecentValues<std::pair<transit::Time, Direction>, transit::Runs> runs{8};
    /// By profile, its weights, and the radius.
    RecentValues<std::tuple<std::string, WeightsVersion, transit::Seconds>, transit::StopLinks> links{8};
};

}  // namespace chemin
