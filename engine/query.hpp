#pragma once

#include <vector>

#include "engine/engine.hpp"
#include "engine/method_choice.hpp"
#include "engine/workspace_pool.hpp"

namespace chemin {

/// One request on its way through the engine: its checked options, its snapshot, its weights and its workspace. Every
/// complaint is a `Refusal`.
class Query {
public:
    enum class Needs : std::uint8_t { roads, any_map };

    /// The arguments must outlive it.
    Query(const Engine& engine, Service service, const Request& request, Needs needs = Needs::roads);

    /// Tells the cache of weights what the request has cost, unless it is only being handed to another thread.
    ~Query();
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;

    const RequestLimits& limits() const { return engine_.settings().limits; }
    const LiveProfile& profile() const { return profile_; }
    const Costing& costing() const { return result_.costing; }
    /// The start of the service's result.
    const Result& result() const { return result_; }

    /// Throws unless the number of coordinates is within these bounds.
    void expect_coordinates(std::size_t least, std::size_t most) const;
    /// The coordinates, with `radiuses`, `bearings`, `approaches` and `snapping`.
    std::vector<Waypoint> waypoints() const;
    /// The indexes that `selection` stands for.
    std::vector<std::size_t> selected(const Selection& selection) const;
    /// The option `waypoints`: the coordinates at which legs end, which rise from the first to the last.
    std::vector<std::size_t> leg_ends() const;

    /// By the options `algorithm` and `inflate`.
    Method method() { return method_for({}); }
    /// Likewise for routes between this many pairs, of which only the costs may be needed.
    Method method_for_pairs(std::size_t pairs, bool needs_only_costs);
    /// Likewise for a table between the request's coordinates.
    Method method_for_table(std::size_t rows, std::size_t columns, WantedValues wanted);

    MethodChoice& method_choice() { return method_choice_; }

    Router& router() { return workspace_.router(); }
    Rphast& rphast() { return workspace_.rphast(); }

private:
    Query(const Engine& engine, Service service, const Request& request, Needs needs,
          std::shared_ptr<const Snapshot> snapshot);

    Method method_for(const Workload& workload);
    Method method_for_timed_table(std::size_t rows, std::size_t columns);
    /// About how many vertices so many searches would settle, without a hierarchy, round the request's coordinates.
    std::size_t work_of(double searches) const;
    /// Whether a customization costs less than that work.
    bool is_bulk(std::size_t work) const;

    const Engine& engine_;
    Service service_;
    const Request& request_;
    const LiveProfile& profile_;
    Result result_;
    MethodChoice method_choice_;
    WorkspacePool::Lease workspace_;
    std::size_t table_work_ = 0;
};

}  // namespace chemin
