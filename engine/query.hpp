#pragma once

#include <vector>

#include "engine/method/method_choice.hpp"
#include "engine/options/options.hpp"
#include "engine/transaction.hpp"
#include "engine/workspace_pool.hpp"

namespace chemin {

/// One request on its way through a transaction: its checked options, its weights, its method and its workspace. Every
/// complaint is a `Refusal`.
class Query {
public:
    enum class Needs : std::uint8_t { roads, any_map };

    /// The arguments must outlive it.
    Query(const Transaction& transaction, Service service, Places places, const Request& request,
          Needs needs = Needs::roads);
    /// Tells the cache of weights what the request has cost, unless it is only being handed to another thread.
    ~Query();
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;

    const Transaction& transaction() const { return transaction_; }
    Places places() const { return places_; }
    const Request& request() const { return request_; }
    const LiveProfile& profile() const { return profile_; }
    const Costing& costing() const { return costing_; }

    /// The result, with the versions of the map and of its traffic.
    template <class Result>
    Result stamped(Result result) const {
        result.data_version = costing_.roads().version_of_data();
        if constexpr (requires { result.traffic_version; }) result.traffic_version = traffic_version();
        return result;
    }

    /// Throws unless the number of places is within these bounds.
    void expect_coordinates(std::size_t least, std::size_t most) const;

    /// A place with its `radiuses`, `bearings`, `approaches` and `snapping`.
    Waypoint waypoint(std::size_t index) const;
    std::vector<Waypoint> waypoints() const;

    /// The same indexes or, if there are none, those of all places.
    std::vector<std::size_t> selected(const std::vector<std::size_t>& indexes) const;
    /// The option `waypoints`: the places at which legs end, which rise from the first to the last.
    std::vector<std::size_t> leg_ends() const;

    /// By the options `algorithm` and `inflate`.
    Method method(Work work = {});
    /// Likewise for routes between this many pairs, of which only the costs may be needed.
    Method method_for_pairs(std::size_t pairs, bool needs_only_costs);
    /// Likewise for a table between the request's places.
    Method method_for_table(std::size_t rows, std::size_t columns, WantedValues wanted);

    MethodChoice& method_choice() { return method_choice_; }

    WorkspacePool::Lease& workspace() { return workspace_; }
    Router& router() { return workspace_.router(); }

private:
    std::string traffic_version() const;
    /// About how many vertices so many searches would settle round the request's places, without a hierarchy. 0 if the
    /// plan does not depend on that.
    std::size_t settled_by(double searches);

    const Transaction& transaction_;
    Service service_;
    Places places_;
    const Request& request_;
    const LiveProfile& profile_;
    Costing costing_;
    MethodChoice method_choice_;
    WorkspacePool::Lease workspace_;
    std::size_t table_work_ = 0;
};

}  // namespace chemin
