#include "planning/agents/joint_search.hpp"

#include <algorithm>
#include <map>

#include "support/min_heap.hpp"

namespace chemin::agents {
namespace {

class JointSearch {
public:
    static constexpr std::size_t kMostAgents = 6;

    explicit JointSearch(const Problem& problem) : problem_{problem}, count_{problem.tasks().size()} {}

    std::optional<Plan> run() {
        constexpr std::size_t kMostOffers = 500'000;
        State start;
        std::ranges::copy(problem_.starts(), start.cells.begin());
        offer(start, {.rest = static_cast<Step>(problem_.lower_bound())});
        while (!queue_.empty() && offers_ < kMostOffers) {
            const Entry entry = queue_.pop();
            const auto& [state, label] = *entry.labelled;
            if (entry.key.second == 0) return trace(entry.labelled);
            if (entry.key.first == label.cost + entry.key.second) extend(*entry.labelled, state, 0, label.cost);
        }
        return std::nullopt;
    }

private:
    struct State {
        std::array<VertexId, kMostAgents> cells{};
        /// Waiting at the goal is free only for those who promise to stay.
        std::array<bool, kMostAgents> stays{};

        auto operator<=>(const State&) const = default;
    };
    struct Label;
    using Labelled = std::pair<const State, Label>;
    struct Label {
        Step cost = 0;
        const Labelled* parent = nullptr;
        Step rest = 0;  ///< The sum of the agents' distances from their goals.
    };
    struct Entry {
        std::pair<Step, Step> key;  ///< The least cost of a plan through the state, and how much of it is to come.
        const Labelled* labelled;
    };

    /// Tries each move of agent `i` and of those after it. Those before it have made theirs in `next`.
    void extend(const Labelled& from, State next, std::size_t i, Step cost) {
        const State& now = from.first;
        if (i >= std::min(count_, kMostAgents)) {
            Step rest = from.second.rest;
            for (const AgentId agent : problem_.tasks().ids())
                rest += problem_.distance_change(agent, now.cells[agent.value], next.cells[agent.value]);
            return offer(next, {cost, &from, rest});
        }
        for (const VertexId cell : problem_.moves(now.cells[i])) {
            const auto collides = [&](std::size_t j) {
                return next.cells[j] == cell || (next.cells[j] == now.cells[i] && now.cells[j] == cell);
            };
            bool is_free = true;
            for (std::size_t j = 0; j < i; ++j) is_free = is_free && !collides(j);
            if (!is_free) continue;
            next.cells[i] = cell;
            next.stays[i] = cell == now.cells[i] && cell == problem_.tasks()[AgentId{i}].goal;
            if (next.stays[i]) extend(from, next, i + 1, cost);
            next.stays[i] = false;
            if (!now.stays[i]) extend(from, next, i + 1, cost + 1);
        }
    }

    void offer(const State& state, Label label) {
        ++offers_;
        const auto [known, is_new] = labels_.emplace(state, label);
        if (!is_new && known->second.cost <= label.cost) return;
        known->second = label;
        queue_.push({{label.cost + label.rest, label.rest}, &*known});
    }

    Plan trace(const Labelled* last) const {
        std::vector<Configuration> steps;
        for (; last != nullptr; last = last->second.parent)
            steps.emplace_back(last->first.cells.begin(), last->first.cells.begin() + count_);
        std::ranges::reverse(steps);
        return plan_of(steps);
    }

    const Problem& problem_;
    std::size_t count_;
    std::map<State, Label> labels_;
    MinHeap<Entry> queue_;
    std::size_t offers_ = 0;
};

}  // namespace

std::optional<Plan> find_best_plan(const Problem& problem) {
    return problem.tasks().size() <= JointSearch::kMostAgents ? JointSearch{problem}.run() : std::nullopt;
}

}  // namespace chemin::agents
