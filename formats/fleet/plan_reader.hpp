#pragma once

#include <set>

#include "engine/fleet/request.hpp"
#include "formats/input/json_node.hpp"

namespace chemin {

inline constexpr std::size_t kDeepestFleetJson = 32;

/// Reads a plan that the user gives back into a request that has its tasks and vehicles, and must outlive it. Every
/// complaint is a `Refusal`.
class PlanReader {
public:
    /// The rows of spreadsheets have no ids that last, so they go by their names and places.
    enum class Match : std::uint8_t { by_id, by_name };

    PlanReader(FleetRequest& request, Match match);

    /// A vehicle's own `steps`, which may be missing.
    void read_steps(const JsonNode& steps, fleet::VehicleId vehicle);
    /// The tasks that are done: ids of jobs, or objects with a `type` and an `id`.
    void read_done(const JsonNode& done);
    /// A whole earlier plan, to plan again at `now`.
    void read_plan(const JsonNode& plan, Duration now);

private:
    using TaskKey = std::tuple<FleetStep::Type, std::string, std::int32_t, std::int32_t>;

    TaskKey key_of(FleetStep::Type type, const FleetLabel& label, const FleetLocation& location) const;
    FleetRequest::GivenStep read_step(const JsonNode& node, const FleetRequest::Vehicle& vehicle);
    void read_told(const JsonNode& node, FleetStep& step) const;
    fleet::TaskId take_task(const TaskKey& key);
    void find_moved_stops(Duration now);
    fleet::VehicleId find_vehicle(const JsonNode& route);
    void read_route(const JsonNode& route, fleet::VehicleId id);

    FleetRequest& request_;
    Match match_;
    std::multimap<TaskKey, fleet::TaskId> unplanned_;
    std::map<std::uint64_t, fleet::VehicleId> vehicles_;  ///< By their ids in the plan.
    std::set<fleet::VehicleId> routed_;
    /// Likewise for the tasks whose goods may need a transfer.
    std::map<std::pair<FleetStep::Type, std::uint64_t>, fleet::TaskId> tasks_;
};

}  // namespace chemin
