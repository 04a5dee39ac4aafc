#include "routing/table/shortlists.hpp"

#include <utility>

#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// For each slot of the sweeps, the nearest targets that are known so far, in order.
class Buckets {
public:
    Buckets(std::size_t slots, std::size_t targets, std::size_t width)
        : width_{width}, entries_(slots * width, kNone), merged_(width), taken_in_(targets) {}

    void seed(std::uint32_t slot, std::size_t target) { entries_[slot * width_] = target; }

    /// Offers `to` the targets of `from`, each dearer by `weight`.
    void relax(std::uint32_t from, std::uint32_t to, Weight weight) {
        const Entry* offered = &entries_[from * width_];
        const Entry* known = &entries_[to * width_];
        const Entry step = Entry{weight} << 32;
        if (*offered + step >= known[width_ - 1]) return;
        // Each list has distinct targets, so neither runs out before the merged one is full.
        ++merges_;
        for (std::size_t count = 0; count < width_;) {
            const Entry next = *offered + step < *known ? *offered++ + step : *known++;
            if (next == kNone || std::exchange(taken_in_[target_of(next)], merges_) != merges_) merged_[count++] = next;
        }
        std::ranges::copy(merged_, &entries_[to * width_]);
    }

    std::vector<NearTarget> at(std::uint32_t slot) const {
        std::vector<NearTarget> targets;
        for (const Entry entry : std::span{entries_}.subspan(slot * width_, width_)) {
            if (entry != kNone) targets.push_back({static_cast<Cost>(entry >> 32), target_of(entry)});
        }
        return targets;
    }

private:
    /// A cost in the high 32 bits and a target in the low 32, so that one comparison orders by both.
    using Entry = std::uint64_t;
    static constexpr Entry kNone = Entry{Hierarchy::kMaxDistance} << 32;

    static std::uint32_t target_of(Entry entry) { return static_cast<std::uint32_t>(entry); }

    std::size_t width_;
    std::vector<Entry> entries_;
    std::vector<Entry> merged_;
    std::vector<std::size_t> taken_in_;  ///< The last merge that took each target.
    std::size_t merges_ = 0;
};

}  // namespace

std::vector<std::vector<NearTarget>> find_shortlists(const Rphast::Selection& selection, std::size_t count) {
    const auto& [sources, targets] = selection.slots_of_places;
    const auto& [above_sources, above_targets] = *selection.plans;
    WorkLimit::spend(selection.slot_count * count / 4);
    Buckets buckets{selection.slot_count, targets.size(), count};
    for (std::size_t target = 0; target < targets.size(); ++target) buckets.seed(targets[target], target);
    for (std::size_t step = above_targets.steps.size() - 1; step > 0; --step) {
        for (const auto [upper, weight] : above_targets.arcs_of(step))
            buckets.relax(above_targets.steps[step].slot, upper, weight);
    }
    for (std::size_t step = 1; step < above_sources.steps.size(); ++step) {
        for (const auto [upper, weight] : above_sources.arcs_of(step))
            buckets.relax(upper, above_sources.steps[step].slot, weight);
    }
    std::vector<std::vector<NearTarget>> shortlists;
    shortlists.reserve(sources.size());
    for (const std::uint32_t slot : sources) shortlists.push_back(buckets.at(slot));
    return shortlists;
}

}  // namespace chemin
