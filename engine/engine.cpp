#include "engine/engine.hpp"

#include "engine/method/tuning.hpp"
#include "engine/method/weight_cache.hpp"
#include "engine/options/options.hpp"
#include "engine/workspace_pool.hpp"
#include "store/map_file.hpp"

namespace chemin {
namespace {

std::size_t weight_budget(const EngineSettings& settings, const Snapshot& snapshot) {
    std::size_t bytes = 0;
    for (const LiveProfile& profile : snapshot.profiles) {
        const bool has_periods = profile.network().roads && profile.network().roads->usual_speeds;
        bytes += profile.network().graph().vertex_count() *
                 (kTuning.bytes_per_vertex + (has_periods ? kTuning.bytes_per_vertex_for_periods : 0));
    }
    return settings.weight_cache_bytes.value_or(std::max(kTuning.least_bytes, bytes));
}

const LiveProfile& with_roads(const LiveProfile& profile) {
    if (!profile.network().roads) throw Refusal{Code::invalid_service, "Traffic and prices need a map of roads"};
    return profile;
}

/// OSRM ignores the profile's name, so its clients send `driving` or any other word, whatever the server has. The name
/// of a vehicle is meant as it stands.
bool may_mean(std::string_view name, const LiveProfile& profile) {
    const std::string word = lower_case(trim(name));
    const auto& roads = profile.network().roads;
    if (is_one_of(word, {"walking", "cycling"}))
        return roads && roads->vehicle.mode == (word == "walking" ? TravelMode::walking : TravelMode::cycling);
    return !is_one_of(word, {"car",     "van",     "truck", "bike",       "foot",       "auto",      "motorcar",
                             "taxi",    "lorry",   "hgv",   "bus",        "motorcycle", "motorbike", "moped",
                             "scooter", "bicycle", "ebike", "pedestrian", "walk",       "wheelchair"});
}

void check_speeds(std::span<const SegmentSpeed> speeds) {
    for (const SegmentSpeed& speed : speeds)
        option::Number{0, SegmentSpeed::kHighest}.check("A speed in km/h", speed.km_per_hour.value_or(0));
}

}  // namespace

Engine::Engine(Snapshot first, const EngineSettings& settings)
    : settings_{settings},
      weight_cache_{std::make_unique<WeightCache>(weight_budget(settings, first))},
      workspaces_{std::make_unique<WorkspacePool>()},
      snapshot_{std::make_shared<const Snapshot>(std::move(first))} {}

Engine::~Engine() = default;

std::shared_ptr<const Snapshot> Engine::snapshot() const {
    std::shared_ptr<const Snapshot> now = published();
    if (now->file) now->file->expect_unchanged();
    return now;
}

std::shared_ptr<const Snapshot> Engine::published() const {
    const std::scoped_lock lock{publishing_};
    return snapshot_;
}

void Engine::verify() const {
    // A copy, so that the rest of the snapshot is not kept alive meanwhile.
    if (const std::optional<SectionFile> file = published()->file) verify_map(*file);
}

std::size_t Engine::find_profile(const Snapshot& snapshot, std::string_view name) const {
    const bool has_one = settings_.answers_to_any_profile && snapshot.profiles.size() == 1;
    return has_one && may_mean(name, snapshot.profiles.front()) ? 0 : snapshot.find(name);
}

Tariff Engine::tariff_for(const LiveProfile& profile, const api::Prices& prices) const {
    return with_prices(with_prices(with_roads(profile).network().stored.roads->vehicle.tariff, base_prices_), prices);
}

std::vector<SegmentSpeed> Engine::Conditions::all_speeds() const {
    std::vector<SegmentSpeed> all = speeds;
    for (const auto& [segment, km_per_hour] : patches) all.push_back({segment.first, segment.second, km_per_hour});
    return all;
}

void Engine::Conditions::set_speeds(std::vector<SegmentSpeed> all, const LiveProfile& profile) {
    if (buffers) profile.prepare(*buffers);
    speeds = std::move(all);
    patches.clear();
}

std::size_t Engine::set_speeds(const std::string& profile, std::vector<SegmentSpeed> speeds) {
    check_speeds(speeds);
    const std::scoped_lock lock{updating_};
    Snapshot next = *snapshot();
    LiveProfile& changed = next.profiles[find_profile(next, profile)];
    Conditions& conditions = conditions_[changed.name()];
    changed = changed.with_traffic(speeds, tariff_for(changed, conditions.prices));
    const std::size_t applied = changed.applied_speeds();
    conditions.set_speeds(std::move(speeds), changed);
    publish(std::move(next));
    return applied;
}

std::size_t Engine::patch_speeds(const std::string& profile, std::span<const SegmentSpeed> speeds) {
    check_speeds(speeds);
    const std::scoped_lock lock{updating_};
    Snapshot next = *snapshot();
    LiveProfile& changed = next.profiles[find_profile(next, profile)];
    Conditions& conditions = conditions_[changed.name()];
    if (!conditions.buffers) conditions.buffers = std::make_unique<PatchBuffers>();
    changed = with_roads(changed).with_patch(speeds, *conditions.buffers);
    const std::size_t applied = changed.applied_speeds();
    for (const auto& [from, to, km_per_hour, a, b, c] : speeds) {
        conditions.patches[{from, to}] = km_per_hour;
        if (!km_per_hour && conditions.speeds.empty()) conditions.patches.erase({from, to});
    }
    publish(std::move(next));
    return applied;
}

void Engine::set_prices(const std::string& profile, const api::Prices& prices) {
    option::check(prices);
    const std::scoped_lock lock{updating_};
    Snapshot next = *snapshot();
    LiveProfile& changed = next.profiles[find_profile(next, profile)];
    changed = changed.with_tariff(tariff_for(changed, prices));
    conditions_[changed.name()].prices = prices;
    publish(std::move(next));
}

void Engine::set_base_prices(const api::Prices& prices) {
    option::check(prices);
    const std::scoped_lock lock{updating_};
    Snapshot next = *snapshot();
    for (LiveProfile& profile : next.profiles) {
        const Tariff base = with_prices(with_roads(profile).network().stored.roads->vehicle.tariff, prices);
        profile = profile.with_tariff(with_prices(base, conditions_[profile.name()].prices));
    }
    base_prices_ = prices;
    publish(std::move(next));
}

void Engine::replace(Snapshot next, std::optional<std::vector<SegmentSpeed>> speeds) {
    if (speeds) check_speeds(*speeds);
    const std::scoped_lock lock{updating_};
    const std::shared_ptr<const Snapshot> now = published();
    // They may hold arrays of the old map file, which must not outlive it.
    for (auto& [name, conditions] : conditions_) conditions.buffers = nullptr;
    for (LiveProfile& profile : next.profiles) {
        if (!profile.network().roads) continue;
        const auto predecessor = std::ranges::find(now->profiles, profile.name(), &LiveProfile::name);
        if (predecessor != now->profiles.end()) profile.inherit_demand(*predecessor);
        const Conditions& conditions = conditions_[profile.name()];
        profile = profile.with_traffic(speeds && &profile == next.profiles.data() ? *speeds : conditions.all_speeds(),
                                       tariff_for(profile, conditions.prices));
    }
    if (speeds) conditions_[next.profiles.front().name()].set_speeds(std::move(*speeds), next.profiles.front());
    publish(std::move(next));
}

void Engine::publish(Snapshot next) {
    next.generation = published()->generation + 1;
    const auto shared = std::make_shared<const Snapshot>(std::move(next));
    std::shared_ptr<const Snapshot> old;  // Freed outside the lock.
    {
        const std::scoped_lock lock{publishing_};
        old = std::exchange(snapshot_, shared);
    }
    weight_cache_->update(shared->profiles, weight_budget(settings_, *shared));
}

}  // namespace chemin
