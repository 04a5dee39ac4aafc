#include "import/roads/layout.hpp"

#include <cassert>
#include <deque>

#include "import/roads/territory_table.hpp"
#include "import/roads/way_charges.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// A bearing is measured to a point at least this far along the edge, to skip the kinks often drawn at junctions.
constexpr Length kBearingLookahead{100};

/// What the edges of a way inherit from it. `road` is invalid if the profile cannot use the way.
struct UsableWay {
    BothWays<Traits> traits;
    BothWays<float> speed;
    RoadId road;
    std::uint32_t penalty_percent = 0;
    HighwayId highway{};
    bool drives_on_left = false;
    bool is_bridge = false;
    BothWays<std::uint8_t> lanes{};
};

/// The nodes `first` to `last` of a way, which become an edge.
struct Piece {
    WayIndex way;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

class LayoutBuilder {
public:
    LayoutBuilder(const Extract& extract, std::span<const SyntheticWay> synthetic, const Profile& profile,
                  SharedTables& shared, Notes& notes)
        : extract_{extract},
          synthetic_{synthetic},
          profile_{profile},
          shared_{shared},
          notes_{notes},
          ways_(extract.ways.size() + synthetic.size()),
          use_counts_(extract.node_ids.size()) {}

    Layout build(const std::function<void()>& after_tags) {
        for (const WayIndex way : ways_.ids()) interpret_way(way);
        direct_one_ways();
        after_tags();
        interpret_nodes();
        for (const WayIndex way : ways_.ids()) {
            if (ways_[way].road.valid()) cut_way(way);
        }
        use_counts_ = decltype(use_counts_){};
        add_edges();
        ways_ = decltype(ways_){};
        store();
        return std::move(layout_);
    }

private:
    /// The indexes of the pieces, by the Hilbert key of their middle nodes.
    std::vector<std::uint32_t> pieces_in_order() const {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
        keyed.reserve(pieces_.size());
        for (const auto& [way, first, last] : pieces_)
            keyed.emplace_back(hilbert_key(place(way_at(way).nodes[(first + last) / 2])), keyed.size());
        std::ranges::sort(keyed);
        std::vector<std::uint32_t> order(keyed.size());
        std::ranges::transform(keyed, order.begin(), [](const auto& entry) { return entry.second; });
        return order;
    }

    void add_edges() {
        const std::vector<std::uint32_t> order = pieces_in_order();
        layout_.junction_of_node.resize(extract_.node_ids.size());
        layout_.hindrances.reserve(2 * pieces_.size());
        edges_.reserve(pieces_.size());
        offsets_.reserve(extract_.node_ids.size() + 2 * pieces_.size());
        first_offsets_.push_back(0);
        for (const std::uint32_t piece : order) add_edge(pieces_[piece]);

        std::vector<std::uint32_t> first_edge(ways_.size() + 1);
        for (const Piece& piece : std::exchange(pieces_, {})) ++first_edge[piece.way.value + 1];
        std::partial_sum(first_edge.begin(), first_edge.end(), first_edge.begin());
        std::vector<EdgeId> edge_of_piece(order.size());
        for (const EdgeId edge : edges_.ids()) edge_of_piece[order[edge.value]] = edge;
        layout_.edges_of_way = {std::move(first_edge), std::move(edge_of_piece)};
    }

    void interpret_way(WayIndex index) {
        const Extract::Way& way = way_at(index);
        const SyntheticWay* synthetic = synthetic_way(index);
        const Tags tags{way.tags, {OsmType::way, way.id}, synthetic == nullptr ? &notes_ : nullptr};
        std::optional<WayRules> rules = read_way(tags, *way.country, profile_);
        if (!rules) return;
        if (synthetic != nullptr && synthetic->is_chord) rules->road_class = RoadClass::chord;
        if (way.nodes.size() < 2) return tags.fault("way of fewer than two nodes: left out");

        if (!std::ranges::all_of(way.nodes, [&](NodeIndex node) { return is_placed(node); }))
            tags.remark("way with missing nodes: split at the gap");
        if (const std::optional<double> metres = rules->ferry_seconds ? extract_.metres_along(way) : std::nullopt)
            rules->speed.forward = rules->speed.backward = std::max(*metres, 0.1) / *rules->ferry_seconds * 3.6;
        ways_[index] = {rules->traits,
                        {static_cast<float>(rules->speed.forward), static_cast<float>(rules->speed.backward)},
                        shared_.roads.add(tags, *rules, profile_),
                        static_cast<std::uint32_t>(std::lrint((rules->factor - 1) * 100)),
                        rules->highway,
                        rules->drives_on_left,
                        rules->is_bridge,
                        rules->lanes};
        if (synthetic == nullptr) shared_.points.describe(index, tags);
        const auto is_rare = [&](Direction side) {
            return rules->traits[side].has(Trait::limited) || rules->charge[side];
        };
        if (std::ranges::any_of(kDirections, is_rare)) rare_rules_[index] = *rules;
        if (rules->lacks_direction) undirected_.push_back(index);
        for (const NodeIndex node : way.nodes) use_counts_[node] = use_counts_[node] == 0 ? 1 : kJunction;
    }

