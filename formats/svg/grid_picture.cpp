#include "formats/svg/grid_picture.hpp"

#include <fmt/format.h>

namespace chemin {

std::string draw_in_text(const Network& network, std::span<const VertexId> path) {
    constexpr int kLongestSide = 100;
    const Grid& grid = *network.grid;
    if (std::max(grid.rules.width, grid.rules.height) > kLongestSide) return {};
    std::string text;
    for (int y = 0; y < grid.rules.height; ++y) {
        for (int x = 0; x < grid.rules.width; ++x) text += grid.vertex_at(x, y).valid() ? '.' : '#';
        text += '\n';
    }
    for (const VertexId vertex : path) {
        const auto [x, y] = network.places[vertex];
        text[y * (grid.rules.width + 1) + x] = vertex == path.front() ? 'A' : vertex == path.back() ? 'B' : '*';
    }
    return text;
}

std::string grid_svg(const Grid& grid, std::string_view content) {
    std::string walls;
    for (int y = 0; y < grid.rules.height; ++y) {
        for (int x = 0; x < grid.rules.width; ++x) {
            const int first = x;
            while (x < grid.rules.width && !grid.vertex_at(x, y).valid()) ++x;
            if (x > first) walls += fmt::format("M{} {}H{}v1H{}z", first, y, x, first);
        }
    }
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}'>\n<rect width='{0}' height='{1}' "
        "fill='white'/>\n<path fill='#444' d='{2}'/>\n{3}</svg>\n",
        grid.rules.width, grid.rules.height, walls, content);
}

std::string draw_in_svg(const Network& network, std::span<const VertexId> path) {
    // A teleport leaves a gap.
    std::string line;
    Coordinate last{-2, -2};
    for (const VertexId vertex : path) {
        const Coordinate cell = network.places[vertex];
        const bool is_step = std::max(std::abs(cell.x - last.x), std::abs(cell.y - last.y)) <= 1;
        line += fmt::format("{}{}.5 {}.5h0", is_step ? 'L' : 'M', cell.x, cell.y);
        last = cell;
    }
    return grid_svg(*network.grid,
                    fmt::format("<path fill='none' stroke='#d55e00' stroke-width='{}' stroke-linecap='round' "
                                "stroke-linejoin='round' d='{}'/>\n",
                                std::max(0.4, network.grid->rules.width / 250.0), line));
}

}  // namespace chemin
