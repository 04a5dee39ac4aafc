#include "engine/method/weight_cache.hpp"

#include <algorithm>
#include <chrono>

#include "engine/method/tuning.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

std::size_t earning_work(const LiveProfile& profile, bool is_bound) {
    return profile.network().graph().vertex_count() / (is_bound ? kTuning.bound_discount : 1);
}

bool outweighs(std::size_t uses, std::size_t rival_uses) { return uses > 2 * rival_uses + kTuning.margin_of_uses; }

}  // namespace

WeightCache::Shared WeightCache::find(const LiveProfile& profile, const WeightKey& key) const {
    const std::scoped_lock lock{mutex_};
    const auto entry = std::ranges::find(entries_, key, &Entry::key);
    if (entry == entries_.end() || entry->version != profile.version(entry->held->weightings.front())) return nullptr;
    return entry->held;
}

std::vector<WeightCache::Shared> WeightCache::all_of(const LiveProfile& profile) const {
    std::vector<Shared> all;
    const std::scoped_lock lock{mutex_};
    all.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        if (entry.version == profile.version(entry.held->weightings.front())) all.push_back(entry.held);
    }
    return all;
}

std::shared_future<void> WeightCache::customize_earned(const LiveProfile& profile,
                                                       std::span<const Candidate> candidates) {
    const std::unique_lock starting{starting_, std::try_to_lock};
    if (!starting) return {};
    std::unique_lock lock{mutex_};
    const auto earned = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
        const auto demand = demands_.find(candidate.key.hash());
        if (demand == demands_.end()) return false;
        const auto [uses, work, peak_bytes] = demand->second;
        const bool has_paid =
            work >= earning_work(profile, candidate.is_bound) || (!candidate.is_bound && uses >= kTuning.enough_uses);
        return has_paid && (uses >= kTuning.least_uses || candidate.weightings.front().period) &&
               victims_for(candidate,
                           std::max(peak_bytes, OwnHierarchy::expected_bytes(profile, candidate.weightings)));
    });
    if (earned == candidates.end()) return {};
    if (customizing_ && customizing_->done().wait_for(std::chrono::seconds{0}) != std::future_status::ready) return {};
    // In a server, the request that waits for it, or does it itself, is to be on a worker and not on an event loop.
    WorkLimit::before_long_work();
    // The others start again, since this one may be all the bound that they need.
    for (const Candidate& candidate : candidates) demands_[candidate.key.hash()].work = 0;
    lock.unlock();
    customizing_.emplace([this, profile, wanted = *earned] {
        admit(profile, wanted, std::make_shared<const OwnHierarchy>(profile, wanted.weightings, 1));
    });
    return customizing_->done();
}

bool WeightCache::await_earned(const LiveProfile& profile, std::span<const Candidate> candidates) {
    const std::shared_future<void> customized = customize_earned(profile, candidates);
    if (!customized.valid() || profile.network().graph().vertex_count() > kTuning.most_vertices_to_wait_for)
        return false;
    customized.wait_for(kTuning.longest_wait);
    return true;
}

WeightCache::Shared WeightCache::customize_now(const LiveProfile& profile, const Candidate& candidate) {
    WorkLimit::before_long_work();
    Shared hierarchy = std::make_shared<const OwnHierarchy>(profile, candidate.weightings, thread_count());
    admit(profile, candidate, hierarchy);
    return hierarchy;
}

void WeightCache::admit(const LiveProfile& profile, const Candidate& candidate, const Shared& hierarchy) {
    const WeightsVersion version = profile.version(candidate.weightings.front());
    const std::size_t bytes = OwnHierarchy::expected_bytes(profile, candidate.weightings);
    const std::scoped_lock lock{mutex_};
    ++statistics_.customizations;
    // An update may have overtaken it, or another request made the same one.
    if (current_versions_ && std::ranges::count(*current_versions_, version) == 0) return pay_again(candidate.key);
    if (std::ranges::count(entries_, candidate.key, &Entry::key) > 0) return;
    const Demand demand = demands_[candidate.key.hash()];
    const auto victims = victims_for(candidate, std::max(bytes, demand.peak_bytes));
    if (!victims) return;
    for (const WeightKey& victim : *victims) drop(victim);
    statistics_.evictions += victims->size();
    entries_.push_back({candidate.key, version, hierarchy, bytes, demand.uses, candidate.is_bound});
    demands_.erase(candidate.key.hash());
}

// Bounds serve requests whose values never repeat, so a client that sends ever new values asks for bounds. They have a
// right to a part of the budget, and even for that they take only the place of what nobody uses any more.
std::optional<std::vector<WeightKey>> WeightCache::victims_for(const Candidate& candidate, std::size_t bytes) const {
    const auto demand = demands_.find(candidate.key.hash());
    const std::size_t uses = demand != demands_.end() ? demand->second.uses : 0;
    const std::size_t bounds_bytes = held_bytes(true);
    const std::size_t bounds_share = statistics_.budget / kTuning.parts_of_budget;
    std::vector<const Entry*> rivals;
    for (const Entry& entry : entries_) {
        const bool is_protected =
            candidate.is_bound && !entry.is_bound && (entry.uses > 1 || bounds_bytes + bytes > bounds_share);
        // A period comes again every day, which cannot be said of weights that were used once.
        const bool gives_way =
            candidate.weightings.front().period && !entry.held->weightings.front().period && entry.uses <= 1;
        if (gives_way || (!is_protected && outweighs(uses, entry.uses))) rivals.push_back(&entry);
    }
    std::ranges::sort(rivals, {}, [&](const Entry* entry) {
        return std::pair{entry->is_bound && bounds_bytes <= bounds_share, entry->uses};
    });
    std::vector<WeightKey> victims;
    for (std::size_t needed = held_bytes() + bytes; needed > statistics_.budget;) {
        if (victims.size() == rivals.size()) return std::nullopt;
        needed -= std::min(needed, rivals[victims.size()]->bytes());
        victims.push_back(rivals[victims.size()]->key);
    }
    return victims;
}