    /// Gives each one-way whose direction cannot be read the direction of the one-ways at its ends. Closes it if they
    /// do not decide the matter.
    void direct_one_ways() {
        std::map<NodeIndex, BothWays<bool>> flows;  // Whether a one-way starts at a node, and whether one ends there.
        const auto ends_of = [&](WayIndex way) {
            return BothWays<NodeIndex>{way_at(way).nodes.front(), way_at(way).nodes.back()};
        };
        for (const WayIndex way : IdRange<WayIndex>{undirected_.empty() ? 0 : ways_.size()}) {
            const auto& [along, against] = ways_[way].traits;
            if (along.has(Trait::open) == against.has(Trait::open)) continue;
            const Direction open = along.has(Trait::open) ? Direction::forward : Direction::backward;
            flows[ends_of(way)[open]].forward = flows[ends_of(way)[opposite(open)]].backward = true;
        }
        for (const WayIndex way : undirected_) {
            const auto evidence = [&](Direction side) {
                return int{flows[ends_of(way)[side]].backward} + int{flows[ends_of(way)[opposite(side)]].forward};
            };
            const auto fits = [&](Direction side) { return evidence(side) > evidence(opposite(side)); };
            const bool is_clear = fits(Direction::forward) || fits(Direction::backward);
            const Tags tags{way_at(way).tags, {OsmType::way, way_at(way).id}, &notes_};
            tags.fault(is_clear ? "oneway value not understood: directed like the one-ways at its ends"
                                : "oneway value not understood: closed",
                       tags["oneway"]);
            auto& traits = ways_[way].traits;
            for (const Direction side : kDirections)
                traits[side].set(Trait::open, traits[side].has(Trait::open) && fits(side));
            if (!traits.forward.has(Trait::open) && !traits.backward.has(Trait::open)) ways_[way].road = {};
        }
    }

    void interpret_nodes() {
        for (const auto& [node, object] : extract_.tagged_nodes) {
            if (use_counts_[node] == 0) continue;
            const NodeRules rules =
                read_node({object.tags, {OsmType::node, object.id}, &notes_}, *object.country, profile_);
            if (rules.hinders()) hindering_[node] = rules;
            if (!rules.matters()) continue;
            node_rules_[node] = rules;
            use_counts_[node] = kJunction;
        }
    }

    void cut_way(WayIndex way) {
        const std::span<const NodeIndex> nodes = way_at(way).nodes;
        for (std::uint32_t first = 0, i = 0; i < nodes.size(); ++i) {
            if (!is_placed(nodes[i])) {
                first = i + 1;
                continue;
            }
            const bool ends_here =
                use_counts_[nodes[i]] == kJunction || i + 1 == nodes.size() || !is_placed(nodes[i + 1]);
            if (!ends_here) continue;
            if (i > first) pieces_.push_back({way, first, i});
            first = i;
            if (const NodeRules* rules = rules_at(nodes[i]); rules != nullptr && rules->charge)
                pay_at_booth(ways_[way]);
        }
    }

    /// A way with a priced booth is paid for there, and not by the kilometre as well.
    static void pay_at_booth(UsableWay& way) {
        for (const Direction direction : kDirections) way.traits[direction].set(Trait::toll_per_km, false);
    }

