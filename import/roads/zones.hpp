#pragma once

#include "graph/algorithms/connectivity.hpp"
#include "import/roads/schedule_table.hpp"
#include "import/roads/turn_graph.hpp"
#include "support/enum_set.hpp"

namespace chemin {

struct ZonedGraph : TurnGraph {
    std::vector<std::uint8_t> steps_to_leaving;  ///< As in `Roads`.
    std::vector<TimedGate> gates;
};

/// Keeps through traffic off destination roads by the graph's structure, so that it holds in every metric.
///
/// A route has three phases: leaving the zone of its start, on public roads, and entering the zone of its end. A
/// vertex gets a copy for each phase in which it may be driven, and no arc leads to an earlier phase. Public roads
/// that only destination roads connect to the rest belong to the zone as well.
///
/// A limit that excepts deliveries makes a zone for some vehicles and not for others. So such zones have two phases of
/// their own, next to the public one, and the limit is put on the public copy alone.
class ZoneSeparator {
public:
    /// `plan` must outlive it.
    ZoneSeparator(TurnGraph turns, const RoadPlan& plan);

    /// Adds to the zones the public roads that are enclosed for a vehicle that can use only some vertices.
    void find_enclosed(const VertexSet& usable);

    ZonedGraph separate() &&;

private:
    enum class Phase : std::uint8_t { leaving, leaving_limit, through, entering_limit, entering };

    static constexpr std::array kPhases{Phase::leaving, Phase::leaving_limit, Phase::through, Phase::entering_limit,
                                        Phase::entering};

    bool is_public(VertexId vertex) const { return phases_[vertex].has(Phase::through); }
    bool is_public_ferry(VertexId vertex) const;
    /// Null if through traffic has no limit of its own there.
    const Size* through_limit(VertexId vertex) const;
    /// Whether all roads that lead on from a public ferry or, backward, up to it lie in a zone.
    bool needs_terminal_lanes(VertexId ferry, Direction direction) const;
    /// Appends the turns of a vertex's copy for one phase.
    void list_turns(VertexId vertex, Phase phase, const IdVector<VertexId, VertexId>& first_copy,
                    std::vector<Arc>& arcs) const;

    TurnGraph turns_;
    const RoadPlan& plan_;
    IdVector<VertexId, EnumSet<Phase>> phases_;  ///< In which each vertex may be driven.
    bool has_public_ferries_ = false;
};

}  // namespace chemin
