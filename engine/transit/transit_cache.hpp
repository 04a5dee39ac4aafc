#pragma once

#include <boost/multi_index/member.hpp>
#include <boost/multi_index/ordered_index.hpp>
#include <boost/multi_index/sequenced_index.hpp>
#include <boost/multi_index_container.hpp>

#include "engine/live_profile.hpp"
#include "engine/method/weight_key.hpp"
#include "routing/transit/raptor.hpp"
#include "support/pool.hpp"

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

    using Entry = std::pair<Key, Slot>;

    Slot slot_of(const Key& key) {
        const std::scoped_lock lock{mutex_};
        slots_.relocate(slots_.begin(), slots_.push_front({key, {}}).first);
        if (slots_.size() > capacity_) slots_.pop_back();
        return slots_.front().second;
    }

    std::size_t capacity_;
    std::mutex mutex_;
    boost::multi_index_container<
        Entry, boost::multi_index::indexed_by<
                   boost::multi_index::sequenced<>,
                   boost::multi_index::ordered_unique<boost::multi_index::member<Entry, Key, &Entry::first>>>>
        slots_;
};

/// What searches derive from one map's timetable.
struct TransitCache {
    const transit::RunIndex& index_of(const transit::Timetable& timetable) const {
        return index.get([&] { return transit::RunIndex{timetable}; });
    }

    Lazy<transit::RunIndex> index;
    /// The number is the digest of the trip updates.
    RecentValues<std::tuple<transit::SearchClock, transit::Selection, std::uint64_t>, transit::Runs> runs{16};
    /// By profile, the version of its traffic if that closes any road, and whether the traveller has a wheelchair.
    RecentValues<std::tuple<std::string, WeightsVersion, bool>, transit::Doors> doors{8};
    /// The time is their radius.
    RecentValues<std::tuple<WeightKey, WeightsVersion, const transit::Doors*, transit::Seconds>, transit::StopLinks>
        links{8};
    RecentValues<std::pair<const transit::StopLinks*, transit::ChangeOptions>, transit::Changes> changes{8};
    Pool<transit::Raptor> raptors;
};

}  // namespace chemin