    void add_edge(const Piece& piece) {
        const UsableWay& way = ways_[piece.way];
        const auto nodes = way_at(piece.way).nodes.subspan(piece.first, piece.last - piece.first + 1);
        first_points_.push_back(synthetic_way(piece.way) != nullptr ? shared_.points.add(nodes)
                                                                    : shared_.points.add(piece.way) + piece.first);
        const Length length = add_offsets(nodes);
        const BothWays<NodeIndex> starts{nodes.front(), nodes.back()};

        Edge edge{.directions{}, .length = length, .road = way.road, .penalty_percent = way.penalty_percent};
        for (const Direction direction : kDirections) {
            EdgeDirection& attributes = edge.directions[direction];
            const double speed = way.speed[direction];
            attributes.start = junction_at(starts[direction]);
            attributes.traits = way.traits[direction];
            attributes.duration = Duration::at_least(length.units() * 3.6 / speed);
            attributes.fuel = attributes.traits.has(Trait::ferry) ? Fuel{} : profile_.vehicle.fuel_for(length, speed);
            layout_.hindrances.push_back(hindrances_along(nodes, direction));
            attributes.bearing = leaving_bearing(nodes, direction);

            const NodeRules* ahead = rules_at(starts[opposite(direction)]);
            attributes.traits.set(Trait::gate_ahead, ahead != nullptr && ahead->charge);
            if (const NodeRules* behind = rules_at(starts[direction]);
                behind != nullptr && (behind->has_limit() || behind->openings))
                attributes.traits.set(Trait::limited);
            if (has_slopes(way, attributes.traits)) follow_slopes(nodes, direction, speed, attributes);
            // Through traffic could use this edge only by passing its ends, so a private gate there makes it private.
            for (const NodeRules* end : {ahead, rules_at(starts[direction])}) {
                if (end != nullptr && end->access == Access::destination_only)
                    attributes.traits.set(Trait::destination_only);
            }
        }
        if (const auto rare = rare_rules_.find(piece.way); rare != rare_rules_.end())
            add_limits_and_charges(EdgeId{edges_.size()}, rare->second);
        for (const Direction direction : kDirections)
            add_timed_gate({EdgeId{edges_.size()}, direction}, rules_at(starts[direction]));
        highways_.push_back(way.highway);
        territories_.add(*way_at(piece.way).country, nodes);
        is_left_.push_back(way.drives_on_left ? 1 : 0);
        is_bridge_.push_back(way.is_bridge ? 1 : 0);
        if (!profile_.capacities.empty()) add_lanes(way);
        edges_.push_back(edge);
    }

    Hindrances hindrances_along(std::span<const NodeIndex> nodes, Direction direction) const {
        constexpr std::uint8_t kMost = 100;
        Hindrances found;
        for (const NodeIndex node : nodes.subspan(direction == Direction::forward ? 1 : 0, nodes.size() - 1)) {
            const auto rules = hindering_.find(node);
            if (rules == hindering_.end()) continue;
            if (rules->second.is_crossing && found.crossings < kMost) ++found.crossings;
            if (rules->second.stop_sign[direction] && found.stop_signs < kMost) ++found.stop_signs;
        }
        return found;
    }

    void add_lanes(const UsableWay& way) {
        const std::uint32_t usual = profile_.capacities[static_cast<std::size_t>(way.highway)].lanes;
        for (const Direction direction : kDirections)
            lanes_.push_back(way.lanes[direction] == usual ? 0 : way.lanes[direction]);
    }

    void add_limits_and_charges(EdgeId edge, const WayRules& rules) {
        for (const Direction direction : kDirections) {
            const auto& [always, through] = rules.limits[direction];
            if (always != Size::unlimited()) limits_[{edge, direction}] = always;
            if (through != always) layout_.through_limits[{edge, direction}] = through;
            if (rules.charge[direction]) charges_[{edge, direction}] = *rules.charge[direction];
            if (rules.paces[direction]) layout_.schedules.paces[{edge, direction}] = *rules.paces[direction];
            for (const Schedule& openings : rules.openings[direction])
                layout_.schedules.openings.emplace(DirectedEdge{edge, direction}, openings);
        }
    }

