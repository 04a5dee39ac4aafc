#include "planning/agents/solver.hpp"

#include <cmath>
#include <memory>
#include <mutex>

#include "planning/agents/joint_search.hpp"
#include "planning/agents/replanner.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace chemin::agents {
namespace {

/// Simulated annealing on several threads, each with a copy of the one plan. They search side by side, and take turns
/// only to commit a change, which all the others then copy.
class Improvement {
public:
    Improvement(const Problem& problem, const Budget& budget, double seconds)
        : problem_{problem}, budget_{budget}, seconds_{seconds} {}

    Plan run(const Plan& first, Progress& progress) {
        inboxes_.resize(budget_.iterations ? 1 : threads_for(first));
        const std::thread::id caller = std::this_thread::get_id();
        Plan last = first;
        run_in_parallel(inboxes_.size(), [&](auto next) {
            const std::size_t thread = next();
            const bool is_caller = std::this_thread::get_id() == caller;
            Replanner replanner{problem_, first, budget_.seed + thread};
            search(replanner, thread, is_caller ? &progress : nullptr);
            if (is_caller) last = replanner.plan();
        });
        return sum_of_costs(last) < sum_of_costs(first) ? last : first;
    }

private:
    using Inbox = std::vector<std::shared_ptr<const Change>>;

    /// Each thread has reservations for every block and step, so a large grid gets fewer threads.
    std::size_t threads_for(const Plan& plan) const {
        constexpr std::size_t kMostBytes = std::size_t{2} << 30;
        const std::size_t steps = std::ranges::max(plan, {}, &Path::size).size();
        return std::clamp<std::size_t>(kMostBytes / (problem_.blocks().size() * steps * sizeof(Reservations::Slot)), 1,
                                       budget_.threads);
    }

    void search(Replanner& replanner, std::size_t thread, Progress* progress) {
        for (std::size_t iteration = 0; !is_over_; ++iteration) {
            const double time_spent = watch_.seconds() / seconds_;
            const double spent = budget_.iterations
                                     ? static_cast<double>(iteration) / static_cast<double>(*budget_.iterations)
                                     : time_spent;
            if (progress != nullptr && iteration % 64 == 0) {
                progress->reach(spent);
                if (budget_.is_interrupted()) break;
            }
            if (seconds_ <= 0 || std::max(spent, time_spent) >= 1 || replanner.total_delay() == 0) break;
            const double mean_delay =
                static_cast<double>(replanner.total_delay()) / static_cast<double>(problem_.tasks().size());
            exchange(replanner, thread, replanner.propose(0.5 * std::sqrt(mean_delay) * (1 - spent)));
        }
        is_over_ = true;
    }

    /// Takes in the others' changes, and commits `change` unless they have spoilt it.
    void exchange(Replanner& replanner, std::size_t thread, Change change) {
        std::shared_ptr<const Change> own = change.empty() ? nullptr : std::make_shared<Change>(std::move(change));
        for (Inbox news;; news.clear()) {
            {
                const std::lock_guard lock{mutex_};
                news.swap(inboxes_[thread]);
                for (std::size_t other = 0; own && news.empty() && other < inboxes_.size(); ++other) {
                    if (other != thread) inboxes_[other].push_back(own);
                }
            }
            if (news.empty()) break;
            for (const auto& theirs : news) {
                replanner.apply(*theirs);
                if (own && share_an_agent(*own, *theirs)) own.reset();
            }
            if (!own || !replanner.fits(*own)) return;
        }
        if (own) replanner.apply(*own);
    }

    static bool share_an_agent(const Change& a, const Change& b) {
        constexpr auto kAgent = &Change::value_type::first;
        return std::ranges::find_first_of(a, b, {}, kAgent, kAgent) != a.end();
    }

    Stopwatch watch_;
    const Problem& problem_;
    const Budget& budget_;
    double seconds_;
    std::mutex mutex_;
    std::vector<Inbox> inboxes_;
    std::atomic<bool> is_over_ = false;
};

}  // namespace

std::variant<Solution, Failure> solve(const Problem& problem, const Budget& budget, Progress& progress) {
    const Stopwatch watch;
    if (std::optional<Plan> best = find_best_plan(problem)) return Solution{std::move(*best), true};
    progress.begin("first plan");
    const std::variant<Plan, Failure> first = find_first_plan(
        problem, budget.seed, [&] { return watch.seconds() > budget.seconds || budget.is_interrupted(); });
    if (const Failure* failure = std::get_if<Failure>(&first)) return *failure;
    progress.begin("search");
    Plan plan = Improvement{problem, budget, budget.seconds - watch.seconds()}.run(std::get<Plan>(first), progress);
    const bool is_optimal = sum_of_costs(plan) == problem.lower_bound();
    return Solution{std::move(plan), is_optimal};
}

}  // namespace chemin::agents
