#include "planning/fleet/annealer.hpp"

#include <deque>

#include "planning/fleet/partition.hpp"
#include "planning/fleet/savings.hpp"
#include "planning/fleet/search.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// In mean costs of a leg between two tasks.
constexpr double kFirstTemperature = 3;
constexpr double kLastTemperature = 0.03;
/// Stiff tours do only this share of their cooling evenly, and the rest in about the last sixth of the time.
constexpr double kEarlyCooling = 0.6;
constexpr double kQuenchPower = 12;
constexpr std::size_t kEpochs = 250;
constexpr std::size_t kLeastTasksOfPart = 120;
constexpr std::size_t kLeastToursOfPart = 5;
constexpr double kLongestEpochSeconds = 0.1;
/// With a number of iterations, the work is cut in the same way on every machine.
constexpr std::size_t kRepeatableLanes = 4;
/// The shares of the budget between which a few unserved orders are squeezed in.
constexpr double kSqueezeFrom = 0.06;
constexpr double kSqueezeUntil = 0.4;

/// Anneals in epochs. In each, the solution is cut into parts, one for each lane, and these are joined again after it.
/// Where there are more lanes than it can be cut into, several copies of it go their own ways.
class Annealer {
public:
    Annealer(const Model& model, const Budget& budget) : model_{model}, budget_{budget}, random_{budget.seed} {
        const std::size_t orders = model.orders.size();
        // Beyond this, a small problem has long stopped to improve.
        const std::size_t enough = 1000 * orders * (orders + 10);
        iterations_ = budget.iterations.value_or(enough);
        while (lanes_.size() < (budget.iterations ? kRepeatableLanes : budget.threads))
            lanes_.emplace_back(model, random_.next());
    }

    Solution run(const Plan& first, Progress& progress) {
        const bool starts_anew = std::ranges::all_of(first, &Stops::empty);
        const Solution start = construct(starts_anew && suits_savings(model_) ? plan_by_savings(model_) : first);
        if (model_.orders.empty()) return best_;
        const std::size_t most_parts =
            std::min(model_.problem.tasks.size() / kLeastTasksOfPart, start.busy_vehicles() / kLeastToursOfPart);
        const std::size_t chains = (lanes_.size() - 1) / std::clamp<std::size_t>(most_parts, 1, lanes_.size()) + 1;
        chains_.assign(chains, start);
        leg_cost_ = mean_leg_cost(start);
        cools_late_ = lanes_.front().has_stiff_tours();
        first_second_ = watch_.seconds();
        for (double done = 0; done < 1 && !is_over(); done = share_done()) {
            WorkLimit::before_long_work();
            progress.reach(done);
            if (done < kSqueezeFrom) leg_cost_ = std::max(mean_leg_cost(chains_.front()), leg_cost_ / 2);
            if (done >= kSqueezeFrom && done < kSqueezeUntil && is_nearly_all_served()) {
                squeeze(done);
            } else {
                anneal(done);
            }
        }
        return best_;
    }

private:
    bool is_over() const { return watch_.seconds() >= budget_.seconds || budget_.is_interrupted(); }

    bool is_nearly_all_served() const {
        const auto left = std::ranges::count_if(best_.unserved, [&](TaskId order) { return model_.worth(order) > 0; });
        return left > 0 && left <= 2 + std::ssize(model_.orders) / 20;
    }

    double share_done() const {
        const double of_iterations = static_cast<double>(iterations_done_) / static_cast<double>(iterations_);
        if (budget_.iterations) return of_iterations;
        return std::max(of_iterations, (watch_.seconds() - first_second_) / (budget_.seconds - first_second_));
    }

    /// The weightiest orders go in first, and of those the farthest, round which tours then form. A first plan is
    /// always finished, whatever the time.
    Solution construct(const Plan& first) {
        Solution start = Solution::of(model_, first);
        std::ranges::stable_sort(start.unserved, std::greater{}, [&](TaskId order) {
            const Task& task = model_.task(order);
            return std::tuple{model_.has_precedence() ? -model_.depth[order] : 0, !task.prize, task.priority,
                              model_.remoteness[order]};
        });
        Search& search = lanes_.front();
        Draft& draft = search.draft();
        draft.load(start);
        for (const TaskId order : start.unserved) {
            WorkLimit::spend(100);
            search.try_to_serve(order) ? draft.commit() : draft.undo();
        }
        best_ = draft.solution();
        // Far clusters of prizes pay only as a whole. It is easier to give those up later than to find them.
        for (const TaskId order : start.unserved) {
            WorkLimit::spend(100);
            if (model_.task(order).prize && draft.is_unserved(order))
                search.try_to_serve(order, true) ? draft.commit() : draft.undo();
        }
        return draft.solution();
    }

