#include "engine/fleet/day.hpp"

#include <fmt/core.h>

#include "engine/fleet/route_cut.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using GivenStep = FleetRequest::GivenStep;
using StepType = FleetStep::Type;

/// A skill that only this vehicle has. Those of users have 32 bits.
std::uint64_t own_skill(fleet::VehicleId vehicle) { return (std::uint64_t{1} << 32) + vehicle.value; }

class DayCutter {
public:
    explicit DayCutter(FleetRequest& request)
        : request_{request},
          now_{whole_seconds(request.day.value().now)},
          fates_(request.tasks.size()),
          history_(request.vehicles.size()) {}

    FleetHistory cut() && {
        for (const fleet::VehicleId id : request_.vehicles.ids()) {
            const std::vector<GivenStep>& steps = request_.vehicles[id].steps;
            if (!steps.empty() && steps.back().type != StepType::end) wrecks_.emplace_back(id, steps.back().location);
        }
        for (const fleet::VehicleId id : request_.vehicles.ids()) take_route(id);
        for (const fleet::TaskId id : request_.tasks.ids()) {
            const FleetRequest::Task& task = request_.tasks[id];
            if (task.is_done && !fates_[id].served_by.valid())
                throw Refusal{Code::invalid_value,
                              fmt::format("The {} {} is done, but the earlier plan gives it to no vehicle",
                                          name_of(task.type()), quote(task.name()))};
        }
        for (const fleet::TaskId id : request_.tasks.ids()) keep_task(id);
        for (FleetRequest::Task& task : left_) {
            for (fleet::TaskId& earlier : task.rules.after) earlier = fates_[earlier].new_id;
        }
        for (FleetRequest::Vehicle& vehicle : request_.vehicles) renumber(vehicle.steps);
        request_.tasks = std::move(left_);
        return std::move(history_);
    }

private:
    /// What has become of a task.
    struct Fate {
        fleet::VehicleId served_by{};
        std::int64_t left_at = 0;
        fleet::VehicleId planned_for{};
        fleet::TaskId new_id{};
    };

    void take_route(fleet::VehicleId id) {
        FleetRequest::Vehicle& vehicle = request_.vehicles[id];
        VehicleHistory& history = history_[id];
        RouteCut cut = cut_route(request_, vehicle);
        for (GivenStep& step : cut.behind) pass(id, step);
        bool has_loaded = !cut.behind.empty();
        for (const GivenStep& step : cut.ahead) {
            has_loaded &= step.type != StepType::reload;
            if (step.task.valid()) note_goods(id, step, has_loaded);
        }
        drop_past_breaks(vehicle, cut.behind);
        if (!cut.behind.empty() || vehicle.state.position.is_given()) set_out(vehicle, cut.behind);
        vehicle.rules.shift.open = std::max(vehicle.rules.shift.open, from_seconds(now_));
        vehicle.rules.skills.push_back(own_skill(id));
        history = {{cut.behind.begin(), cut.behind.end()},
                   std::move(cut.way_home),
                   vehicle.state.is_broken.value_or(false),
                   0,
                   history.cost_of_lateness};
        if (history.is_broken) vehicle.rules.max_tasks = 0;
        if (vehicle.price_of_steps && !vehicle.steps.empty())
            history.price_per_metre =
                *vehicle.price_of_steps / static_cast<double>(std::max<std::int64_t>(vehicle.steps.back().distance, 1));
        vehicle.steps = std::move(cut.ahead);
    }

    void pass(fleet::VehicleId id, GivenStep& step) {
        if (!step.task.valid()) return;
        FleetRequest::Task& task = request_.tasks[step.task];
        if (step.type == StepType::transfer) return void(task.holder = id);
        fates_[step.task] = {id, step.leave()};
        step.label = task;
        step.delivery = task.rules.delivery;
        step.pickup = task.rules.pickup;
        step.priority = task.rules.priority;
        history_[id].cost_of_lateness += task.rules.per_late_hour * fleet::hours(from_seconds(step.lateness));
        if (step.type == StepType::pickup) request_.tasks[fleet::delivery_of(step.task)].holder = id;
    }

