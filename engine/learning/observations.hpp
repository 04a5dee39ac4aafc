#pragma once

#include <unordered_map>

#include "engine/learning/drives.hpp"
#include "engine/learning/spool.hpp"

namespace chemin {

using ElementId = Id<struct ElementTag>;

/// What takes time, and can be learnt: a directed road, or a turn from it.
struct Element {
    DirectedEdge road;
    std::optional<DirectedEdge> onto{};  ///< Only of a turn.
    double seconds = 0;                  ///< As the map has it.

    bool is_turn() const { return onto.has_value(); }
};

/// Numbers the elements that drives have used.
class Elements {
public:
    explicit Elements(const Network& network) : network_{network}, of_roads_(2 * network.roads->edges.size()) {}

    ElementId road(DirectedEdge directed);
    /// The turn must exist.
    ElementId turn(VertexId from, VertexId onto);

    const Network& network() const { return network_; }
    const IdVector<ElementId, Element>& all() const { return all_; }
    /// Invalid if no drive has used it.
    ElementId find(DirectedEdge directed) const { return of_roads_[directed]; }

private:
    const Network& network_;
    IdVector<ElementId, Element> all_;
    IdVector<DirectedEdge, ElementId> of_roads_;
    std::unordered_map<std::uint64_t, ElementId> of_turns_;
};

/// Drives as sums of elements, on disk.
class Observations {
public:
    struct Term {
        ElementId element;
        float share;
    };

    struct Observation {
        float seconds;
        float expected_seconds;  ///< By the map.
        float fixed_seconds;     ///< What belongs to no element.
        std::uint8_t hour;
        std::span<const Term> terms;
    };

    void add(const Drive& drive, Elements& elements);

    void for_each(auto visit) const {
        spool_.for_each_block([&](std::span<const Term> rest) {
            while (!rest.empty()) {
                const std::span<const Term> terms = rest.subspan(kHeadSize, rest[0].element.value);
                visit(Observation{rest[0].share, rest[1].share, rest[2].share,
                                  static_cast<std::uint8_t>(rest[1].element.value), terms});
                rest = rest.subspan(kHeadSize + terms.size());
            }
        });
    }

    double total_seconds() const { return total_seconds_; }

private:
    /// An observation's own numbers take the room of this many terms.
    static constexpr std::size_t kHeadSize = 3;

    Spool<Term> spool_;
    double total_seconds_ = 0;
};

/// Pieces of traces tell where the time goes. Whole trips tell what a route's duration should be.
struct Evidence {
    Observations pieces;
    Observations trips;
};

}  // namespace chemin
