#include "routing/trip/tour.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>
#include <random>

#include "support/work_limit.hpp"

namespace chemin {
namespace {

using Tour = std::vector<std::size_t>;

/// Scales the costs down so that a tour's sum cannot overflow, and gives a missing route a finite cost that outweighs
/// all real ones.
void make_finite(CostMatrix& matrix) {
    constexpr Cost kHighestCost = Cost{1} << 34;
    constexpr Cost kMissing = Cost{1} << 48;
    Cost most = 0;
    for (const Cost cost : matrix.costs) most = std::max(most, cost < kInfinity ? cost : 0);
    for (Cost& cost : matrix.costs) cost = cost < kInfinity ? cost / (most / kHighestCost + 1) : kMissing;
}

/// Dynamic programming over the sets of stops still to visit (Held and Karp, 1962).
Tour held_karp_tour(const CostMatrix& cost) {
    const std::size_t sets = std::size_t{1} << (cost.size - 1);
    WorkLimit::spend(sets * cost.size / 4);
    const auto bit = [](std::size_t stop) { return std::size_t{1} << (stop - 1); };
    std::vector<Cost> rest(sets * cost.size);
    const auto best_next = [&](std::size_t set, std::size_t from) {
        std::pair<Cost, std::size_t> best{set == 0 ? cost(from, 0) : kInfinity, 0};
        for (std::size_t next = 1; next < cost.size; ++next) {
            if ((set & bit(next)) != 0)
                best = std::min(best, {cost(from, next) + rest[(set - bit(next)) * cost.size + next], next});
        }
        return best;
    };
    for (std::size_t set = 0; set < sets; ++set) {
        for (std::size_t from = 0; from < cost.size; ++from) rest[set * cost.size + from] = best_next(set, from).first;
    }
    Tour tour{0};
    for (std::size_t set = sets - 1; set != 0; set -= bit(tour.back()))
        tour.push_back(best_next(set, tour.back()).second);
    return tour;
}

/// Iterated local search from a nearest-neighbour tour: applies 2-opt and Or-opt moves while they help, perturbs the
/// best tour, and starts again. `tour_` repeats stop 0 at its end.
class LocalSearch {
public:
    explicit LocalSearch(const CostMatrix& cost) : cost_{cost}, tour_(cost.size + 1) {
        std::iota(tour_.begin(), tour_.end() - 1, 0);
        for (auto next = tour_.begin() + 1; next != tour_.end() - 1; ++next) {
            std::iter_swap(next, std::ranges::min_element(next, tour_.end() - 1, {},
                                                          [&](std::size_t stop) { return cost(next[-1], stop); }));
        }
    }

    Tour run() {
        constexpr std::size_t kMaxRounds = 500;
        constexpr std::size_t kPairBudget = 1'000'000;
        Cost least = descend();
        Tour best = tour_;
        for (std::size_t rounds = std::min(kMaxRounds, kPairBudget / cost_.costs.size()); rounds > 0; --rounds) {
            perturb();
            const Cost total = descend();
            if (total <= least) best = tour_;
            least = std::min(least, total);
            tour_ = best;
        }
        best.pop_back();
        return best;
    }

private:
    Cost between(std::size_t from, std::size_t to) const { return cost_(tour_[from], tour_[to]); }
    auto at(std::size_t index) { return tour_.begin() + static_cast<std::ptrdiff_t>(index); }

    Cost descend() {
        for (bool improved = true; improved;) {
            WorkLimit::spend(cost_.costs.size() / 8);
            improved = false;
            for (std::size_t first = 1; first < cost_.size; ++first) {
                while (try_two_opt(first) || try_or_opt(first)) improved = true;
            }
        }
        Cost total = 0;
        for (std::size_t i = 0; i < cost_.size; ++i) total += between(i, i + 1);
        return total;
    }

    /// Reverses a run of stops that starts at `first`, if that makes the tour cheaper. Costs may be asymmetric, so the
    /// gain includes the arcs within the run.
    bool try_two_opt(std::size_t first) {
        Cost inner_gain = 0;
        for (std::size_t last = first + 1; last < cost_.size; ++last) {
            inner_gain += between(last - 1, last) - between(last, last - 1);
            if (inner_gain + between(first - 1, first) + between(last, last + 1) >
                between(first - 1, last) + between(first, last + 1)) {
                std::reverse(at(first), at(last + 1));
                return true;
            }
        }
        return false;
    }

    /// Moves a run of up to three stops that starts at `first` elsewhere, if that makes the tour cheaper.
    bool try_or_opt(std::size_t first) {
        constexpr std::size_t kLongestRun = 3;
        for (std::size_t last = first; last < std::min(first + kLongestRun, cost_.size); ++last) {
            const Cost gain = between(first - 1, first) + between(last, last + 1) - between(first - 1, last + 1);
            for (std::size_t before = 0; before < cost_.size; ++before) {
                if (before + 1 >= first && before <= last) continue;
                if (between(before, first) + between(last, before + 1) - between(before, before + 1) >= gain) continue;
                before < first ? std::rotate(at(before + 1), at(first), at(last + 1))
                               : std::rotate(at(first), at(last + 1), at(before + 1));
                return true;
            }
        }
        return false;
    }

    /// A double-bridge move: swaps two neighbouring runs of stops, which 2-opt and Or-opt cannot easily undo.
    void perturb() {
        std::array<std::size_t, 3> cuts{};
        for (std::size_t& cut : cuts) cut = 1 + random_() % cost_.size;
        std::ranges::sort(cuts);
        std::rotate(at(cuts[0]), at(cuts[1]), at(cuts[2]));
    }

    const CostMatrix& cost_;
    Tour tour_;
    std::mt19937 random_;
};

}  // namespace

std::vector<std::size_t> find_tour(CostMatrix matrix) {
    assert(matrix.size > 0 && matrix.costs.size() == matrix.size * matrix.size);
    make_finite(matrix);
    return matrix.size <= kMaxExactStops ? held_karp_tour(matrix) : LocalSearch{matrix}.run();
}

}  // namespace chemin
