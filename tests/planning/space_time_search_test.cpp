#include "planning/agents/space_time_search.hpp"

#include <set>

#include "import/tile_grid.hpp"
#include "routing/flow_field.hpp"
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

Network random_grid(Dice& dice, std::size_t width, std::size_t height, double walls) {
    std::string text = "type octile\nheight " + std::to_string(height) + "\nwidth " + std::to_string(width) + "\nmap";
    for (std::size_t i = 0; i < height * width; ++i)
        text.append(i % width == 0 ? "\n" : "").append(dice.chance(walls) ? "@" : ".");
    return read_grid(Scratch{}.write("grid.map", text), {.neighbours = 4});
}

}  // namespace

TEST_CASE("a bit for each cell tells the distances to a goal that Dijkstra finds") {
    Dice dice{static_cast<std::uint64_t>(GENERATE(range(0, 12)))};
    const Network grid = random_grid(dice, 3 + dice.below(40), 3 + dice.below(40), 0.3);
    const agents::Blocks blocks{grid};
    std::vector<GridTask> tasks(11);
    for (GridTask& task : tasks)
        task = {VertexId{dice.below(grid.graph.vertex_count())}, VertexId{dice.below(grid.graph.vertex_count())}};
    const std::vector<agents::GoalDistances> found = agents::find_goal_distances(blocks, tasks);

    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const auto field = flow_field(grid.graph, tasks[i].goal);
        const auto steps = [&](VertexId cell) {
            return static_cast<Step>(
                std::min<Cost>(field[cell].cost / grid.grid->rules.straight, agents::GoalDistances::kFar));
        };
        CHECK(found[i].from_start == steps(tasks[i].start));
        IdVector<agents::BlockId, std::uint16_t> least(blocks.size(), agents::GoalDistances::kFar);
        std::size_t wrong_changes = 0;
        for (const VertexId cell : grid.graph.vertices()) {
            if (field[cell].cost == kInfinity) continue;
            least[blocks[cell].block] = std::min(least[blocks[cell].block], static_cast<std::uint16_t>(steps(cell)));
            wrong_changes += found[i].change(blocks[cell], blocks[cell]) != 0;
            for (const Arc arc : grid.graph.out[cell])
                wrong_changes += found[i].change(blocks[cell], blocks[arc.other]) != steps(arc.other) - steps(cell);
        }
        CHECK(wrong_changes == 0);
        CHECK(std::ranges::equal(found[i].from_blocks, least));
    }
}

TEST_CASE("an agent arrives among others as early as a plain search says") {
    const std::uint64_t seed = GENERATE(range(0, 8));
    Dice dice{seed};
    const Network grid = random_grid(dice, 5 + dice.below(15), 11, 0.2);
    Random random{seed};
    std::vector<VertexId> cells;
    for (const VertexId cell : grid.graph.vertices()) cells.push_back(cell);
    random.shuffle(cells);
    GridTasks tasks;
    for (std::size_t i = 0; i < 25; ++i) tasks.push_back({cells[i], cells[i + 5]});

    const agents::Problem problem{grid.graph, agents::Blocks{grid}, tasks, 1};
    agents::Reservations reservations{problem.blocks()};
    agents::SpaceTimeSearch search{problem, reservations};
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
