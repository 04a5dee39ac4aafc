#include "planning/fleet/solver.hpp"

#include <deque>

#include "planning/fleet/exhaustive.hpp"
#include "planning/fleet/partition.hpp"
#include "planning/fleet/search.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// In mean costs of a leg between two tasks.
constexpr double kFirstTemperature = 1;
constexpr double kLastTemperature = 0.02;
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
    Annealer(const Model& model, const Budget& budget, const Stopwatch& watch)
        : model_{model}, budget_{budget}, watch_{watch}, random_{budget.seed} {
        const std::size_t orders = model.orders.size();
        // Beyond this, a small problem has long stopped to improve.
        const std::size_t enough = 1000 * orders * (orders + 10);
        iterations_ = budget.iterations.value_or(enough);
        while (lanes_.size() < (budget.iterations ? kRepeatableLanes : budget.threads))
            lanes_.emplace_back(model, random_.next());
    }

    Solution run(const Plan& first, Progress& progress) {
        best_ = construct(first);
        const std::size_t most_parts =
            std::min(model_.problem.tasks.size() / kLeastTasksOfPart, best_.busy_vehicles() / kLeastToursOfPart);
        const std::size_t chains = (lanes_.size() - 1) / std::clamp<std::size_t>(most_parts, 1, lanes_.size()) + 1;
        chains_.assign(chains, best_);
        leg_cost_ = mean_leg_cost(best_);
        first_second_ = watch_.seconds();
        for (double done = 0; done < 1 && !is_over(); done = share_done()) {
            WorkLimit::before_long_work();
            progress.reach(done);
            if (done < kSqueezeFrom) leg_cost_ = mean_leg_cost(best_);
            const bool is_nearly_all_served =
                !best_.unserved.empty() && best_.unserved.size() <= 2 + model_.orders.size() / 20;
            done >= kSqueezeFrom&& done < kSqueezeUntil&& is_nearly_all_served ? squeeze(done) : anneal(done);
        }
        return best_;
    }

private:
    bool is_over() const { return watch_.seconds() >= budget_.seconds || budget_.is_interrupted(); }

    double share_done() const {
        const double of_iterations = static_cast<double>(iterations_done_) / static_cast<double>(iterations_);
        if (budget_.iterations) return of_iterations;
        return std::max(of_iterations, (watch_.seconds() - first_second_) / (budget_.seconds - first_second_));
    }

    /// The weightiest orders go in first, and of those the farthest, round which tours then form.
    Solution construct(const Plan& first) {
        Solution start;
        IdVector<TaskId, bool> is_served(model_.problem.tasks.size());
        for (const VehicleId vehicle : first.ids()) {
            start.routes.push_back({vehicle, first[vehicle]});
            for (const TaskId task : first[vehicle]) is_served[task] = true;
        }
        std::ranges::copy_if(model_.orders, std::back_inserter(start.unserved),
                             [&](TaskId order) { return !is_served[order]; });
        std::ranges::stable_sort(start.unserved, std::greater{}, [&](TaskId order) {
            return std::pair{model_.task(order).priority, model_.remoteness[order]};
        });
        Search& search = lanes_.front();
        search.draft().load(start);
        for (const TaskId order : start.unserved) {
            WorkLimit::spend(model_.orders.size());
            // A first plan is worth a little more time than was given.
            if (watch_.seconds() > budget_.seconds + 1) break;
            search.try_to_serve(order);
        }
        return search.draft().solution();
    }

    /// The legs to and from depots are left out, unless there are no others: they are long, and seldom change.
    double mean_leg_cost(const Solution& solution) const {
        double sum = 0;
        double count = 0;
        double of_tours = 0;
        for (const auto& [vehicle, tasks] : solution.routes) {
            const LegCosts& costs = model_.types[model_.type_of[vehicle]].costs;
            for (std::size_t i = 1; i < tasks.size(); ++i, ++count)
                sum += costs(model_.task(tasks[i - 1]).place, model_.task(tasks[i]).place);
            if (!tasks.empty()) of_tours = costs(model_.problem.vehicles[vehicle].start, model_.task(tasks[0]).place);
        }
        return sum > 0 ? sum / count : of_tours;
    }

    /// Lets lane i take steps on `starts[i]` for one epoch.
    void run_epoch(const std::vector<Solution>& starts, const std::function<void(Search&)>& step) {
        constexpr std::size_t kStepsPerLook = 16;
        const double length = std::min(kLongestEpochSeconds, (budget_.seconds - first_second_) / kEpochs);
        const double end = budget_.iterations ? budget_.seconds : std::min(budget_.seconds, watch_.seconds() + length);
        const std::size_t steps = std::min<std::size_t>(iterations_ / (kEpochs * starts.size()) + 1, 20'000);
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
        const double cooled = (done - cooling_from_) / (1 - cooling_from_);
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
    const Stopwatch& watch_;
    Random random_;
    std::deque<Search> lanes_;
    std::vector<Solution> chains_;
    std::vector<Solution> squeezed_;  ///< Of each lane.
    Solution best_;
    double leg_cost_ = 0;
    double first_second_ = 0;
    double cooling_from_ = 0;
    std::size_t iterations_ = 0;
    std::size_t iterations_done_ = 0;
};

/// Vehicles of one type are alike, so the first of them get the tours, unless a first plan has chosen some.
Plan anneal(const Model& model, const Plan& first, const Budget& budget, const Stopwatch& watch, Progress& progress) {
    Solution solution = Annealer{model, budget, watch}.run(first, progress);
    const bool are_alike = std::ranges::all_of(first, &std::vector<TaskId>::empty);
    std::ranges::sort(solution.routes, {}, &Solution::Route::vehicle);
    Plan plan(model.problem.vehicles.size());
    IdVector<TypeId, std::size_t> used(model.types.size());
    for (auto& [vehicle, tasks] : solution.routes) {
        const TypeId type = model.type_of[vehicle];
        if (!tasks.empty()) plan[are_alike ? model.types[type].members[used[type]++] : vehicle] = std::move(tasks);
    }
    return plan;
}

}  // namespace

Plan solve(const Problem& problem, const Plan& first, const Budget& budget, Progress& progress) {
    const Stopwatch watch;
    const Model model{problem};
    if (std::optional<Plan> best = solve_exhaustively(model)) return std::move(*best);
    return anneal(model, first, budget, watch, progress);
}

Plan solve_by_search(const Problem& problem, const Plan& first, const Budget& budget, Progress& progress) {
    const Stopwatch watch;
    const Model model{problem};
    return anneal(model, first, budget, watch, progress);
}

}  // namespace chemin::fleet