    /// The legs to and from depots are left out, unless there are no others: they are long, and seldom change.
    double mean_leg_cost(const Solution& solution) const {
        double sum = 0;
        double count = 0;
        double of_tours = 0;
        for (const auto& [vehicle, stops] : solution.routes) {
            const VehicleType& type = model_.types[model_.type_of[vehicle]];
            for (std::size_t i = 0; i < stops.size(); ++i) {
                const LocationId from = i > 0 ? stops[i - 1].place : type.vehicle.start;
                if (model_.problem.tables[type.vehicle.table].seconds(from, stops[i].place) == Matrix::kNoWay) continue;
                const double cost = type.costs(from, stops[i].place);
                if (i > 0 && stops[i - 1].task.valid() && stops[i].task.valid()) {
                    sum += cost;
                    ++count;
                } else {
                    of_tours = cost;
                }
            }
        }
        return sum > 0 ? sum / count : of_tours;
    }

    /// Lets lane i take steps on `starts[i]` for one epoch.
    void run_epoch(const std::vector<Solution>& starts, const std::function<void(Search&)>& step) {
        constexpr std::size_t kStepsPerLook = 16;
        const double length = std::min(kLongestEpochSeconds, (budget_.seconds - first_second_) / kEpochs);
        const double end = budget_.iterations ? budget_.seconds : std::min(budget_.seconds, watch_.seconds() + length);
        const std::size_t steps =
            std::min<std::size_t>(iterations_ / (kEpochs * starts.size()) + 1, budget_.iterations ? 10'000 : SIZE_MAX);
        std::atomic<std::size_t> taken = 0;
        run_in_parallel(std::min(budget_.threads, starts.size()), [&](auto next) {
            for (std::size_t lane = next(); lane < starts.size(); lane = next()) {
                Search& search = lanes_[lane];
                search.draft().load(starts[lane]);
                std::size_t count = 0;
                for (; count < steps && !search.draft().tasks().empty() &&
                       (count % kStepsPerLook != 0 || watch_.seconds() < end);
                     ++count)
                    step(search);
                taken += count;
            }
        });
        iterations_done_ += taken;
    }

    void anneal(double done) {
        double cooled = (done - cooling_from_) / (1 - cooling_from_);
        if (cools_late_) cooled = kEarlyCooling * cooled + (1 - kEarlyCooling) * std::pow(cooled, kQuenchPower);
        const double temperature =
            leg_cost_ * kFirstTemperature * std::pow(kLastTemperature / kFirstTemperature, cooled);
        const auto first_lane = [&](std::size_t chain) { return chain * lanes_.size() / chains_.size(); };
        std::vector<Solution> parts;
        for (std::size_t i = 0; i < chains_.size(); ++i)
            std::ranges::move(partition(model_, std::move(chains_[i]), first_lane(i + 1) - first_lane(i), random_),
                              std::back_inserter(parts));
        run_epoch(parts, [&](Search& search) { search.anneal(temperature); });
        for (std::size_t i = 0; i < chains_.size(); ++i) {
            chains_[i] = {};
            Solution best;
            for (std::size_t lane = first_lane(i); lane < first_lane(i + 1); ++lane) {
                chains_[i].add(lanes_[lane].draft().solution());
                best.add(lanes_[lane].draft().best());
            }
            if (best.score < best_.score) best_ = std::move(best);
        }
        for (Solution& chain : chains_) {
            if (chain.score.shortfall > best_.score.shortfall) chain = best_;
        }
    }

    void squeeze(double done) {
        squeezed_.resize(lanes_.size(), best_);
        run_epoch(squeezed_, &Search::squeeze);
        for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
            const Draft& draft = lanes_[lane].draft();
            squeezed_[lane] = draft.solution();
            if (draft.best().score.shortfall >= best_.score.shortfall) continue;
            best_ = draft.best();
            std::ranges::fill(chains_, best_);
        }
        cooling_from_ = done;
    }

    const Model& model_;
    const Budget& budget_;
    Stopwatch watch_;
    Random random_;
    std::deque<Search> lanes_;
    std::vector<Solution> chains_;
    std::vector<Solution> squeezed_;  ///< Of each lane.
    Solution best_;
    double leg_cost_ = 0;
    double first_second_ = 0;
    double cooling_from_ = 0;
    bool cools_late_ = false;
    std::size_t iterations_ = 0;
    std::size_t iterations_done_ = 0;
};

}  // namespace

Solution anneal(const Model& model, const Plan& first, const Budget& budget, Progress& progress) {
    return Annealer{model, budget}.run(first, progress);
}

}  // namespace chemin::fleet