    void note_goods(fleet::VehicleId id, const GivenStep& step, bool has_loaded) {
        FleetRequest::Task& task = request_.tasks[step.task];
        Fate& fate = fates_[step.task];
        fate.planned_for = id;
        if (step.type == StepType::transfer) {
            const auto wreck =
                std::ranges::find_if(wrecks_, [&](const auto& own) { return own.second.is_at(step.location); });
            if (wreck != wrecks_.end()) task.holder = wreck->first;
        } else if (!task.holder.valid() && (step.is_on_board || (has_loaded && task.rules.is_loaded_at_depot()))) {
            task.holder = id;
        }
    }

    void drop_past_breaks(FleetRequest::Vehicle& vehicle, std::span<const GivenStep> behind) const {
        for (std::size_t i = vehicle.breaks.size(); i-- > 0;) {
            const auto is_it = [&](const GivenStep& step) { return step.type == StepType::pause && step.pause == i; };
            const std::int64_t free = behind.empty() ? now_ : std::max(now_, behind.back().leave());
            if (std::ranges::none_of(behind, is_it) &&
                vehicle.rules.breaks[i].windows.first_start(from_seconds(free)) < fleet::kNever)
                continue;
            vehicle.breaks.erase(vehicle.breaks.begin() + static_cast<std::ptrdiff_t>(i));
            vehicle.rules.breaks.erase(vehicle.rules.breaks.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }

    /// Lets the vehicle start where it is, with what is left of its limits. All its load counts as collected, until
    /// `put_on_board` finds a task for some. So the goods of cancelled tasks go back to the depot.
    static void set_out(FleetRequest::Vehicle& vehicle, std::span<const GivenStep> behind) {
        fleet::Vehicle& rules = vehicle.rules;
        const fleet::Amount nothing(rules.capacity.size());
        fleet::Underway& underway =
            rules.underway.emplace(fleet::Underway{nothing, behind.empty() ? nothing : behind.back().load});
        if (vehicle.depots.empty() && vehicle.start.is_given()) vehicle.depots = {vehicle.start};
        vehicle.start = behind.empty() ? vehicle.state.position : behind.back().location;
        vehicle.start.path = fmt::format("The position of {}", vehicle.path);
        if (behind.empty()) return;
        const auto take = [](std::size_t& most) { most -= most > 0 ? 1 : 0; };
        const GivenStep& last = behind.back();
        underway.driven = from_seconds(last.duration);
        for (const GivenStep& step : behind) {
            if (step.is_task()) take(rules.max_tasks);
            if (step.type == StepType::reload) take(rules.reloading.most);
            const bool is_off_duty = step.type == StepType::pause || step.type == StepType::rest;
            if (from_seconds(step.waiting_time + (is_off_duty ? step.service : 0)) >= rules.rest.service)
                underway.driven = from_seconds(last.duration - step.duration);
        }
        rules.has_fixed_start = true;
        rules.shift = {from_seconds(last.leave()),
                       std::min(rules.shift.close, from_seconds(behind.front().arrival) + rules.max_duration)};
        rules.max_duration = fleet::kNoLimit;
        if (rules.max_travel_time < fleet::kNoLimit)
            rules.max_travel_time = rules.max_travel_time - from_seconds(last.duration);
        if (rules.max_distance)
            rules.max_distance = *rules.max_distance - Length::nearest(static_cast<double>(last.distance));
    }

    void keep_task(fleet::TaskId id) {
        Fate& fate = fates_[id];
        if (fate.served_by.valid()) return;
        FleetRequest::Task task = request_.tasks[id];
        fleet::Task& rules = task.rules;
        if (rules.kind == fleet::Task::Kind::pickup && fates_[fleet::delivery_of(id)].served_by.valid())
            throw Refusal{Code::invalid_value,
                          fmt::format("The delivery of the pickup {} is done, but not the pickup", quote(task.name()))};
        task.shown_as = task.type();
        rules.planned_for = fate.planned_for;
        std::erase_if(rules.after, [&](fleet::TaskId earlier) {
            const fleet::VehicleId server = fates_[earlier].served_by;
            if (server.valid() && !history_[server].is_broken) rules.skills.push_back(own_skill(server));
            return server.valid();
        });
        const bool was_picked_up =
            rules.kind == fleet::Task::Kind::delivery && fates_[fleet::TaskId{id.value - 1}].served_by.valid();
        // The earlier plan may have counted on a pickup that its vehicle was only driving to.
        if (rules.kind == fleet::Task::Kind::delivery && !was_picked_up) task.holder = {};
        if (was_picked_up && rules.max_ride < fleet::kNoLimit) {
            const Duration last = from_seconds(fates_[fleet::TaskId{id.value - 1}].left_at) +
                                  std::exchange(rules.max_ride, fleet::kNoLimit);
            std::erase_if(rules.windows.list, [&](const fleet::Window& window) { return window.open > last; });
            if (rules.windows.list.empty()) rules.windows.list = {{}};
            rules.windows.list.back().close = std::min(rules.windows.list.back().close, last);
        }
        if (task.holder.valid() && history_[task.holder].is_broken) {
            add_transfer(id, task);
        } else if (task.holder.valid()) {
            put_on_board(task);
        }
        std::ranges::sort(rules.skills);
        rules.skills.erase(std::unique(rules.skills.begin(), rules.skills.end()), rules.skills.end());
        fate.new_id = left_.add(std::move(task));
    }

    void put_on_board(FleetRequest::Task& task) {
        std::optional<fleet::Underway>& underway = request_.vehicles[task.holder].rules.underway;
        if (!underway) return void(task.holder = {});
        for (std::size_t d = 0; d < task.rules.delivery.size(); ++d) {
            underway->parcels[d] += task.rules.delivery[d];
            underway->collected[d] = std::max<std::int64_t>(underway->collected[d] - task.rules.delivery[d], 0);
        }
        task.rules.kind = fleet::Task::Kind::job;
        task.rules.is_on_board = true;
        task.rules.release = {};
        task.rules.skills.push_back(own_skill(task.holder));
    }

    /// The task becomes the delivery of a shipment from the vehicle that has broken down.
    void add_transfer(fleet::TaskId id, FleetRequest::Task& task) {
        fleet::Task& rules = task.rules;
        const auto follows = [&](const FleetRequest::Task& other) {
            return std::ranges::count(other.rules.after, id) > 0;
        };
        // A shipment cannot be in a chain of jobs, so those goods stay where they are.
        if (!rules.after.empty() || std::ranges::any_of(request_.tasks, follows))
            return rules.skills.push_back(own_skill(fleet::VehicleId{request_.vehicles.size()}));
        rules.kind = fleet::Task::Kind::delivery;
        rules.release = {};
        FleetLocation place = request_.vehicles[task.holder].start;
        place.stance = {};
        left_.push_back({task,
                         {.kind = fleet::Task::Kind::pickup,
                          .delivery = fleet::Amount(rules.delivery.size()),
                          .pickup = rules.delivery,
                          .skills = rules.skills,
                          .priority = rules.priority,
                          .prize = rules.prize,
                          .planned_for = rules.planned_for},
                         place,
                         false,
                         StepType::transfer,
                         task.holder});
    }

    void renumber(std::vector<GivenStep>& steps) const {
        std::erase_if(steps, [&](const GivenStep& step) {
            return step.type != StepType::reload && !(step.task.valid() && fates_[step.task].new_id.valid());
        });
        for (GivenStep& step : steps) {
            if (step.task.valid())
                step.task = fleet::TaskId{fates_[step.task].new_id.value - (step.type == StepType::transfer ? 1 : 0)};
        }
        std::erase_if(steps, [&](const GivenStep& step) {
            return step.type == StepType::transfer &&
                   (step.task.value >= left_.size() || left_[step.task].type() != StepType::transfer);
        });
    }

    FleetRequest& request_;
    std::int64_t now_;
    IdVector<fleet::TaskId, Fate> fates_;
    FleetHistory history_;
    std::vector<std::pair<fleet::VehicleId, FleetLocation>> wrecks_;  ///< Those that were broken in the earlier plan.
    IdVector<fleet::TaskId, FleetRequest::Task> left_;
};

}  // namespace

FleetHistory take_history(FleetRequest& request) { return DayCutter{request}.cut(); }

}  // namespace chemin
