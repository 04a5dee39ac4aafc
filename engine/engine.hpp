#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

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
    /// Replaces a profile's traffic. Returns how many of the speeds name a segment that its vehicle may drive.
    std::size_t set_speeds(const std::string& profile, std::vector<SegmentSpeed> speeds);
    /// Adds to a profile's traffic, and weighs again only what that touches. Returns the same count.
    std::size_t patch_speeds(const std::string& profile, std::span<const SegmentSpeed> speeds);
    /// Replaces a profile's standing prices. Those that are not given are the base prices.
    void set_prices(const std::string& profile, const api::Prices& prices);
    /// Puts prices in the place of the stored ones, for every profile.
    void set_base_prices(const api::Prices& prices);
    /// Swaps in another map, as it is stored. Traffic and prices carry over to the profiles of the same name, unless
    /// there are `speeds` to replace the traffic of its first.
    void replace(Snapshot next, std::optional<std::vector<SegmentSpeed>> speeds = {});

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
        std::vector<SegmentSpeed> speeds;
        std::map<std::pair<OsmId, OsmId>, std::optional<double>> patches;  ///< Since `speeds` were set.
        api::Prices prices;
        std::unique_ptr<PatchBuffers> buffers;  ///< Null until the profile is first patched.

        std::vector<SegmentSpeed> all_speeds() const;
        void set_speeds(std::vector<SegmentSpeed> all, const LiveProfile& profile);
    };

    /// The index in `snapshot` of the profile that a request names. Throws `Refusal` if there is none.
    std::size_t find_profile(const Snapshot& snapshot, std::string_view name) const;
    std::shared_ptr<const Snapshot> published() const;
    Tariff tariff_for(const LiveProfile& profile, const api::Prices& prices) const;
    void publish(Snapshot next);

    EngineSettings settings_;
    std::unique_ptr<WeightCache> weight_cache_;
    std::unique_ptr<WorkspacePool> workspaces_;

    std::mutex updating_;  ///< Lets one update through at a time, and guards the next two.
    api::Prices base_prices_;
    std::map<std::string, Conditions> conditions_;

    mutable std::mutex publishing_;  ///< Guards the pointer alone.
    std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace chemin
