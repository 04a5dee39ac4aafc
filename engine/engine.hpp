#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "engine/request.hpp"
#include "engine/results.hpp"
#include "engine/settings.hpp"
#include "routing/flow_field.hpp"
#include "routing/table/cell.hpp"
#include "support/progress.hpp"

namespace chemin {

class WeightCache;
class WorkspacePool;
struct BenchmarkRequest;
struct BenchmarkResult;
struct BulkTable;
struct FoundPlace;
struct JourneyResult;
struct SearchRequest;

using VertexPair = std::array<VertexId, 2>;

/// The one door to a map: typed requests in, typed results out. It holds all state that changes or is cached. Any
/// number of threads may call any members at once.
///
/// A request that cannot be answered throws `Refusal`. Each service is defined in its own file of `engine/services/`.
class Engine {
public:
    /// Throws `Error` if the file is no map, or is damaged.
    explicit Engine(const std::filesystem::path& map_file, const EngineSettings& settings = {});
    explicit Engine(const Map& map, const EngineSettings& settings = {});
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    // The services on roads.
    RouteResult route(const Request& request) const;
    NearestResult nearest(const Request& request) const;
    /// The rows go to `sink` as they are found, so that a large table need never be held whole.
    TableResult table(const Request& request, const RowSink& sink) const;
    TripResult trip(const Request& request) const;
    MatchResult match(const Request& request) const;
    IsochroneResult isochrone(const Request& request) const;
    /// By public transport. See `engine/transit/journey.hpp`.
    JourneyResult journey(const Request& request) const;
    /// One route by every algorithm that can serve it.
    CompareResult compare(const Request& request) const;
    /// A route for each pair of coordinates 2i and 2i + 1, on all cores. One that fails does not stop the others.
    BatchResult batch(const Request& request, Progress& progress) const;
    /// A table on all cores. A place without a road does not stop the others. See `engine/bulk_table.hpp`.
    void bulk_table(const Request& request, BulkTable& table, Progress& progress) const;
    /// For each coordinate, why it has no road, if it has none. Each is refused as if it were the only one.
    std::vector<std::optional<Refusal>> check_places(const Request& request) const;
    /// The roads and the background that a map shows within `box` at `zoom`. None on a graph or a grid.
    TileResult tile(const std::string& profile, const Box& box, int zoom) const;
    /// Places by name. See `routing/geocoding/geocoder.hpp`.
    std::vector<FoundPlace> search(const SearchRequest& request) const;

    // The services on a graph or a grid. The vertices must be its own.
    PathResult path(const RequestOptions& options, VertexPair ends) const;
    /// On all cores. Infinity where there is no path.
    std::vector<Cost> path_costs(const RequestOptions& options, std::span<const VertexPair> pairs) const;
    IdVector<VertexId, FlowStep> field(VertexId target) const;

    /// Times algorithms against each other, on any kind of map. See `engine/benchmark/benchmark.hpp`.
    BenchmarkResult benchmark(const BenchmarkRequest& request, Progress& progress) const;

    // Updates. Each is prepared aside and then goes live at one instant, or throws and changes nothing.
    /// Replaces a profile's traffic. Returns how many of the speeds name a segment that its vehicle may drive.
    std::size_t set_speeds(const std::string& profile, std::vector<SegmentSpeed> speeds);
    /// Adds to a profile's traffic, and weighs again only what that touches. Returns the same count.
    std::size_t patch_speeds(const std::string& profile, std::span<const SegmentSpeed> speeds);
    /// Replaces a profile's standing prices. Those that are not given are the base prices.
    void set_prices(const std::string& profile, const PriceOptions& prices);
    /// Puts prices in the place of the stored ones, for every profile.
    void set_base_prices(const PriceOptions& prices);
    /// Swaps in another map, as it is stored. Traffic and prices carry over to the profiles of the same name, unless
    /// there are `speeds` to replace the traffic of its first.
    void replace(Snapshot next, std::optional<std::vector<SegmentSpeed>> speeds = {});

    /// The state in force. It never changes, so whoever holds it sees only the old or only the new. Throws
    /// `ChangedFile` if its map file has been written to.
    std::shared_ptr<const Snapshot> snapshot() const;
    /// Checks the map file's checksums now, for an engine that was opened with `verifies = false`. Throws `Error`.
    void verify() const;

    const EngineSettings& settings() const { return settings_; }
    WeightCache& weight_cache() const { return *weight_cache_; }
    WorkspacePool& workspaces() const { return *workspaces_; }
    /// The index in `snapshot` of the profile that a request names. Throws `Refusal` if there is none.
    std::size_t find_profile(const Snapshot& snapshot, std::string_view name) const;

private:
    /// What has been set for a profile, and outlasts the map.
    struct Conditions {
        std::vector<SegmentSpeed> speeds;
        std::map<std::pair<OsmId, OsmId>, std::optional<double>> patches;  ///< Since `speeds` were set.
        PriceOptions prices;
        std::unique_ptr<PatchBuffers> buffers;  ///< Null until the profile is first patched.

        std::vector<SegmentSpeed> all_speeds() const;
        void set_speeds(std::vector<SegmentSpeed> all, const LiveProfile& profile);
    };

    Engine(Snapshot first, const EngineSettings& settings);
    std::shared_ptr<const Snapshot> published() const;
    Tariff tariff_for(const LiveProfile& profile, const PriceOptions& prices) const;
    void publish(Snapshot next);

    EngineSettings settings_;
    std::unique_ptr<WeightCache> weight_cache_;
    std::unique_ptr<WorkspacePool> workspaces_;

    std::mutex updating_;  ///< Lets one update through at a time, and guards the next two.
    PriceOptions base_prices_;
    std::map<std::string, Conditions> conditions_;

    mutable std::mutex publishing_;  ///< Guards the pointer alone.
    std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace chemin
