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
        const std::optional<LiveRoads>& roads = profile.network().roads;
        const std::size_t all = roads ? Period::always(*roads).hours.size() : 0;
        const std::size_t periods =
            std::clamp(all, kTuning.usual_periods, kTuning.most_periods) - kTuning.usual_periods;
        bytes += profile.network().graph().vertex_count() *
                 (kTuning.bytes_per_vertex + periods * kTuning.bytes_per_vertex_and_period);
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

std::vector<SegmentSpeed> within_top_speed(std::span<const SegmentSpeed> speeds, const LiveProfile& profile) {
    const double top_speed = top_speed_on(profile.network().stored.roads.value());
    std::vector capped(speeds.begin(), speeds.end());
    for (SegmentSpeed& speed : capped) {
        if (speed.km_per_hour > top_speed) speed.km_per_hour = top_speed;
    }
    return capped;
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
    if (now->valid_until == Interval::kNever || present() < now->valid_until) return now;
    follow_dates();
    return published();
}

Snapshot Engine::draft() const {
    Snapshot next = *published();
    if (next.file) next.file->expect_unchanged();
    return next;
}

void Engine::follow_dates() const {
    WorkLimit::before_long_work();
    const std::scoped_lock lock{updating_};
    Snapshot next = draft();
    if (present() < next.valid_until) return;
    for (LiveProfile& profile : next.profiles) {
        Conditions& conditions = conditions_[profile.name()];
        if (profile.valid_until() <= present())
            profile = profile.at_present(conditions.traffic.dated(), conditions.patch_buffers());
    }
    publish(std::move(next));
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

std::vector<std::size_t> Engine::find_profiles(const Snapshot& snapshot, std::string_view name) const {
    if (name != kMotorProfiles) return {find_profile(snapshot, name)};
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < snapshot.profiles.size(); ++i) {
        if (snapshot.profiles[i].is_motorised()) found.push_back(i);
    }
    if (found.empty()) throw Refusal{Code::invalid_value, "The map has no motor profile; name a profile"};
    return found;
}

void Engine::Conditions::set_speeds(std::span<const SegmentSpeed> all, const LiveProfile& profile) {
    if (buffers) profile.prepare(*buffers);
    traffic = {};
    traffic.add(all);
}

PatchBuffers& Engine::Conditions::patch_buffers() {
    if (!buffers) buffers = std::make_unique<PatchBuffers>();
    return *buffers;
}

std::size_t Engine::set_speeds(std::string_view profile, std::span<const SegmentSpeed> speeds, const Keeper& keep) {
    return update_speeds(profile, speeds, false, keep);
}

std::size_t Engine::patch_speeds(std::string_view profile, std::span<const SegmentSpeed> speeds, const Keeper& keep) {
    return update_speeds(profile, speeds, true, keep);
}

std::size_t Engine::update_speeds(std::string_view profile, std::span<const SegmentSpeed> speeds, bool is_patch,
                                  const Keeper& keep) {
    std::ranges::for_each(speeds, check_speed);
    const std::scoped_lock lock{updating_};
    Snapshot next = draft();
    const bool is_for_all = profile == kMotorProfiles;
    std::vector<std::pair<const LiveProfile*, std::vector<SegmentSpeed>>> changes;
    std::size_t applied = 0;
    for (const std::size_t index : find_profiles(next, profile)) {
        LiveProfile& changed = next.profiles[index];
        Conditions& conditions = conditions_[with_roads(changed).name()];
        const auto& own = changes
                              .emplace_back(&changed, is_for_all ? within_top_speed(speeds, changed)
                                                                 : std::vector(speeds.begin(), speeds.end()))
                              .second;
        changed = is_patch ? changed.with_patch(own, conditions.patch_buffers())
                           : changed.with_traffic(own, tariff_for(changed, conditions.prices));
        applied = std::max(applied, changed.applied_speeds());
    }
    if (keep) keep(is_for_all ? profile : changes.front().first->name(), {});
    for (const auto& [changed, own] : changes) {
        Conditions& conditions = conditions_[changed->name()];
        is_patch ? conditions.traffic.add(own) : conditions.set_speeds(own, *changed);
    }
    publish(std::move(next));
    return applied;
}

