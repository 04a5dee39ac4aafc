#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "engine/traffic_book.hpp"
#include "engine/transaction.hpp"

namespace chemin {

/// An open map, with all state that changes or is cached. Its services are those of a `Transaction`. Any number of
/// threads may call any members at once.
class Engine {
public:
    explicit Engine(Snapshot first, const EngineSettings& settings = {});
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Returns `work(transaction)`, once it is sure that the map file has stayed the same.
    auto read(auto work) const {
        const Transaction transaction{*this};
        auto result = work(transaction);
        transaction.confirm();
        return result;
    }

    // Updates. Each is prepared aside and then goes live at one instant, or throws and changes nothing.
    /// In the place of a profile's name, for traffic: all motor profiles, each within its top speed.
    static constexpr std::string_view kMotorProfiles = "*";
    /// Is called with the own name of the profile or feed once an update is sure to succeed, just before it goes live.
    /// `part` tells apart the updates of one feed that do not replace each other. It may throw.
    using Keeper = std::function<void(std::string_view name, std::string_view part)>;

    /// Replaces a profile's traffic. Returns how many of the speeds name a segment that its vehicle may drive or, of
    /// several profiles, the most.
    std::size_t set_speeds(std::string_view profile, std::span<const SegmentSpeed> speeds, const Keeper& keep = {});
    /// Adds to a profile's traffic, and weighs again only what that touches. Returns the same count.
    std::size_t patch_speeds(std::string_view profile, std::span<const SegmentSpeed> speeds, const Keeper& keep = {});

    /// Replaces a profile's standing prices. Those that are not given are the base prices.
    void set_prices(std::string_view profile, const api::Prices& prices, const Keeper& keep = {});
    /// Puts prices in the place of the stored ones, for every profile.
    void set_base_prices(const api::Prices& prices);
    /// Replaces a feed's trip updates, its alerts or both, as the message has them.
    api::RealtimeCounts set_realtime(RealtimeMessage message, const Keeper& keep = {});
    /// Takes both back. An empty name means all feeds.
    void clear_realtime(std::string_view feed, const Keeper& keep = {});
    /// Swaps in another map, as it is stored. Updates carry over to the profiles and feeds of the same name, unless
    /// there are `speeds` to replace the traffic of its first profile.
    void replace(Snapshot next, std::optional<std::vector<SegmentSpeed>> speeds = {});

    /// What updates have set. Of several profiles, the speeds are those that any has.
    std::vector<SegmentSpeed> speeds(std::string_view profile) const;
    api::Prices prices(std::string_view profile) const;

    /// The state in force. It never changes, so whoever holds it sees only the old or only the new. Throws
    /// `ChangedFile` if its map file has been written to.
    std::shared_ptr<const Snapshot> snapshot() const;
    /// Checks the map file's checksums now, for a snapshot that was opened without. Throws `Error`.
    void verify() const;

    const EngineSettings& settings() const { return settings_; }
    WeightCache& weight_cache() const { return *weight_cache_; }
    WorkspacePool& workspaces() const { return *workspaces_; }

private:
    friend class Transaction;

    /// What has been set for a profile, and outlasts the map.
    struct Conditions {
        TrafficBook traffic;
        api::Prices prices;
        std::unique_ptr<PatchBuffers> buffers;  ///< Null until the profile is first patched.

        void set_speeds(std::span<const SegmentSpeed> all, const LiveProfile& profile);
        PatchBuffers& patch_buffers();
    };

    /// The index in `snapshot` of the profile that a request names. Throws `Refusal` if there is none.
    std::size_t find_profile(const Snapshot& snapshot, std::string_view name) const;
    std::vector<std::size_t> find_profiles(const Snapshot& snapshot, std::string_view name) const;
    std::size_t update_speeds(std::string_view profile, std::span<const SegmentSpeed> speeds, bool is_patch,
                              const Keeper& keep);
    /// Lets the rows of traffic begin and end whose time has come. Nobody can tell that from a snapshot that follows
    /// the clock by itself, so it counts as no change.
    void follow_dates() const;
    std::shared_ptr<const Snapshot> published() const;
    /// A copy to update. Throws `ChangedFile`.
    Snapshot draft() const;
    Tariff tariff_for(const LiveProfile& profile, const api::Prices& prices) const;
    void publish(Snapshot next) const;

    EngineSettings settings_;
    std::unique_ptr<WeightCache> weight_cache_;
    std::unique_ptr<WorkspacePool> workspaces_;

    mutable std::mutex updating_;  ///< Lets one update through at a time, and guards the next two.
    api::Prices base_prices_;
    mutable std::map<std::string, Conditions> conditions_;

    mutable std::mutex publishing_;  ///< Guards the pointer alone.
    mutable std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace chemin
