#include "import/roads/way_charges.hpp"

#include <set>

namespace chemin {
namespace {

using Charges = std::map<DirectedEdge, Charge>;
using Distances = std::map<JunctionId, Length>;

/// The edges that are joined to one by others with the same charge.
class Run {
public:
    Run(const Roads& roads, const Charges& charges, DirectedEdge seed)
        : roads_{roads}, charges_{charges}, charge_{charges.at(seed)} {
        // Two sweeps find the ends that lie farthest apart, as they would in a tree.
        distances_ = distances_from(roads.start(seed));
        distances_ = distances_from(farthest_end());
        length_ = distances_.at(farthest_end());
        if (length_ > Length{}) return;
        for (const auto& [junction, distance] : distances_)
            length_ = std::max(length_, distance + distance);  // A loop.
    }

    /// The shares are differences of one value at each junction, so every way from end to end pays the same.
    void share_out(std::map<DirectedEdge, Packed<Money>>& shares) const {
        const bool has_booth =
            std::ranges::any_of(distances_, [&](const auto& entry) { return roads_.gate_at[entry.first].valid(); });
        const auto paid_up_to = [&](JunctionId junction) {
            const double metres = std::min(distances_.at(junction), length_).units();
            return Money::nearest(has_booth || metres == 0 ? 0 : charge_.amount * metres / length_.units());
        };
        for (const auto& [junction, distance] : distances_) {
            for (const DirectedEdge exit : roads_.exits[junction]) {
                if (has_charge(exit))
                    shares[exit] = Money{std::abs((paid_up_to(roads_.end(exit)) - paid_up_to(junction)).count)};
            }
        }
    }

private:
    bool has_charge(DirectedEdge directed) const {
        return charges_.contains(directed) && charges_.at(directed) == charge_;
    }
    bool contains(DirectedEdge directed) const { return has_charge(directed) || has_charge(directed.reversed()); }

    /// Dijkstra's algorithm, whatever the one-ways.
    Distances distances_from(JunctionId start) const {
        Distances settled;
        for (std::set<std::pair<Length, JunctionId>> queue{{Length{}, start}}; !queue.empty();) {
            const auto [distance, junction] = queue.extract(queue.begin()).value();
            if (!settled.try_emplace(junction, distance).second) continue;
            for (const DirectedEdge exit : roads_.exits[junction]) {
                if (contains(exit)) queue.emplace(distance + roads_.length(exit), roads_.end(exit));
            }
        }
        return settled;
    }

    /// An end is a junction at which one can leave the run, or has to turn round.
    JunctionId farthest_end() const {
        return std::ranges::max_element(distances_, {},
                                        [&](const auto& entry) {
                                            const auto exits = roads_.exits[entry.first];
                                            const bool is_end = exits.size() == 1 ||
                                                                !std::ranges::all_of(exits, [&](DirectedEdge exit) {
                                                                    return contains(exit);
                                                                });
                                            return std::pair{is_end, entry.second};
                                        })
            ->first;
    }

    const Roads& roads_;
    const Charges& charges_;
    Charge charge_;
    Distances distances_;
    Length length_;
};

}  // namespace

std::optional<SparseArray<Packed<Money>, DirectedEdge>> spread_charges(const Roads& roads, const Charges& charges) {
    std::map<DirectedEdge, Packed<Money>> shares;
    for (const auto& [directed, charge] : charges) {
        if (charge.is_per_km) {
            shares[directed] = Money::nearest(std::min(charge.amount * roads.length(directed).units() / 1000, 1e7));
        } else if (!shares.contains(directed)) {
            Run{roads, charges, directed}.share_out(shares);
        }
    }
    std::erase_if(shares, [](const auto& entry) { return entry.second.get() == Money{}; });
    return shares.empty() ? std::nullopt : std::optional{SparseArray<Packed<Money>, DirectedEdge>::of(shares)};
}

}  // namespace chemin