void Engine::set_prices(std::string_view profile, const api::Prices& prices, const Keeper& keep) {
    option::check(prices);
    const std::scoped_lock lock{updating_};
    Snapshot next = draft();
    LiveProfile& changed = next.profiles[find_profile(next, profile)];
    changed = changed.with_tariff(tariff_for(changed, prices));
    if (keep) keep(changed.name(), {});
    conditions_[changed.name()].prices = prices;
    publish(std::move(next));
}

api::RealtimeCounts Engine::set_realtime(RealtimeMessage message, const Keeper& keep) {
    const std::scoped_lock lock{updating_};
    Snapshot next = draft();
    const transit::Timetable& timetable = next.expect_timetable();
    const std::shared_ptr<const transit::Realtime> content = next.realtime.set(timetable, std::move(message));
    const std::string part = std::string{content->has_trips ? "trips" : ""} + (content->has_alerts ? "alerts" : "");
    if (keep && !part.empty()) keep(timetable.text(timetable.feeds[content->feed].name), part);
    publish(std::move(next));
    return {content->runs.size(), content->alerts.size(), content->unknown_trips};
}

void Engine::clear_realtime(std::string_view feed, const Keeper& keep) {
    const std::scoped_lock lock{updating_};
    Snapshot next = draft();
    const transit::Timetable& timetable = next.expect_timetable();
    feed.empty() ? void(next.realtime = {}) : next.realtime.clear(timetable.feed_named(feed));
    if (keep) keep(feed, "none");
    publish(std::move(next));
}

std::vector<SegmentSpeed> Engine::speeds(std::string_view profile) const {
    const std::scoped_lock lock{updating_};
    const std::shared_ptr<const Snapshot> now = published();
    std::vector<SegmentSpeed> all;
    for (const std::size_t index : find_profiles(*now, profile))
        std::ranges::copy(conditions_[now->profiles[index].name()].traffic.all(), std::back_inserter(all));
    if (profile != kMotorProfiles) return all;
    // The highest speed is the one that no top speed has lowered.
    std::ranges::stable_sort(all, {}, &SegmentSpeed::km_per_hour);
    TrafficBook joined;
    joined.add(all);
    return joined.all();
}

api::Prices Engine::prices(std::string_view profile) const {
    const std::scoped_lock lock{updating_};
    const std::shared_ptr<const Snapshot> now = published();
    return conditions_[now->profiles[find_profile(*now, profile)].name()].prices;
}

void Engine::set_base_prices(const api::Prices& prices) {
    option::check(prices);
    const std::scoped_lock lock{updating_};
    Snapshot next = draft();
    for (LiveProfile& profile : next.profiles) {
        const Tariff base = with_prices(with_roads(profile).network().stored.roads->vehicle.tariff, prices);
        profile = profile.with_tariff(with_prices(base, conditions_[profile.name()].prices));
    }
    base_prices_ = prices;
    publish(std::move(next));
}

void Engine::replace(Snapshot next, std::optional<std::vector<SegmentSpeed>> speeds) {
    if (speeds) std::ranges::for_each(*speeds, check_speed);
    const std::scoped_lock lock{updating_};
    const std::shared_ptr<const Snapshot> now = published();
    // They may hold arrays of the old map file, which must not outlive it.
    for (auto& [name, conditions] : conditions_) conditions.buffers = nullptr;
    for (LiveProfile& profile : next.profiles) {
        if (!profile.network().roads) continue;
        const auto predecessor = std::ranges::find(now->profiles, profile.name(), &LiveProfile::name);
        if (predecessor != now->profiles.end()) profile.inherit_demand(*predecessor);
        const Conditions& conditions = conditions_[profile.name()];
        profile = profile.with_traffic(speeds && &profile == next.profiles.data() ? *speeds : conditions.traffic.all(),
                                       tariff_for(profile, conditions.prices));
    }
    if (next.timetable) next.realtime = now->realtime.carried_over(*next.timetable);
    if (speeds) conditions_[next.profiles.front().name()].set_speeds(*speeds, next.profiles.front());
    publish(std::move(next));
}

void Engine::publish(Snapshot next) const {
    next.valid_until = std::ranges::min_element(next.profiles, {}, &LiveProfile::valid_until)->valid_until();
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
