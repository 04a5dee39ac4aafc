#pragma once

#include "graph/graph.hpp"

namespace chemin {

/// An edge and the direction in which it is driven.
class DirectedEdge {
public:
    DirectedEdge() = default;
    DirectedEdge(EdgeId edge, Direction direction) : code_{edge.value * 2 + static_cast<std::uint32_t>(direction)} {}
    explicit DirectedEdge(std::size_t index) : code_{static_cast<std::uint32_t>(index)} {}

    EdgeId edge() const { return EdgeId{code_ / 2}; }
    Direction direction() const { return static_cast<Direction>(code_ % 2); }
    bool forward() const { return direction() == Direction::forward; }
    DirectedEdge reversed() const { return {edge(), opposite(direction())}; }

    friend std::size_t index_of(DirectedEdge directed) { return directed.code_; }
    friend auto operator<=>(DirectedEdge, DirectedEdge) = default;

private:
    std::uint32_t code_ = 0;
};

}  // namespace chemin
