#include "routing/table/timed_table.hpp"

#include <map>

#include "routing/clock/route_times.hpp"
#include "routing/clock/timed_router.hpp"
#include "routing/route_weight.hpp"
#include "routing/table/direct_route.hpp"
#include "routing/table/frontier_sweep.hpp"
#include "routing/table/lane_search.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

using Snaps = std::span<const Snap* const>;

/// Finds the cells between exactly some snaps. Each way of doing so leaves unsettled what it cannot tell, for a slower
/// one: hierarchies, then a search for many sources at once, then one for each source or for each pair.
class TimedCells {
public:
    TimedCells(const Method& method, Router& router, WantedValues wanted)
        : method_{method}, costing_{method.costing}, router_{router}, wanted_{wanted} {}

    /// Row by row.
    std::vector<Cell> find(Snaps sources, Snaps targets) {
        std::vector cells(sources.size() * targets.size(), Cell::unsettled());
        const Snaps near = is_forward_ ? sources : targets;
        std::map<ZoneId, TablePart> parts;
        for (std::size_t i = 0; i < near.size(); ++i) {
            TablePart& part = parts[costing_.roads().zone(near[i]->edge)];
            part.near.push_back(near[i]);
            part.cells.push_back(&cells[is_forward_ ? i * targets.size() : i]);
        }
        for (auto& [zone, part] : parts) {
            part.far = is_forward_ ? targets : sources;
            part.stride = is_forward_ ? 1 : targets.size();
            fill(part);
        }
        return cells;
    }

private:
    // What each way takes, in searches of the whole graph.
    static constexpr double kScatteredLanes = 25;
    static constexpr double kPairPastGate = 0.01;
    static constexpr double kGuidedPair = 0.05;

    void fill(const TablePart& part) {
        const bool is_narrow = std::min(part.near.size(), Lanes::kCount) * part.far.size() <= kPairsPerSweep;
        if (method_.periods != nullptr && !is_narrow)
            sweep_frontiers(*method_.periods, costing_, router_.finder().cell_sweeps(), part, wanted_);
        const bool has_exact_bounds =
            cost_is_duration(costing_) || !costing_.depends_on_speed() || !costing_.roads().usual_speeds;
        pair_cost_ = method_.periods == nullptr ? 1 : !has_exact_bounds ? kGuidedPair : is_narrow ? 0 : kPairPastGate;
        TablePart rest = part.unsettled_rows();
        if (!rest.near.empty()) settle_unconnected(rest);
        rest = rest.unsettled_rows();
        double by_rows = 0;
        for (std::size_t row = 0; row < rest.near.size(); ++row) by_rows += std::min(cost_by_pairs(rest, row), 1.0);
        // A pair takes far longer than expected if a gate cuts it off. Then lanes do the rest.
        if (const double by_lanes = cost_by_lanes(rest); by_rows <= by_lanes) search_rows(rest, 2 * by_lanes);
        rest = rest.unsettled_rows();
        if (is_forward_ && !rest.near.empty())
            router_.finder().count_work(LaneSearch{costing_, router_.finder().lane_memory(), rest, wanted_}.run());
        search_rows(rest, std::numeric_limits<double>::infinity());
        redo_neighbours(part);
    }

    double cost_by_pairs(const TablePart& part, std::size_t row) const {
        return static_cast<double>(part.count_unsettled(row)) * pair_cost_;
    }

    /// Lanes go well together where their sources lie close, as compared with the ways that they have to go.
    double cost_by_lanes(const TablePart& part) const {
        if (!is_forward_ || part.near.empty()) return std::numeric_limits<double>::infinity();
        Box all;
        for (const Snaps snaps : {Snaps{part.near}, part.far}) {
            for (const Snap* snap : snaps) all.extend(snap->location);
        }
        double cost = 0;
        for (const std::vector<std::size_t>& batch : nearby_batches(part.near)) {
            Box own;
            for (const std::size_t row : batch) own.extend(part.near[row]->location);
            const double spread = metres_between(own.min, own.max) / (metres_between(all.min, all.max) + 1);
            cost += 1 + kScatteredLanes * spread * spread;
        }
        return cost;
    }

    /// Row by row, or pair by pair. It stops once that has cost more than the budget.
    void search_rows(const TablePart& part, double budget) {
        const auto is_spent = [&, before = router_.finder().graph_work()] {
            return static_cast<double>(router_.finder().graph_work() - before) >
                   budget * static_cast<double>(costing_.graph().vertex_count());
        };
        for (std::size_t row = 0; row < part.near.size() && is_forward_ && !is_spent(); ++row) {
            if (cost_by_pairs(part, row) > 1) search_row(part, row);
        }
        // Searches to one place share their potential.
        for (std::size_t far = 0; far < part.far.size(); ++far) {
            for (std::size_t row = 0; row < part.near.size(); ++row) {
                if (!part.cell(row, far).is_settled() && !is_spent()) search_pair(part, row, far);
            }
        }
    }