void WeightCache::count_use(const WeightKey& key, bool is_hit) {
    const std::scoped_lock lock{mutex_};
    ++(is_hit ? statistics_.hits : statistics_.misses);
    const auto entry = std::ranges::find(entries_, key, &Entry::key);
    const bool is_recurring = entry != entries_.end() && entry->uses > 0;
    if (entry == entries_.end()) {
        ++demands_[key.hash()].uses;
    } else {
        ++entry->uses;
        entry->is_bound = false;
    }
    // A table adds columns to its hierarchy, so the request may have taken the cache past its budget.
    shrink_to_budget();
    age(is_recurring);
}

void WeightCache::count_hits(std::span<const Shared> used) {
    const std::scoped_lock lock{mutex_};
    ++statistics_.hits;
    for (Entry& entry : entries_) entry.uses += std::ranges::count(used, entry.held) > 0 ? 1 : 0;
    shrink_to_budget();
    age(false);
}

void WeightCache::count_miss(const Miss& miss) {
    const std::scoped_lock lock{mutex_};
    ++statistics_.misses;
    bool is_recurring = false;
    for (const Candidate& candidate : miss.candidates) {
        if (candidate.is_bound && miss.work <= kTuning.unavoidable_work) continue;
        Demand& demand = demands_[candidate.key.hash()];
        is_recurring |= !candidate.is_bound && demand.uses > 0;
        ++demand.uses;
        demand.work += candidate.is_bound ? miss.work - kTuning.unavoidable_work : miss.work;
    }
    for (Entry& entry : entries_) entry.uses += std::ranges::count(miss.bounds, entry.held) > 0 ? 1 : 0;
    shrink_to_budget();
    age(is_recurring);
}

// Only requests that recur make the hierarchies of recurring ones age, so no flood of new values wears those down.
void WeightCache::age(bool is_recurring) {
    const bool ages_all = ++requests_ % kTuning.aging_period == 0;
    const bool ages_recurring = is_recurring && ++recurring_requests_ % kTuning.aging_period == 0;
    for (Entry& entry : entries_) entry.uses /= (entry.is_bound ? ages_all : ages_recurring) ? 2 : 1;
    if (!ages_all) return;
    for (auto& [hash, demand] : demands_) demand = {demand.uses / 2, demand.work / 2, demand.peak_bytes};
    std::erase_if(demands_, [](const auto& keyed) { return keyed.second.uses == 0; });
}

// Its uses are remembered, so that a popular key comes back first.
void WeightCache::drop(const WeightKey& key) {
    const auto entry = std::ranges::find(entries_, key, &Entry::key);
    demands_[key.hash()] = {entry->uses, 0, entry->bytes()};
    entries_.erase(entry);
}

// Or frequent updates would cause a customization each.
void WeightCache::pay_again(const WeightKey& key) {
    Demand& demand = demands_[key.hash()];
    demand = {std::min(demand.uses, kTuning.enough_uses / 2), 0, demand.peak_bytes};
}

void WeightCache::shrink_to_budget() {
    for (; held_bytes() > statistics_.budget; ++statistics_.evictions) {
        const auto worth = [](const Entry& entry) {
            const bool is_period = entry.held->weightings.front().period.has_value();
            return std::tuple{!entry.is_bound && entry.uses > 1, is_period, entry.uses};
        };
        drop(WeightKey{std::ranges::min_element(entries_, {}, worth)->key});
    }
}

void WeightCache::update(std::span<const LiveProfile> profiles, std::size_t budget) {
    std::vector<WeightsVersion> versions;
    for (const LiveProfile& profile : profiles) std::ranges::copy(profile.versions(), std::back_inserter(versions));
    std::vector<Entry> before;  // Freed outside the lock.
    const std::scoped_lock lock{mutex_};
    before = entries_;
    for (const Entry& entry : before) {
        if (std::ranges::count(versions, entry.version) > 0) continue;
        drop(entry.key);
        pay_again(entry.key);
    }
    current_versions_ = std::move(versions);
    statistics_.budget = budget;
    shrink_to_budget();
}

WeightCache::Statistics WeightCache::statistics() const {
    const std::scoped_lock lock{mutex_};
    Statistics now = statistics_;
    now.bytes = held_bytes();
    now.hierarchies = entries_.size();
    return now;
}

std::size_t WeightCache::held_bytes(bool of_bounds_only) const {
    std::size_t sum = 0;
    for (const Entry& entry : entries_) sum += !of_bounds_only || entry.is_bound ? entry.bytes() : 0;
    return sum;
}

}  // namespace chemin
