#include "planning/agents/lacam.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "planning/agents/pibt.hpp"

namespace chemin::agents {
namespace {

class Lacam {
public:
    Lacam(const Problem& problem, std::uint64_t seed) : problem_{problem}, random_{seed}, pibt_{problem, random_} {}

    std::variant<Plan, Failure> run(const std::function<bool()>& is_over) {
        constexpr std::size_t kMostBytes = std::size_t{2} << 30;
        const std::size_t node_bytes = 200 + problem_.tasks().size() * (sizeof(VertexId) + sizeof(AgentId));
        std::vector<Node*> open{add_root()};
        while (!open.empty()) {
            Node& node = *open.back();
            if (std::ranges::equal(node.cells, problem_.tasks(), {}, {}, &GridTask::goal)) return trace(node);
            if (is_over()) return Failure::out_of_time;
            if (nodes_.size() * node_bytes + open.size() * sizeof(void*) > kMostBytes) return Failure::out_of_memory;
            if (!choose_forced_moves(node)) {
                open.pop_back();
            } else if (std::optional<Configuration> next = pibt_.step(node.cells, node.order, forced_)) {
                open.push_back(visit(std::move(*next), node));
            }
        }
        return Failure::impossible;
    }

private:
    struct Node {
        Configuration cells;
        std::vector<AgentId> order;  ///< Those who have been away from their goals for longest come first.
        const Node* parent = nullptr;
        std::uint64_t tries = 0;
    };

    static std::string_view bytes_of(const Configuration& cells) {
        return {reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(VertexId)};
    }

    Node* add(Node node) {
        Node& added = nodes_.emplace_back(std::move(node));
        std::stable_partition(added.order.begin(), added.order.end(),
                              [&](AgentId agent) { return added.cells[agent] != problem_.tasks()[agent].goal; });
        return known_[bytes_of(added.cells)] = &added;
    }

    Node* add_root() {
        std::vector<AgentId> order;
        for (const AgentId agent : problem_.tasks().ids()) order.push_back(agent);
        std::ranges::stable_sort(order, std::greater{}, [&](AgentId agent) { return problem_.steps_alone(agent); });
        return add({problem_.starts(), std::move(order)});
    }

    Node* visit(Configuration cells, const Node& parent) {
        const auto found = known_.find(bytes_of(cells));
        if (found == known_.end()) return add({std::move(cells), parent.order, &parent});
        // The agents go round in circles. Now and then, a fresh start is quicker than finding the way out.
        return random_.chance(0.001) ? &nodes_.front() : found->second;
    }

    /// Reads the count of tries as a number whose digits are moves: first none is forced, then each move of the first
    /// agent, then each of the first two, and so on. False once all have been tried.
    bool choose_forced_moves(Node& node) {
        std::uint64_t number = node.tries++;
        std::size_t depth = 0;
        for (std::uint64_t choices = 1; number >= choices; ++depth) {
            if (depth == node.order.size()) return false;
            number -= choices;
            choices *= problem_.moves(node.cells[node.order[depth]]).size();
        }
        forced_.clear();
        for (const AgentId agent : std::span{node.order}.first(depth)) {
            const Moves& moves = problem_.moves(node.cells[agent]);
            forced_.push_back(moves.begin()[(number + 1) % moves.size()]);
            number /= moves.size();
        }
        return true;
    }

    static Plan trace(const Node& last) {
        std::vector<Configuration> steps;
        for (const Node* node = &last; node != nullptr; node = node->parent) steps.push_back(node->cells);
        std::ranges::reverse(steps);
        return plan_of(steps);
    }

    const Problem& problem_;
    Random random_;
    Pibt pibt_;
    std::deque<Node> nodes_;
    std::unordered_map<std::string_view, Node*> known_;
    std::vector<VertexId> forced_;
};

}  // namespace

std::variant<Plan, Failure> find_first_plan(const Problem& problem, std::uint64_t seed,
                                            const std::function<bool()>& is_over) {
    return Lacam{problem, seed}.run(is_over);
}

}  // namespace chemin::agents
