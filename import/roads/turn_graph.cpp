#include "import/roads/turn_graph.hpp"

#include "import/roads/ban_automaton.hpp"

namespace chemin {
namespace {

using State = BanAutomaton::State;

class TurnGraphBuilder {
public:
    TurnGraphBuilder(const RoadPlan& plan, const TurnTimes& times)
        : plan_{plan}, roads_{plan.roads}, automaton_{plan.bans}, times_{times}, own_{roads_.own_size()} {}

    TurnGraph build() {
        std::vector<std::pair<DirectedEdge, State>> histories = automaton_.histories();
        std::ranges::sort(histories);
        auto history = histories.begin();
        for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * roads_.edges.size()}) {
            first_vertex_.emplace_back(directed_edge_of_.size());
            if (roads_.is_open(directed)) add_vertex(directed, automaton_.next(BanAutomaton::kRoot, directed));
            for (; history != histories.end() && history->first == directed; ++history)
                add_vertex(directed, history->second);
        }
        Graph::OutLists turns = Graph::out_lists(
            directed_edge_of_.size(), [&](VertexId vertex, std::vector<Arc>& arcs) { add_turns(vertex, arcs); });
        first_vertex_ = decltype(first_vertex_){};
        state_of_ = decltype(state_of_){};
        return {Graph::from_out_lists(std::move(turns)), std::move(directed_edge_of_), std::move(limits_),
                std::move(openings_)};
    }

private:
    /// How much of the traffic of the profile's own vehicle a road takes, from the most down.
    enum class Use : std::uint8_t { through, ends, none };

    const NodeRules& rules_at(JunctionId junction) const {
        static const NodeRules kNone;
        const auto found = plan_.junction_rules.find(junction);
        return found == plan_.junction_rules.end() ? kNone : found->second;
    }

    void add_vertex(DirectedEdge directed, State state) {
        add_vertex(directed, state, Size::unlimited());
        if (roads_.traits(directed).has(Trait::limited) && rules_at(roads_.start(directed)).has_limit())
            add_vertex(directed, state, rules_at(roads_.start(directed)).limit);
    }

    void add_vertex(DirectedEdge directed, State state, Size limit) {
        const VertexId vertex = directed_edge_of_.add(directed);
        state_of_.push_back(state);
        if (!roads_.traits(directed).has(Trait::limited)) return;
        for (const Schedule* openings : automaton_.openings(state)) {
            openings_.emplace(vertex, openings);
            limit = tighter(limit, only_with_clock());
        }
        for (auto [entry, end] = plan_.schedules.openings.equal_range(directed); entry != end; ++entry)
            openings_.emplace(vertex, &entry->second);
        if (limit != Size::unlimited()) limits_[vertex] = limit;
    }

    Use use_of(DirectedEdge directed) const {
        if (!roads_.admits(own_, directed)) return Use::none;
        const Traits traits = roads_.traits(directed);
        const auto through =
            traits.has(Trait::limited) ? plan_.through_limits.find(directed) : plan_.through_limits.end();
        const bool is_too_large = through != plan_.through_limits.end() && !own_.fits(through->second);
        return traits.has(Trait::destination_only) || is_too_large ? Use::ends : Use::through;
    }

    void add_turns(VertexId vertex, std::vector<Arc>& arcs) const {
        const DirectedEdge directed = directed_edge_of_[vertex];
        const NodeRules& rules = rules_at(roads_.end(directed));
        const double wait = rules.traffic_light[directed.direction()] ? times_.traffic_light : 0;

        // A U-turn is allowed only at a dead end, or where there is room for it. A street that continues only as a
        // destination road is a dead end too, because through traffic may not go on. So is one that gets too narrow.
        bool can_continue = false;
        for (const DirectedEdge exit : roads_.exits[roads_.end(directed)]) {
            if (exit == directed.reversed() || rules.access == Access::no || runs_against_ring(directed, exit))
                continue;
            if (add_turn(vertex, exit, wait + turn_seconds(directed, exit), rules.has_limit(), arcs))
                can_continue |= use_of(exit) <= use_of(directed) && own_.fits(rules.limit);
        }
        if (!can_continue || rules.allows_u_turn) add_turn(vertex, directed.reversed(), times_.u_turn, false, arcs);
    }

