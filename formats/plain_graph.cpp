#include "formats/plain_graph.hpp"

#include <fmt/format.h>

#include "support/numbers.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {

VertexId parse_vertex(const Network& network, std::string_view text) {
    const auto number = [](std::string_view cell) { return parse_integer_cell(trim(cell)).value_or(-1); };
    if (const std::optional<Grid>& grid = network.grid) {
        const auto [x, y] = cut(text, ',');
        if (const VertexId vertex = grid->vertex_at(number(x), number(y)); vertex.valid()) return vertex;
        throw Refusal{Code::invalid_value, fmt::format("Cell {} is no open cell x,y from 0,0 to {},{}", quote(text),
                                                       grid->rules.width - 1, grid->rules.height - 1)};
    }
    if (number(text) >= 1 && static_cast<std::size_t>(number(text)) <= network.graph.vertex_count())
        return VertexId{number(text) - 1};
    throw Refusal{Code::invalid_value, fmt::format("Vertex {} is not a plain number from 1 to {}", quote(text),
                                                   network.graph.vertex_count())};
}

std::vector<std::string> vertex_cells(const Network& network, VertexId vertex) {
    if (!network.grid) return {std::to_string(vertex.value + 1)};
    return {std::to_string(network.places[vertex].x), std::to_string(network.places[vertex].y)};
}

std::string spell_weight(const Network& network, Cost cost, VertexId from, VertexId to) {
    if (network.grid)
        return fmt::format("{}", std::round(static_cast<double>(cost) / network.grid->rules.per_unit * 1e6) / 1e6);
    return std::to_string(cost - (network.reweighting ? network.reweighting->surplus(from, to) : 0));
}

}  // namespace chemin
