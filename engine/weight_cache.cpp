#include "engine/weight_cache.hpp"

#include <algorithm>
#include <utility>

namespace chemin {
namespace {

/// After this many uses, all counts are halved, so that what was popular long ago gives way.
constexpr std::size_t kAgingPeriod = 256;

/// The margin keeps keys that are about as popular from pushing each other out in turn.
bool outweighs(std::size_t uses, std::size_t rival_uses) { return uses > 2 * rival_uses + 8; }

}  // namespace

std::size_t WeightCache::Entry::bytes() const {
    if (!held) return 0;
    const WeightedHierarchy* hierarchy = held->find();
    return customized_bytes + (hierarchy != nullptr ? hierarchy->derived_bytes() : 0);
}

std::shared_ptr<const WeightedHierarchy> WeightCache::use(const Key& key, const Recipe& recipe) {
    std::unique_lock lock{mutex_};
    Entry& entry = count_use(key);
    // An update has overtaken this request.
    if (recipe.version < entry.version) return nullptr;
    if (std::exchange(entry.version, recipe.version) != recipe.version) entry.held = nullptr;
    if (!entry.held) {
        if (!make_room(entry, recipe.bytes)) return nullptr;
        entry.customized_bytes = recipe.bytes;
        entry.held = std::make_shared<const Lazy<WeightedHierarchy>>();
    }
    const auto held = entry.held;
    shrink_to_budget();
    // Other keys are served while this one is customized.
    lock.unlock();
    return {held, &held->get(recipe.customize)};
}

WeightCache::Entry& WeightCache::count_use(const Key& key) {
    if (++uses_since_aging_ == kAgingPeriod) {
        uses_since_aging_ = 0;
        for (Entry& entry : entries_) entry.uses /= 2;
        std::erase_if(entries_, [](const Entry& entry) { return entry.uses == 0 && !entry.held; });
    }
    const auto known = std::ranges::find(entries_, key, &Entry::key);
    Entry& entry = known != entries_.end() ? *known : entries_.emplace_back(Entry{key});
    ++entry.uses;
    return entry;
}

bool WeightCache::make_room(const Entry& wanted, std::size_t bytes) {
    std::vector<Entry*> rivals;
    for (Entry& entry : entries_) {
        if (entry.held && outweighs(wanted.uses, entry.uses)) rivals.push_back(&entry);
    }
    std::ranges::sort(rivals, {}, &Entry::uses);
    std::size_t evicted = 0;
    for (std::size_t needed = held_bytes() + bytes; needed > budget_; needed -= rivals[evicted++]->bytes()) {
        if (evicted == rivals.size()) return false;
    }
    for (Entry* rival : std::span{rivals}.first(evicted)) rival->held = nullptr;
    return true;
}

// A hierarchy grows when a table first needs its columns.
void WeightCache::shrink_to_budget() {
    const auto rank = [](const Entry& entry) { return std::pair{!entry.held, entry.uses}; };
    while (held_bytes() > budget_) std::ranges::min_element(entries_, {}, rank)->held = nullptr;
}

void WeightCache::keep_only(std::span<const LiveProfile> profiles) {
    const std::scoped_lock lock{mutex_};
    for (Entry& entry : entries_) {
        const auto profile = std::ranges::find(profiles, entry.key.profile, &LiveProfile::name);
        const WeightsVersion version =
            profile != profiles.end() ? profile->version(entry.key.metric) : WeightsVersion{};
        if (std::exchange(entry.version, version) != version) entry.held = nullptr;
    }
    shrink_to_budget();
}

std::size_t WeightCache::bytes() const {
    const std::scoped_lock lock{mutex_};
    return held_bytes();
}

std::size_t WeightCache::held_bytes() const {
    std::size_t sum = 0;
    for (const Entry& entry : entries_) sum += entry.bytes();
    return sum;
}

}  // namespace chemin