    bool is_on_ring(DirectedEdge directed) const { return roads_.traits(directed).has(Trait::roundabout); }

    /// Where a way in and a way out meet a roundabout at one node, the turn between them is legal only with the ring's
    /// flow. Against it, the way out lies beyond the road by which the ring comes.
    bool runs_against_ring(DirectedEdge from, DirectedEdge onto) const {
        const auto exits = roads_.exits[roads_.start(onto)];
        if (exits.size() < 4 || is_on_ring(from) || is_on_ring(onto)) return false;
        const auto angle_of = [&](DirectedEdge exit) {
            return turn_angle(roads_.end_bearing(from), roads_.start_bearing(exit));
        };
        BothWays<std::optional<int>> ring;
        for (const DirectedEdge exit : exits) {
            if (is_on_ring(exit) && roads_.is_open(exit) != roads_.is_open(exit.reversed()))
                ring[roads_.is_open(exit) ? Direction::forward : Direction::backward] = angle_of(exit);
        }
        const bool is_pushed = roads_.traits(from).has(Trait::pushed) || roads_.traits(onto).has(Trait::pushed);
        return ring.forward && ring.backward && !is_pushed &&
               (angle_of(onto) - *ring.backward) * (*ring.backward - *ring.forward) > 0;
    }

    /// Adds the turn if it is ever legal, and returns whether it always is.
    bool add_turn(VertexId from, DirectedEdge onto, double seconds, bool passes_limit, std::vector<Arc>& arcs) const {
        if (!roads_.is_open(onto)) return false;
        const State state = automaton_.next(state_of_[from], onto);
        if (automaton_.is_banned(state)) return false;
        VertexId to = first_vertex_[onto];
        while (state_of_[to] != state) ++to.value;
        if (passes_limit) ++to.value;
        arcs.push_back({to, static_cast<Weight>(Duration::nearest(seconds).count)});
        return automaton_.openings(state).empty();
    }

    double turn_seconds(DirectedEdge from, DirectedEdge onto) const {
        if (roads_.traits(onto).has(Trait::ferry)) return roads_.traits(from).has(Trait::ferry) ? 0 : times_.boarding;
        const double right_angles = turn_angle(roads_.end_bearing(from), roads_.start_bearing(onto)) / 90.0;
        // Following a road round a bend is no turn, but a hairpin between two ways is. Following a roundabout is none,
        // and so that it does not pay to go all round, nor is touching it at one node.
        const bool is_bend = roads_.exits[roads_.start(onto)].size() <= 2 && std::abs(right_angles) < 1.4;
        const auto meets_ring = [&](DirectedEdge exit) { return is_on_ring(exit); };
        const bool keeps_to_ring =
            is_on_ring(from) == is_on_ring(onto) && std::ranges::any_of(roads_.exits[roads_.start(onto)], meets_ring);
        if (is_bend || keeps_to_ring) return 0;
        const bool crosses_traffic = (right_angles > 0) == roads_.drives_on_left(from);
        const double sharpness = right_angles * right_angles;
        return times_.right_angle * sharpness +
               (crosses_traffic ? times_.across_traffic * std::min(sharpness, 1.0) : 0);
    }

    const RoadPlan& plan_;
    const Roads& roads_;
    BanAutomaton automaton_;
    TurnTimes times_;
    Size own_;
    IdVector<DirectedEdge, VertexId> first_vertex_;
    IdVector<VertexId, DirectedEdge> directed_edge_of_;
    IdVector<VertexId, State> state_of_;
    std::map<VertexId, Size> limits_;
    std::multimap<VertexId, const Schedule*> openings_;
};

}  // namespace

TurnGraph build_turn_graph(const RoadPlan& plan, const TurnTimes& times) {
    return TurnGraphBuilder{plan, times}.build();
}

}  // namespace chemin
