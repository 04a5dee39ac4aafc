#pragma once

#include <span>
#include <variant>

#include "chemin/results.hpp"
#include "engine/options/service.hpp"
#include "engine/settings.hpp"
#include "engine/snapshot.hpp"
#include "engine/table_job.hpp"
#include "routing/flow_field.hpp"
#include "routing/weights/costing.hpp"
#include "support/progress.hpp"

namespace chemin {

class Engine;
class WeightCache;
class WorkspacePool;
struct BenchmarkRequest;
struct BenchmarkResult;
struct SearchRequest;

using Places = std::span<const Coordinate>;
using VertexPair = std::array<VertexId, 2>;

/// One route of a batch.
struct PairRoute {
    api::Totals totals;
    double weight = 0;
    std::array<double, 2> offsets{};  ///< How many metres its two places lie from their roads.
};

/// What a text stands for.
struct BestMatch {
    std::optional<api::NamedPlace> place{};
    std::optional<Refusal> doubt{};  ///< Why the place must not be taken, if so. It lists the candidates.

    /// Throws the doubt.
    const api::NamedPlace& sure() const { return doubt ? throw Refusal{*doubt} : place.value(); }
};

/// What a map shows in a tile. Both lists are sorted.
struct TileContent {
    const LiveNetwork& network;
    std::vector<EdgeId> edges{};
    std::vector<FeaturePartId> background{};
};

/// On a graph or a grid.
struct VertexPath {
    Cost cost = kInfinity;
    std::vector<VertexId> vertices{};  ///< Empty if there is no path.
    api::SearchWork search{};
};

/// The one door to a map. It pins one snapshot, so all answers of a job agree, whatever updates come meanwhile. Any
/// number of threads may share it, and its engine must outlive it.
///
/// A request that cannot be answered throws `Refusal`. Each service is defined in its own file of `engine/services/`.
class Transaction {
public:
    /// Throws `ChangedFile` if the map file has been written to.
    explicit Transaction(const Engine& engine);

    /// Throws `ChangedFile` if that has happened since, which may have made the answers wrong.
    void confirm() const;

    // The services on roads.

    api::Routes route(Places places, const Request& request) const;
    api::NearbyRoads nearest(Places places, const Request& request) const;
    api::Trip trip(Places places, const Request& request) const;
    api::Match match(Places places, const Request& request) const;
    api::Isochrones isochrone(Places places, const Request& request) const;
    /// By public transport.
    api::Journeys journey(Places places, const Request& request) const;
    /// One route by every algorithm that can serve it.
    api::Comparison compare(Places places, const Request& request) const;
    /// Places by name.
    api::NamedPlaces search(const SearchRequest& request) const;
    /// The addresses, streets and places near a point.
    api::NamedPlaces reverse(Coordinate point, const SearchRequest& request) const;
    /// A fault of the text is the result's doubt. Only one of the options or the map is thrown.
    BestMatch best_match(std::string_view text, api::SearchOptions options = {}) const;

    /// The cells go to the job as they are found, so that a large table need never be held whole. Returns the rest.
    api::Matrix table(Places places, const Request& request, TableJob& job,
                      Progress& progress = Progress::unseen()) const;
    /// Sums the opportunities that each source reaches, row by row. It sets the job's `start` and `take_row`.
    api::Accessibility accessibility(Places places, const Request& request, TableJob& job,
                                     Progress& progress = Progress::unseen()) const;
    /// A route for each pair of places 2i and 2i + 1, on all threads. One that fails does not stop the others.
    /// `departures` is empty, or has a `depart_at` for each pair. An empty one leaves the request's time.
    std::vector<std::variant<PairRoute, Refusal>> batch(Places places, const Request& request,
                                                        std::span<const std::string> departures = {},
                                                        Progress& progress = Progress::unseen()) const;
    /// For each place, why it has no road for that service, if it has none. Each is refused as if it were the only one.
    std::vector<std::optional<Refusal>> check_places(Service service, Places places, const Request& request) const;

    /// Empty on a graph or a grid.
    TileContent tile(const std::string& profile, const Box& box, int zoom) const;

    // The services on a graph or a grid. The vertices must be its own.

    VertexPath path(VertexPair ends, const Request& request) const;
    /// On all threads. Infinity where there is no path.
    std::vector<Cost> path_costs(std::span<const VertexPair> pairs, const Request& request) const;
    IdVector<VertexId, FlowStep> field(VertexId target) const;

    /// Times algorithms against each other, on any kind of map. See `engine/benchmark/benchmark.hpp`.
    BenchmarkResult benchmark(const Request& options, const BenchmarkRequest& request, Progress& progress) const;

    const Snapshot& snapshot() const { return *snapshot_; }
    /// The one that a request names. Throws `Refusal` if there is none.
    const LiveProfile& profile(std::string_view name) const;
    const RequestLimits& limits() const;
    WeightCache& weight_cache() const;
    WorkspacePool& workspaces() const;

private:
    const Engine& engine_;
    std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace chemin
