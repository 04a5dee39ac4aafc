#include "routing/clock/frontier_search.hpp"

#include <algorithm>

#include "routing/clock/timed_search.hpp"
#include "routing/table/cell.hpp"
#include "support/work_limit.hpp"

namespace chemin {

/// One search. It treats all roads with conditions as open.
class FrontierSearch::Run {
public:
    Run(FrontierSearch& memory, PeriodIndexes& indexes, const Stepper& stepper, std::span<const TimedPosition> starts,
        std::span<const Position> goals)
        : memory_{memory},
          indexes_{indexes},
          costing_{stepper.costing()},
          stepper_{costing_, stepper.direction(), Stepper::Gates::ignore},
          direction_{stepper.direction()},
          starts_{starts},
          goals_{stepper.goals_at(goals)},
          direct_{stepper_.direct(starts, goals)},
          best_{direct_.moment.cost} {}

    std::optional<TimedPath> find() {
        Phase first = Phase::from(costing_.roads(), *costing_.clock(), first_time(starts_, direction_), direction_);
        if (!cost_is_duration(costing_)) return find_timeless(std::move(first));
        if (!begin(std::move(first))) return std::nullopt;
        // The first pass keeps only the most promising arc of each frontier. That is enough unless the trip outlasts
        // two phases, and then its arrival tells the second pass which arcs may matter.
        if (!pass(Breadth::best_arc)) return std::nullopt;
        if (stages_.size() > 1 && best_.cost > end_of(1)) {
            TimedPath guess = path();
            if (!pass(Breadth::all_that_matter)) return std::nullopt;
            if (guess.moment.cost <= best_.cost) return guess;
        }
        return path();
    }

private:
    enum class Breadth : std::uint8_t { best_arc, all_that_matter };

    /// Where a seed comes from: a vertex that an earlier stage has reached, or else a start.
    struct Origin {
        std::size_t index;  ///< Of that stage or that start.
        VertexId vertex{};
    };

    /// The search of one phase. Costs count from the start of the first.
    struct Stage {
        Phase phase;
        std::shared_ptr<const Hierarchy> hierarchy;
        std::vector<Seed> targets;  ///< One for each goal.
        std::vector<Seed> seeds{};
        std::vector<Origin> origins{};
    };

    struct Arrival {
        Cost cost = kInfinity;
        std::size_t stage = 0;
        std::size_t goal = 0;
    };

    // Each road's duration is rounded up, in each period by itself. Bounds allow for one road a second, and some more.
    static constexpr double kMargin = 0.01;
    static constexpr Cost kSlack = 1000;
    static constexpr Cost kSlackInCell = 100;

    static constexpr std::uint32_t kHasSeed = 1;
    static constexpr std::uint32_t kHasGoal = 2;

    std::optional<TimedPath> find_timeless(Phase phase) {
        const Period always = Period::always(costing_.roads());
        if (costing_.depends_on_speed() && phase.period != always) return std::nullopt;
        phase.period = always;
        if (!begin(std::move(phase))) return std::nullopt;
        const Cost cost = ask(0, stages_[0].targets);
        // The path may be too long for a hierarchy.
        if (cost == kInfinity) return std::nullopt;
        if (cost < best_.cost) best_ = {cost, 0, kLastQuery};
        return path();
    }

    bool add_stage(Phase phase) {
        std::shared_ptr<const Hierarchy> hierarchy = indexes_.hierarchy(phase.period);
        if (!hierarchy) return false;
        std::vector<Seed> targets = seeds_at(stepper_, phase.period, goals_);
        stages_.push_back({std::move(phase), std::move(hierarchy), std::move(targets)});
        return true;
    }

    bool begin(Phase phase) {
        if (!add_stage(std::move(phase))) return false;
        for (std::size_t i = 0; i < starts_.size(); ++i) {
            stepper_.for_each_start(starts_[i].position, starts_[i].moment, [&](VertexId vertex, Moment moment) {
                stages_[0].seeds.push_back({vertex, moment.cost});
                stages_[0].origins.push_back({i});
            });
        }
        return true;
    }

    Cost cost_at(Instant time) const {
        return starts_[0].moment.cost + elapsed(starts_[0].moment.time, time, direction_).count;
    }
    Moment moment_at(Cost cost) const {
        return {cost, moved(starts_[0].moment.time, {cost - starts_[0].moment.cost}, direction_)};
    }
    Cost end_of(std::size_t stage) const { return cost_at(stages_[stage].phase.end); }