    /// A gate that opens and shuts is judged on the roads that lead away from it.
    void add_timed_gate(DirectedEdge directed, const NodeRules* gate) {
        if (gate == nullptr || !gate->openings) return;
        layout_.schedules.openings.emplace(directed, *gate->openings);
        if (!gate->is_ends_only_without_clock) return;
        Size& limit = layout_.through_limits.try_emplace(directed, Size::unlimited()).first->second;
        limit = tighter(limit, only_with_clock());
    }

    /// The speed on steps and in lifts is that of climbing already.
    bool has_slopes(const UsableWay& way, Traits traits) const {
        return !extract_.heights.empty() && !traits.has(Trait::ferry) &&
               !is_one_of(kHighwayNames[static_cast<std::size_t>(way.highway)],
                          {"steps", "elevator", "ladder", "via_ferrata"});
    }

    /// The length and the rise in metres of each even slope, on the edge whose offsets were added last.
    std::vector<std::pair<Length, double>> slopes_along(std::span<const NodeIndex> nodes) const {
        std::vector<std::pair<Length, double>> slopes;
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            std::vector<float> heights = extract_.heights_between(nodes[i - 1], nodes[i]);
            heights.push_back(extract_.heights[nodes[i]]);
            const std::int64_t whole = (last_offsets_[i] - last_offsets_[i - 1]).count;
            const std::int64_t parts = std::ssize(heights);
            float last = extract_.heights[nodes[i - 1]];
            for (std::int64_t part = 0; part < parts; ++part)
                slopes.emplace_back(Length{whole * (part + 1) / parts - whole * part / parts},
                                    heights[part] - std::exchange(last, heights[part]));
        }
        return slopes;
    }

    /// For that same edge.
    void follow_slopes(std::span<const NodeIndex> nodes, Direction direction, double flat_speed,
                       EdgeDirection& attributes) const {
        constexpr double kLeastFuel = 0.05;
        double seconds = 0;
        double fuel = 0;
        for (const auto& [length, rise] : slopes_along(nodes)) {
            const double percent =
                std::isnan(rise) ? 0 : (direction == Direction::forward ? 100 : -100) * rise / length.units();
            // Pushing a bicycle is no quicker downhill, and a climb slows it far less than riding.
            const double by_slope = profile_.slope_speed(percent);
            const double share = attributes.traits.has(Trait::pushed) ? std::clamp(2.5 * by_slope, 0.4, 1.0) : by_slope;
            const double speed = std::max(flat_speed * share, std::min(flat_speed, 1.0));
            seconds += length.units() * 3.6 / speed;
            fuel += std::max(
                profile_.vehicle.fuel_for(length, speed).units() + length.units() * (profile_.slope_fuel(percent) - 1),
                length.units() * kLeastFuel);
        }
        attributes.duration = Duration::at_least(seconds);
        attributes.fuel = Fuel::at_least(fuel);
    }

