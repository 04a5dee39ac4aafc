#include "planning/assignment/equilibrium.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/work_limit.hpp"

namespace chemin::assignment {
namespace {

/// Gradient projection (Jayakrishnan et al., 1994). Each pair keeps the few paths that it uses. A round of searches
/// adds any that is cheaper, and then flow moves among the known paths until they nearly agree, which costs far less
/// than searching.
class GradientProjection {
public:
    GradientProjection(const IdVector<LinkId, CostFunction>& functions, const IdVector<PairId, double>& trips)
        : functions_{functions},
          trips_{trips},
          flows_(functions.size()),
          costs_(functions.size()),
          slopes_(functions.size()),
          marks_(functions.size()),
          paths_(trips.size()),
          gains_(trips.size()) {
        for (const LinkId link : functions.ids()) add_flow(link, 0);
    }

    /// Gives each pair its best path. The first takes all its trips, and later ones begin without any.
    void search(PathFinder& finder) {
        finder.find_all(costs_, [&](PairId pair, double least, const std::function<void(Path&)>& trace) {
            std::vector<Path>& paths = paths_[pair];
            double known = std::numeric_limits<double>::infinity();
            double spent = 0;
            for (const Path& path : paths) {
                const double cost = cost_of(path);
                known = std::min(known, cost);
                spent += cost * path.flow;
            }
            if (least < known * (1 - 1e-14)) {
                Path best{.flow = paths.empty() ? trips_[pair] : 0};
                trace(best);
                const double cost = cost_of(best);
                if (cost < known) paths.push_back(std::move(best));
                known = std::min(known, cost);
            }
            gains_[pair] = paths.empty() ? Gain{} : Gain{spent, known * trips_[pair]};
        });
    }

    void load_first_paths() {
        for (const std::vector<Path>& paths : paths_) {
            for (const Path& path : paths) {
                for (const LinkId link : path.links) flows_[link] += path.flow;
            }
        }
        for (const LinkId link : functions_.ids()) add_flow(link, 0);
    }

    /// Of the last search.
    Flows measure(std::size_t iterations) const {
        Flows result{flows_, costs_, 0, 0, iterations, {}};
        double least = 0;
        double excess = 0;
        for (const PairId pair : gains_.ids()) {
            least += gains_[pair].least;
            excess += gains_[pair].spent - gains_[pair].least;
            if (paths_[pair].empty()) result.unserved.push_back(pair);
        }
        result.total_cost = least + excess;
        result.gap = least > 0 ? std::max(excess / least, 0.0) : 0;
        return result;
    }

    /// Sweeps over the pairs with a choice, until they could gain no more than `enough` among their known paths.
    void balance(double enough) {
        constexpr int kMostSweeps = 100;
        collect_choices();
        for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
            double excess = 0;
            for (const Choice& choice : choices_) excess += shift(choice);
            WorkLimit::spend(choices_.size());
            if (excess <= enough) break;
        }
        for (std::vector<Path>& paths : paths_) {
            if (paths.size() > 1) std::erase_if(paths, [](const Path& path) { return path.flow <= 0; });
        }
    }

private:
    struct Gain {
        double spent = 0;
        double least = 0;
    };
    /// Two paths of a pair, and where `differences_` has the links of only the one and of only the other.
    struct Choice {
        Path* one;
        Path* other;
        std::size_t first = 0;
        std::size_t middle = 0;
        std::size_t last = 0;
    };

    double cost_of(const Path& path) const {
        double cost = path.extra;
        for (const LinkId link : path.links) cost += costs_[link];
        return cost;
    }

    void add_flow(LinkId link, double more) {
        const auto& [free, at_capacity, capacity, power] = functions_[link];
        const double flow = flows_[link] = std::max(flows_[link] + more, 0.0);
        // A power below 1 has no slope at 0.
        const double load = std::max(flow / capacity, 1e-12);
        const double per_load = at_capacity * (power == 4 ? load * load * load : std::pow(load, power - 1));
        costs_[link] = free + per_load * load;
        slopes_[link] = per_load * power / capacity;
    }

    /// Two paths mostly differ in a small part of their links, and only that part matters.
    void collect_choices() {
        choices_.clear();
        differences_.clear();
        for (std::vector<Path>& paths : paths_) {
            if (paths.size() < 2) continue;
            Path& busiest = *std::ranges::max_element(paths, {}, &Path::flow);
            for (Path& path : paths) {
                if (&path != &busiest) add_choice(path, busiest);
            }
        }
    }

    void add_choice(Path& one, Path& other) {
        // A path that turns round may use a link twice, so the marks count.
        const auto add_surplus = [&](const Path& path, const Path& rival) {
            for (const LinkId link : rival.links) ++marks_[link];
            for (const LinkId link : path.links) {
                if (marks_[link]-- <= 0) differences_.push_back(link);
            }
            for (const LinkId link : rival.links) marks_[link] = 0;
            for (const LinkId link : path.links) marks_[link] = 0;
            return differences_.size();
        };
        choices_.push_back({&one, &other, differences_.size(), add_surplus(one, other), add_surplus(other, one)});
    }

    /// Moves flow to the cheaper of the two paths, by one step of Newton's method. Returns what the flow on the dearer
    /// one was losing.
    double shift(const Choice& choice) {
        const std::span own{differences_.data() + choice.first, differences_.data() + choice.middle};
        const std::span theirs{differences_.data() + choice.middle, differences_.data() + choice.last};
        double difference = choice.one->extra - choice.other->extra;
        double slope = 0;
        for (const LinkId link : own) {
            difference += costs_[link];
            slope += slopes_[link];
        }
        for (const LinkId link : theirs) {
            difference -= costs_[link];
            slope += slopes_[link];
        }
        const double loss = difference * (difference > 0 ? choice.one->flow : -choice.other->flow);
        if (loss <= 0) return 0;
        const double moved = std::clamp(difference / slope, -choice.other->flow, choice.one->flow);
        choice.one->flow -= moved;
        choice.other->flow += moved;
        for (const LinkId link : own) add_flow(link, -moved);
        for (const LinkId link : theirs) add_flow(link, moved);
        return loss;
    }

    const IdVector<LinkId, CostFunction>& functions_;
    const IdVector<PairId, double>& trips_;
    LinkValues flows_;
    LinkValues costs_;
    LinkValues slopes_;
    IdVector<LinkId, std::int32_t> marks_;
    IdVector<PairId, std::vector<Path>> paths_;
    IdVector<PairId, Gain> gains_;
    std::vector<Choice> choices_;
    std::vector<LinkId> differences_;
};

}  // namespace

Flows find_equilibrium(const IdVector<LinkId, CostFunction>& links, const IdVector<PairId, double>& trips,
                       PathFinder& finder, double gap, Progress& progress,
                       const std::function<bool()>& is_interrupted) {
    constexpr std::size_t kPatience = 30;
    GradientProjection solver{links, trips};
    solver.search(finder);
    solver.load_first_paths();
    double best_gap = std::numeric_limits<double>::infinity();
    for (std::size_t iteration = 1, last_gain = 0;; ++iteration) {
        solver.search(finder);
        Flows result = solver.measure(iteration);
        if (result.gap < 0.95 * best_gap) {
            best_gap = result.gap;
            last_gain = iteration;
        }
        if (result.gap <= gap || iteration > last_gain + kPatience || is_interrupted()) return result;
        progress.reach(std::clamp(std::log(best_gap) / std::log(gap), 0.0, 1.0));
        solver.balance(result.total_cost * std::max(0.01 * std::min(result.gap, 1.0), 0.2 * gap));
    }
}

}  // namespace chemin::assignment
