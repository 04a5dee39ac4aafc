#pragma once

#include <algorithm>
#include <mutex>

#include "graph/ids.hpp"
#include "support/lazy_array.hpp"

// Of the hundreds of changes from a run, only a few ever bring anyone to any stop sooner (Witt, "Trip-based public
// transit routing", 2015). A search that follows only those is several times as fast. But finding them costs as much as
// many searches, and any update outdates them. So they are used only once that many searches have been made without.
//
// They serve journeys between stops. For a goal anywhere on the streets, each stop at which one may get off matters,
// and that leaves so many changes that a search is quicker without.
namespace chemin::transit {

using HaltId = Id<struct HaltTag>;  ///< One of the halts of all routes.

struct Shortcut {
    HaltId from;
    HaltId to;
    std::uint32_t run;  ///< Of the route of `to`.

    auto operator<=>(const Shortcut&) const = default;
};

/// For each run, its shortcuts, in the order of its halts.
using Shortcuts = LazyArray<std::vector<Shortcut>>;

/// Those of one set of runs, for the few sets of changes that were used last. Any thread may call it.
class ShortcutCache {
public:
    /// Counts a search with the changes of a serial number. Returns their shortcuts if they have earned them.
    std::shared_ptr<const Shortcuts> count_search(std::uint64_t changes, std::size_t run_count) {
        // A search costs about as much as the shortcuts of three runs, and most runs are on days that it never reaches.
        constexpr std::size_t kRunsPerSearch = 8;
        constexpr std::size_t kMostEntries = 4;
        const std::scoped_lock lock{mutex_};
        auto own = std::ranges::find(entries_, changes, &Entry::changes);
        if (own == entries_.end()) {
            entries_.resize(std::min(entries_.size(), kMostEntries - 1));
            own = entries_.insert(entries_.end(), {changes});
        }
        std::rotate(entries_.begin(), own, own + 1);
        Entry& entry = entries_.front();
        ++entry.searches;
        if (!entry.shortcuts && entry.searches * kRunsPerSearch > run_count)
            entry.shortcuts = std::make_shared<const Shortcuts>(run_count);
        return entry.shortcuts;
    }

private:
    struct Entry {
        std::uint64_t changes;
        std::size_t searches = 0;
        std::shared_ptr<const Shortcuts> shortcuts{};
    };

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace chemin::transit