    Cost ask(std::size_t stage, std::span<const Seed> targets) {
        const std::span<const Seed> seeds = stages_[stage].seeds;
        WorkLimit::spend(HierarchyQuery::kSteps + seeds.size());
        const Cost cost = memory_.query_.run(
            *stages_[stage].hierarchy, stepper_.is_forward() ? Endpoints{seeds, targets} : Endpoints{targets, seeds});
        memory_.settled_ += memory_.query_.settled();
        return cost;
    }

    /// False if hierarchies cannot tell.
    bool pass(Breadth breadth) {
        for (std::size_t stage = 0;; ++stage) {
            const Cost cost = ask(stage, stages_[stage].targets);
            if (cost <= end_of(stage) && cost < best_.cost) best_ = {cost, stage, kLastQuery};
            if (cost == kInfinity || best_.cost <= end_of(stage)) return true;

            if (end_of(stage) > Period::kHorizon.count) return false;
            if (stage + 1 == stages_.size() &&
                !add_stage(Phase::from(costing_.roads(), *costing_.clock(), stages_[stage].phase.end, direction_)))
                return false;
            memory_.from_seeds_.aim(*stages_[stage].hierarchy, stages_[stage].seeds, opposite(direction_));
            finish_across_end(stage);
            seed_next(stage, breadth);
            if (meets_closure_) return false;
        }
    }

    /// For the goals whose own roads outlast the phase.
    void finish_across_end(std::size_t stage) {
        for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
            const Cost entered = memory_.from_seeds_(goals_[goal].vertex);
            if (entered > end_of(stage) || stages_[stage].targets[goal].cost == kInfinity) continue;
            const Moment moment = stepper_.finish(goals_[goal], moment_at(entered));
            meets_closure_ |= !moment.is_reached();
            if (moment.cost < best_.cost) best_ = {moment.cost, stage, goal};
        }
    }

    /// No trip that would cost this much at the speeds of a stage can beat the best so far.
    Cost hopeless_in(std::size_t stage) const {
        if (best_.cost <= end_of(stage) || best_.cost == kInfinity) return best_.cost;
        Cost end = end_of(stage);
        auto total = static_cast<double>(end + kSlack);
        for (Phase later = stages_[stage].phase; end < best_.cost; end = cost_at(later.end)) {
            later = Phase::from(costing_.roads(), *costing_.clock(), later.end, direction_);
            total += static_cast<double>(std::min(cost_at(later.end), best_.cost) - end) *
                     (costing_.network().slowdowns().between(later.period, stages_[stage].phase.period) + kMargin);
        }
        return static_cast<Cost>(std::min(total, static_cast<double>(kInfinity)));
    }

    void seed_next(std::size_t stage, Breadth breadth) {
        const CellTree& tree = indexes_.cells();
        const Stage& own = stages_[stage];
        Stage& next = stages_[stage + 1];
        const Cost end = end_of(stage);
        next.seeds.clear();
        next.origins.clear();
        memory_.to_goals_.aim(*next.hierarchy, next.targets, direction_);

        Cost limit = std::min<Cost>(hopeless_in(stage + 1), Hierarchy::kMaxDistance);
        const auto offer = [&](Seed seed, Origin origin) {
            const Cost total = seed.cost + memory_.to_goals_(seed.vertex);
            if (total >= limit) return;
            if (breadth == Breadth::best_arc || total <= end_of(stage + 1)) {
                limit = total;
                next.seeds.clear();
                next.origins.clear();
            }
            next.seeds.push_back(seed);
            next.origins.push_back(origin);
        };

        const double pace = 1 / (costing_.network().slowdowns().between(next.phase.period, own.phase.period) + kMargin);
        memory_.marks_.clear(tree);
        for (std::size_t i = 0; i < own.seeds.size(); ++i) {
            own.seeds[i].cost > end ? offer(own.seeds[i], own.origins[i])
                                    : memory_.marks_.mark(tree, tree.cell_of[own.seeds[i].vertex], kHasSeed);
        }
        for (const Goal& goal : goals_) memory_.marks_.mark(tree, tree.cell_of[goal.vertex], kHasGoal);
        MinHeap<QueuedCell>& queue = memory_.queue_;
        queue.clear();
        for (const CellId cell : memory_.marks_.marked()) {
            if (!tree.parents[cell].valid()) queue.push({end, cell});
        }
        while (!queue.empty() && queue.top().key < limit) {
            const CellId cell = queue.pop().cell;
            WorkLimit::spend(tree.members[cell].size());
            memory_.settled_ += tree.members[cell].size();
            for (const CellTree::Member member : tree.members[cell]) cross_from(stage, member, limit, offer);
            for (const CellId child : tree.children[cell]) {
                if (const Cost key = least_through(tree, child, end, pace); key < limit) queue.push({key, child});
            }
        }
    }