    /// Appends an edge's offsets and returns its length. Lengths round up, so no edge is shorter than the straight
    /// line.
    Length add_offsets(std::span<const NodeIndex> nodes) {
        double metres = 0;
        last_offsets_.assign(1, {});
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            metres += metres_between(place(nodes[i - 1]), place(nodes[i]));
            last_offsets_.push_back(std::max(Length::at_least(metres), last_offsets_.back() + Length{1}));
        }
        for (const Length offset : last_offsets_) offsets_.push_back(offset);
        first_offsets_.push_back(static_cast<std::uint32_t>(offsets_.size()));
        return last_offsets_.back();
    }

    /// The bearing on leaving the start of the edge whose offsets were added last.
    Bearing leaving_bearing(std::span<const NodeIndex> nodes, Direction direction) const {
        assert(nodes.size() >= 2 && nodes.size() == last_offsets_.size());
        const auto index = [&](std::size_t i) { return direction == Direction::forward ? i : nodes.size() - 1 - i; };
        const auto reach = [&](std::size_t i) {
            return std::abs((last_offsets_[index(i)] - last_offsets_[index(0)]).count);
        };
        std::size_t ahead = 1;
        while (ahead + 1 < nodes.size() && reach(ahead) < kBearingLookahead.count) ++ahead;
        return bearing(place(nodes[index(0)]), place(nodes[index(ahead)]));
    }

    JunctionId junction_at(NodeIndex node) {
        JunctionId& junction = layout_.junction_of_node[node];
        if (junction.valid()) return junction;
        junction = gate_at_.add({});
        if (const NodeRules* rules = rules_at(node)) {
            layout_.junction_rules[junction] = *rules;
            if (rules->charge) gate_at_[junction] = gates_.add({.charge = *rules->charge});
        }
        return junction;
    }

    void store() {
        Roads& roads = layout_.roads;
        roads.vehicle = profile_.vehicle;
        roads.edges = std::move(edges_);
        roads.highways = Highways{std::move(highways_)};
        roads.territories = std::move(territories_).finish();
        roads.first_point = std::move(first_points_).finish();
        roads.offsets = {std::move(first_offsets_).finish(), std::move(offsets_).finish()};
        roads.gate_at = std::move(gate_at_);
        roads.gates = std::move(gates_);
        const auto exits = Lists<DirectedEdge, JunctionId>::group(roads.gate_at.size(), [&](auto emit) {
            for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * roads.edges.size()})
                emit(roads.start(directed), directed);
        });
        roads.exits = {exits.first, exits.items};
        roads.limits = Limits{profile_.size, SparseArray<Size, DirectedEdge>::of(limits_), {}};
        roads.way_charges = spread_charges(roads, charges_);
        roads.bridges = Bridges{{std::move(is_bridge_)}};
        if (!profile_.capacities.empty())
            roads.capacities = Capacities{std::vector{profile_.capacities}, {std::move(lanes_)}};
        const auto on_left = static_cast<std::size_t>(std::ranges::count(is_left_, 1));
        roads.vehicle.drives_on_left = 2 * on_left > is_left_.size();
        if (on_left > 0 && on_left < is_left_.size()) roads.sides = DrivingSides{{std::move(is_left_)}};
    }

    const SyntheticWay* synthetic_way(WayIndex way) const {
        return way.value < extract_.ways.size() ? nullptr : &synthetic_[way.value - extract_.ways.size()];
    }
    const Extract::Way& way_at(WayIndex way) const {
        return synthetic_way(way) != nullptr ? *synthetic_way(way) : extract_.ways[way];
    }
    bool is_placed(NodeIndex node) const { return extract_.locations[node].has_value(); }
    Coordinate place(NodeIndex node) const {
        assert(is_placed(node));
        return *extract_.locations[node];
    }

    const NodeRules* rules_at(NodeIndex node) const {
        const auto found = node_rules_.find(node);
        return found == node_rules_.end() ? nullptr : &found->second;
    }

    static constexpr std::uint8_t kJunction = 2;

    const Extract& extract_;
    std::span<const SyntheticWay> synthetic_;
    const Profile& profile_;
    SharedTables& shared_;
    Notes& notes_;

    IdVector<WayIndex, UsableWay> ways_;
    IdVector<NodeIndex, std::uint8_t> use_counts_;  ///< 0, 1, or `kJunction` where ways must be cut.
    std::map<WayIndex, WayRules> rare_rules_;       ///< Of the ways with limits or charges.
    std::map<NodeIndex, NodeRules> node_rules_;
    std::map<NodeIndex, NodeRules> hindering_;
    std::vector<WayIndex> undirected_;  ///< One-ways whose direction cannot be read.
    std::deque<Piece> pieces_;          ///< Way by way.

    Layout layout_;
    IdVector<EdgeId, Edge> edges_;
    std::vector<HighwayId> highways_;
    TerritoryTable territories_{extract_, shared_.low_emission_zones};
    std::vector<std::uint8_t> is_left_;
    std::vector<std::uint8_t> is_bridge_;
    std::vector<std::uint8_t> lanes_;
    std::map<DirectedEdge, Size> limits_;
    std::map<DirectedEdge, Charge> charges_;
    PackedArray<std::uint32_t, EdgeId>::Builder first_points_;
    PackedArray<std::uint32_t>::Builder first_offsets_;
    PackedArray<Packed<Length>>::Builder offsets_;
    std::vector<Length> last_offsets_;
    IdVector<JunctionId, GateId> gate_at_;
    IdVector<GateId, Gate> gates_;
};

}  // namespace

Layout lay_out(const Extract& extract, std::span<const SyntheticWay> synthetic, const Profile& profile,
               SharedTables& shared, Notes& notes, const std::function<void()>& after_tags) {
    return LayoutBuilder{extract, synthetic, profile, shared, notes}.build(after_tags);
}

}  // namespace chemin
