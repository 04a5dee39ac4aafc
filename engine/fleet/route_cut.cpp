#include "engine/fleet/route_cut.hpp"

namespace chemin {
namespace {

/// A vehicle keeps its next stop only if it waits there no longer than this.
constexpr std::int64_t kLongestFixedWait = 900;

class RouteCutter {
public:
    using Step = FleetRequest::GivenStep;
    using Type = FleetStep::Type;

    RouteCutter(const FleetRequest& request, const FleetRequest::Vehicle& vehicle)
        : request_{request}, vehicle_{vehicle}, steps_{vehicle.steps}, now_{whole_seconds(request.day.value().now)} {}

    RouteCut cut() && {
        std::size_t count = steps_.size();
        while (count > 0 && !is_done(steps_[count - 1])) --count;
        for (std::size_t i = 0; i < count; ++i) pass(i);
        const bool is_as_planned =
            !request_.names_done && !vehicle_.state.position.is_given() && !vehicle_.state.is_broken.value_or(false);
        if (count > 0 && steps_[count - 1].type == Type::end) {
            cut_.way_home = {cut_.behind.back()};
            cut_.behind.back().type = Type::position;
        } else if (count > 0 && is_as_planned && count < steps_.size()) {
            count = drive_on(count);
        }
        cut_.ahead.insert(cut_.ahead.end(), steps_.begin() + static_cast<std::ptrdiff_t>(count), steps_.end());
        if (count > 0) stand_until_now(count < steps_.size() ? drive_to(next_place(count), count) : 0);
        return std::move(cut_);
    }

private:
    bool is_done(const Step& step) const {
        if (step.is_done) return true;
        if (!request_.names_done || step.type == Type::start) return step.begin() < now_;
        return step.is_task() && step.task.valid() && request_.tasks[step.task].is_done;
    }

    /// The first step from `first` on that is not on the road, or else the last.
    std::size_t next_place(std::size_t first) const {
        while (first + 1 < steps_.size() && !steps_[first].location.is_given()) ++first;
        return first;
    }
    /// The driving that the plan has between the step before `first` and `last`.
    std::int64_t drive_to(std::size_t last, std::size_t first) const {
        return std::max<std::int64_t>(steps_[last].duration - steps_[first - 1].duration, 0);
    }

    /// A step before the last that is done. Where the user says what is done, others were skipped, and all is over by
    /// now.
    void pass(std::size_t index) {
        Step step = steps_[index];
        const bool is_skipped = index > 0 && request_.names_done && !is_done(step) &&
                                (step.is_task() || (!step.location.is_given() && step.begin() >= now_));
        left_on_board_.resize(step.load.size());
        for (std::size_t d = 0; d < step.load.size(); ++d) {
            if (is_skipped) left_on_board_[d] += steps_[index - 1].load[d] - step.load[d];
            if (step.type == Type::reload) left_on_board_[d] = std::max<std::int64_t>(left_on_board_[d], 0);
            step.load[d] = std::max<std::int64_t>(step.load[d] + left_on_board_[d], 0);
        }
        if (is_skipped) return cut_.ahead.push_back(steps_[index]);
        if (request_.names_done && index > 0) {
            const Step& last = cut_.behind.back();
            const std::int64_t until = std::max(now_, last.leave());
            const std::int64_t begin = std::clamp(step.begin(), last.leave(), until);
            step.arrival = std::min(last.leave() + drive_to(index, index), begin);
            step.duration = last.duration + step.arrival - last.leave();
            step.waiting_time = begin - step.arrival;
            step.setup = std::min(step.setup, until - begin);
            step.service = std::min(step.service, until - begin - step.setup);
        }
        step.is_done = true;
        cut_.behind.push_back(std::move(step));
    }

    /// One that has left its last stop goes on to the next. It also serves that, if it is due and has not changed.
    /// Returns how many steps are then behind it.
    std::size_t drive_on(std::size_t count) {
        const Step last = cut_.behind.back();
        if (last.location.is_given() && last.leave() >= now_) return count;
        const std::size_t next = next_place(count);
        const Step& aim = steps_[next];
        const std::int64_t arrival = last.leave() + drive_to(next, count);
        if (aim.is_task() && aim.task.valid() && aim.begin() <= std::max(arrival, now_) + kLongestFixedWait) {
            const FleetRequest::Task& task = request_.tasks[aim.task];
            const Duration begin = from_seconds(aim.begin());
            if (task.location.is_at(aim.location) && task.rules.windows.first_start(begin) == begin) {
                cut_.behind.insert(cut_.behind.end(), &steps_[count], &aim + 1);
                return next + 1;
            }
        }
        if (aim.type == Type::end) cut_.way_home.assign(&steps_[count], &aim + 1);
        Step& there = add_position(arrival, aim.location);
        there.location.stance = {};
        there.distance = aim.distance;
        return count;
    }

    Step& add_position(std::int64_t arrival, const FleetLocation& location) {
        const Step last = cut_.behind.back();
        return cut_.behind.emplace_back(Step{{.type = Type::position,
                                              .location = location,
                                              .arrival = arrival,
                                              .duration = last.duration + arrival - last.leave(),
                                              .distance = last.distance,
                                              .load = last.load}});
    }

    /// A vehicle that says where it is has driven there for at most its next leg, and has waited since.
    void stand_until_now(std::int64_t next_leg) {
        const auto is_somewhere = [](const Step& step) { return step.location.is_given(); };
        const auto found = std::find_if(cut_.behind.rbegin(), cut_.behind.rend(), is_somewhere);
        const FleetLocation last_place = found != cut_.behind.rend() ? found->location : vehicle_.start;
        const bool has_moved = vehicle_.state.position.is_given() && !vehicle_.state.position.is_at(last_place);
        const std::int64_t left = cut_.behind.back().leave();
        if (has_moved) {
            cut_.way_home.clear();
            add_position(left + std::clamp<std::int64_t>(now_ - left, 0, next_leg), vehicle_.state.position);
        } else if (cut_.behind.back().type != Type::position) {
            add_position(left, last_place);
        }
        Step& position = cut_.behind.back();
        position.waiting_time = std::max<std::int64_t>(now_ - position.arrival, position.waiting_time);
        position.is_done = position.arrival <= now_;
    }

    const FleetRequest& request_;
    const FleetRequest::Vehicle& vehicle_;
    const std::vector<Step>& steps_;
    std::int64_t now_;
    fleet::Amount left_on_board_;  ///< Beyond what the plan says, from the tasks that were skipped.
    RouteCut cut_;
};

}  // namespace

RouteCut cut_route(const FleetRequest& request, const FleetRequest::Vehicle& vehicle) {
    return RouteCutter{request, vehicle}.cut();
}

}  // namespace chemin