    /// Offers the arcs of the frontier that start at a vertex.
    void cross_from(std::size_t stage, CellTree::Member member, const Cost& limit, auto offer) {
        const VertexId vertex = member.vertex;
        const Cost end = end_of(stage);
        const Cost entered = memory_.from_seeds_(member.rank);
        if (entered > end) return;
        for (const Arc& arc : costing_.graph().arcs(vertex, direction_)) {
            if (memory_.from_seeds_(arc.other) <= end || end + memory_.to_goals_(arc.other) >= limit) continue;
            const Moment moment = stepper_.step(vertex, arc, moment_at(entered));
            if (moment.is_reached()) offer({arc.other, moment.cost}, {stage, vertex});
            meets_closure_ |=
                !moment.is_reached() && stepper_.may_open_later(stepper_.is_forward() ? vertex : arc.other);
        }
    }

    /// The least cost, at the next phase's speeds, of a trip that is in the cell at `end` and matters. One does not if
    /// it leaves by an exit that others have reached by then. The way there takes at least `pace` times as long as in
    /// this phase.
    Cost least_through(const CellTree& tree, CellId cell, Cost end, double pace) {
        const auto is_early = [&](Rank rank) { return memory_.from_seeds_(rank) <= end; };
        const std::uint32_t marks = memory_.marks_[cell];
        if ((marks & kHasSeed) == 0 && std::ranges::none_of(tree.exits[opposite(direction_)][cell], is_early))
            return kInfinity;
        if ((marks & kHasGoal) != 0) return end;
        Cost least = kInfinity;
        for (const Rank exit : tree.exits[direction_][cell]) {
            const Cost reached = memory_.from_seeds_(exit);
            if (reached <= end || reached == Hierarchy::kMaxDistance) continue;
            const auto to_exit =
                static_cast<Cost>(pace * static_cast<double>(std::max<Cost>(reached - end - kSlackInCell, 0)));
            least = std::min(least, end + to_exit + memory_.to_goals_(exit));
        }
        return least;
    }

    /// The vertices of the last query, in the order of the search.
    std::vector<VertexId> unpack() {
        std::vector<VertexId> vertices;
        memory_.query_.path(vertices);
        if (!stepper_.is_forward()) std::ranges::reverse(vertices);
        return vertices;
    }

    static std::size_t cheapest_at(std::span<const Seed> seeds, VertexId vertex) {
        const auto cost = [&](const Seed& seed) { return seed.vertex == vertex ? seed.cost : kInfinity; };
        return static_cast<std::size_t>(std::ranges::min_element(seeds, {}, cost) - seeds.begin());
    }

    /// Of the best arrival. Only its cost is known, and not its time.
    TimedPath path() {
        if (best_.cost == direct_.moment.cost) return direct_;
        std::size_t stage = best_.stage;
        if (best_.goal != kLastQuery) ask(stage, std::array{Seed{goals_[best_.goal].vertex}});
        TimedPath found{{best_.cost}, 0, {}, unpack()};
        found.goal =
            goals_[best_.goal != kLastQuery ? best_.goal : cheapest_at(stages_[stage].targets, found.vertices.back())];
        while (true) {
            const Origin origin = stages_[stage].origins[cheapest_at(stages_[stage].seeds, found.vertices.front())];
            found.start = stage = origin.index;
            if (!origin.vertex.valid()) return found;
            ask(stage, std::array{Seed{origin.vertex}});
            const std::vector<VertexId> before = unpack();
            found.vertices.insert(found.vertices.begin(), before.begin(), before.end());
        }
    }

    /// In the place of a goal's index: the one that the last query has found.
    static constexpr std::size_t kLastQuery = std::numeric_limits<std::size_t>::max();

    FrontierSearch& memory_;
    PeriodIndexes& indexes_;
    const Costing& costing_;
    Stepper stepper_;
    Direction direction_;
    std::span<const TimedPosition> starts_;
    std::vector<Goal> goals_;
    std::vector<Stage> stages_;
    TimedPath direct_;
    Arrival best_;
    bool meets_closure_ = false;
};

// No legal way costs less than the one that ignores all conditions. So if that costs no more with them, it is the best.
std::optional<TimedPath> FrontierSearch::find(PeriodIndexes& indexes, const Stepper& stepper,
                                              std::span<const TimedPosition> starts, std::span<const Position> goals) {
    settled_ = 0;
    std::optional<TimedPath> found = Run{*this, indexes, stepper, starts, goals}.find();
    if (!found || !found->moment.is_reached()) return found;
    const Cost least = std::exchange(found->moment, stepper.follow(starts[found->start], *found)).cost;
    return found->moment.cost == least ? found : std::nullopt;
}

}  // namespace chemin