    /// Or a search would cover the whole map in looking for them.
    void settle_unconnected(const TablePart& part) {
        struct Groups {
            std::vector<std::size_t> of_snap;
            std::vector<std::vector<Seed>> seeds;
        };
        const auto group = [&](Snaps snaps, bool are_sources) {
            Groups groups;
            std::map<std::vector<ComponentId>, std::size_t> numbers;
            for (const Snap* snap : snaps) {
                std::vector<Seed> seeds;
                std::vector<ComponentId> components;
                for (const Position position : (are_sources ? departures : arrivals)(costing_.roads(), *snap)) {
                    seeds.push_back({position.vertex});
                    components.push_back(costing_.components().of[position.vertex]);
                }
                const auto [known, is_new] = numbers.emplace(std::move(components), numbers.size());
                if (is_new) groups.seeds.push_back(std::move(seeds));
                groups.of_snap.push_back(known->second);
            }
            return groups;
        };
        const Groups near = group(part.near, is_forward_);
        const Groups far = group(part.far, !is_forward_);
        std::vector<std::optional<bool>> connects(near.seeds.size() * far.seeds.size());
        for (std::size_t row = 0; row < part.near.size(); ++row) {
            for (std::size_t place = 0; place < part.far.size(); ++place) {
                std::optional<bool>& known = connects[near.of_snap[row] * far.seeds.size() + far.of_snap[place]];
                const std::span<const Seed> own = near.seeds[near.of_snap[row]];
                const std::span<const Seed> other = far.seeds[far.of_snap[place]];
                if (!known)
                    known =
                        router_.finder().connects(method_, is_forward_ ? Endpoints{own, other} : Endpoints{other, own});
                if (!*known) part.cell(row, place) = {};
            }
        }
    }

    Cell cell_of(const Leg& leg) const { return Cell::of(costing_, cost_of(costing_, leg), leg.used); }

    void search_pair(const TablePart& part, std::size_t row, std::size_t far) {
        const std::array ends =
            is_forward_ ? std::array{*part.near[row], *part.far[far]} : std::array{*part.far[far], *part.near[row]};
        const std::optional<Route> route = TimedRouter{router_, method_, false}.join(ends);
        part.cell(row, far) = route ? cell_of(route->legs.front()) : Cell{};
    }

    void search_row(const TablePart& part, std::size_t row) {
        const Instant departure = costing_.anchor(part.near[row]->edge);
        const std::vector<TimedPosition> starts = at_time(departures(costing_.roads(), *part.near[row]), departure);
        std::vector<std::size_t> places;
        std::vector<std::vector<Position>> goals;
        for (std::size_t far = 0; far < part.far.size(); ++far) {
            if (part.cell(row, far).is_settled()) continue;
            places.push_back(far);
            goals.push_back(arrivals(costing_.roads(), *part.far[far]));
        }
        TimedSearch& search = router_.finder().timed_search();
        const std::vector<TimedPath> paths = search.to_many({costing_, Direction::forward}, starts, goals);
        router_.finder().count_work(search.settled());
        for (std::size_t i = 0; i < paths.size(); ++i) {
            part.cell(row, places[i]) = {};
            if (!paths[i].moment.is_reached()) continue;
            Leg leg = make_leg(costing_.network(), starts[paths[i].start].position, paths[i].vertices,
                               paths[i].goal.position);
            time_leg(costing_, leg, departure);
            part.cell(row, places[i]) = cell_of(leg);
        }
    }

    /// Places on one road or one square may have a route that passes the start of no vertex.
    void redo_neighbours(const TablePart& part) {
        const SnapsByEdge far_by_edge{costing_.roads(), [&](auto add) {
                                          for (std::size_t far = 0; far < part.far.size(); ++far)
                                              add(*part.far[far], far);
                                      }};
        for (std::size_t row = 0; row < part.near.size(); ++row) {
            std::vector<std::size_t> neighbours;
            far_by_edge.add_neighbours(*part.near[row], neighbours);
            for (const std::size_t far : neighbours)
                part.near[row]->is_at(*part.far[far]) ? void(part.cell(row, far) = {.cost = 0})
                                                      : search_pair(part, row, far);
        }
    }

    const Method& method_;
    const Costing& costing_;
    Router& router_;
    WantedValues wanted_;
    double pair_cost_ = 1;
    bool is_forward_ = costing_.clock()->direction() == Direction::forward;
};

/// The snaps of one side of a table: each place's nearest, and its fallback if it has one.
struct Side {
    Side(const TablePlaces& places, std::span<const std::size_t> chosen) {
        for (const std::size_t place : chosen) {
            const auto& [nearest, fallback] = places.candidates[place];
            snaps.push_back(&nearest);
            indexes.push_back({snaps.size() - 1, snaps.size() - (fallback.is_at(nearest) ? 1 : 0)});
            if (!fallback.is_at(nearest)) snaps.push_back(&fallback);
        }
    }

    std::vector<const Snap*> snaps;
    std::vector<CandidatePair> indexes;  ///< Where each place's two candidates are among them.
};

}  // namespace

void find_timed_table(const Method& method, Router& router, const TablePlaces& places, WantedValues wanted,
                      const RowSink& sink) {
    const Side rows{places, places.sources};
    const Side columns{places, places.targets};
    const std::vector<Cell> cells = TimedCells{method, router, wanted}.find(rows.snaps, columns.snaps);
    std::vector<Cell> finished(places.targets.size());
    for (std::size_t row = 0; row < places.sources.size(); ++row) {
        for (std::size_t column = 0; column < finished.size(); ++column) {
            const auto cell = [&](CandidatePair pair) {
                return cells[rows.indexes[row][pair[0]] * columns.snaps.size() + columns.indexes[column][pair[1]]];
            };
            finished[column] = cell({0, 0});
            if (finished[column].has_route()) continue;
            for (const CandidatePair pair :
                 fallback_order(places.candidates[places.sources[row]], places.candidates[places.targets[column]])) {
                if (!finished[column].has_route()) finished[column] = cell(pair);
            }
        }
        sink(finished);
    }
}

}  // namespace chemin
