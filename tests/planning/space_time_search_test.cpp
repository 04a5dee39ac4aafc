#include "planning/agents/space_time_search.hpp"

#include <set>

#include "import/tile_grid.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

using agents::cell_at;
using agents::Step;

bool meets_any(const agents::Plan& others, VertexId from, VertexId to, Step step) {
    return std::ranges::any_of(others, [&](const agents::Path& path) {
        return cell_at(path, step) == to || (cell_at(path, step) == from && cell_at(path, step - 1) == to);
    });
}

/// Breadth first, cell by cell.
std::optional<Step> plain_arrival(const Graph& graph, GridTask task, const agents::Plan& others, Step latest) {
    std::set<VertexId> cells{task.start};
    for (Step step = 0; step <= latest; ++step) {
        const auto comes_later = [&](const agents::Path& path) {
            return std::find(path.begin() + std::min(step, agents::arrival_of(path)), path.end(), task.goal) !=
                   path.end();
        };
        if (cells.contains(task.goal) && std::ranges::none_of(others, comes_later)) return step;
        std::set<VertexId> next;
        for (const VertexId cell : cells) {
            if (!meets_any(others, cell, cell, step + 1)) next.insert(cell);
            for (const Arc arc : graph.out[cell]) {
                if (!meets_any(others, cell, arc.other, step + 1)) next.insert(arc.other);
            }
        }
        cells = std::move(next);
    }
    return std::nullopt;
}

}  // namespace

TEST_CASE("an agent arrives among others as early as a plain search says") {
    const std::uint64_t seed = GENERATE(range(0, 8));
    Dice dice{seed};
    const std::size_t width = 5 + dice.below(15);
    std::string text = "type octile\nheight 11\nwidth " + std::to_string(width) + "\nmap";
    for (std::size_t i = 0; i < 11 * width; ++i)
        text.append(i % width == 0 ? "\n" : "").append(dice.chance(0.2) ? "@" : ".");
    const Network grid = read_grid(Scratch{}.write("grid.map", text), {.neighbours = 4});
    Random random{seed};
    std::vector<VertexId> cells;
    for (const VertexId cell : grid.graph.vertices()) cells.push_back(cell);
    random.shuffle(cells);
    GridTasks tasks;
    for (std::size_t i = 0; i < 25; ++i) tasks.push_back({cells[i], cells[i + 5]});

    const agents::Problem problem{grid, tasks, 1};
    const agents::Blocks blocks{problem};
    agents::Reservations reservations{blocks};
    agents::SpaceTimeSearch search{problem, blocks, reservations};
    agents::Plan plan;
    for (const AgentId agent : tasks.ids()) {
        const auto latest = static_cast<Step>(10 + dice.below(20));
        agents::Path path;
        const bool is_found = search.find(agent, latest, {tasks[agent].start}, random, path);
        REQUIRE((is_found ? agents::arrival_of(path) : -1) ==
                plain_arrival(grid.graph, tasks[agent], plan, latest).value_or(-1));
        if (!is_found) continue;
        for (Step step = 1; step <= agents::arrival_of(path); ++step)
            CHECK(!meets_any(plan, path[step - 1], path[step], step));
        reservations.add(plan.emplace_back(path));
    }
    CHECK(plan.size() > 5);
}

}  // namespace chemin::test
