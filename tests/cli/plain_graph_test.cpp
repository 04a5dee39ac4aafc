#include <fmt/core.h>

#include "routing/search/method.hpp"
#include "support/text.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/reply.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

struct Imported {
    Imported(const std::string& name, const std::string& text, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"import", scratch.write(name, text), "-o", map});
        outcome = run(flags);
    }

    double weight(const std::string& from, const std::string& to, std::string_view algorithm = "auto") const {
        const Outcome found = run({"route", map, from, to, "--json", "--algorithm", std::string{algorithm}});
        if (found.status != 0) REQUIRE_THAT(found.complaint(), Contains("No route"));
        return found.status == 0 ? Reply{found.out}["weight"].number() : 1e9;
    }

    Scratch scratch;
    std::string map = scratch.path("map");
    Outcome outcome;
};

constexpr const char* kRoom = "type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n..@..\r\n..@.T\r\n.....\r\n";

}  // namespace

TEST_CASE("a diagonal costs the root of 2 and cuts no corner, unless the options say otherwise") {
    const Imported grid{"room.map", kRoom};
    CHECK(grid.weight("0,0", "4,0") == near(6 + std::sqrt(2), 1e-5));
    CHECK(Imported{"room.map", kRoom, {"--neighbours", "4"}}.weight("0,0", "4,0") == 8);
    CHECK(Imported{"room.map", kRoom, {"--integer-costs"}}.weight("0,0", "4,0") == 74);
    CHECK(Imported{"room.map", kRoom, {"--teleport", "4,0,0,2,0.5"}}.weight("0,0", "4,0", "astar") == near(2.5, 1e-3));
    CHECK_THAT(run({"route", grid.map, "1,0", "3,0", "--svg", grid.scratch.path("p.svg")}).out,
               Contains(".A#B.\n.*#*#\n.***.\n"));
    CHECK_THAT(grid.scratch.read("p.svg"), Contains("M1.5 0.5"));
    CHECK_THAT(run({"route", grid.map, "2,0", "0,0"}).complaint(), Contains("no open cell"));
    CHECK_THAT(Imported("room.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.\n").outcome.complaint(),
               Contains("line 6"));
}

TEST_CASE("on random grids with teleports all algorithms agree, and so does the field") {
    Dice dice{GENERATE(range(0U, 4U))};
    std::string text = "type octile\nheight 20\nwidth 20\nmap\n";
    for (int cell = 0; cell < 400; ++cell)
        text += std::string{cell % 21 > 0 && dice.chance(0.2) ? "@" : "."} + (cell % 20 == 19 ? "\n" : "");
    const std::string neighbours = GENERATE("4", "8");
    const Imported grid{
        "random.map", text, {"--neighbours", neighbours, "--teleport", "2,2,17,17", "--teleport", "16,16,9,9"}};
    CHECK(grid.weight("2,2", "17,17") == 1);
    CHECK(grid.weight("9,9", "16,16") == 1);
    CHECK(run({"compare", grid.map, "--queries", "200"}).status == 0);
    const std::string field = run({"field", grid.map, "19,19"}).out;
    for (const std::string cell : {"0,0", "5,5", "12,12"}) {
        const std::string_view row = std::string_view{field}.substr(field.find('\n' + cell + ',') + cell.size() + 2);
        const auto [spelled, next] = cut(cut(row, '\n').first, ',');
        const double distance = parse_number<double>(spelled).value_or(1e9);
        CHECK(distance == grid.weight(cell, "19,19", "boost-dijkstra"));
        if (distance == 1e9) continue;
        const double step = grid.weight(cell, std::string{next});
        CHECK(step < 1.5);
        CHECK(step + grid.weight(std::string{next}, "19,19") == near(distance, 1e-4));
    }
}

TEST_CASE("a negative arc counts, and a negative cycle is refused with its vertices") {
    const Imported graph{"g.gr", "p sp 4 3\na 1 2 3\na 1 3 4\na 3 2 -2\n"};
    CHECK(graph.weight("1", "2") == 2);
    CHECK(run({"field", graph.map, "2"}).out == "vertex,distance,next\n1,2,3\n2,0,\n3,-2,2\n4,,\n");
    CHECK_THAT(Imported("g.gr", "p sp 5 4\na 1 2 1\na 2 4 1\na 4 3 -3\na 3 2 1\n").outcome.complaint(),
               Contains("negative cycle") && Contains(": 2 -> 4 -> 3 -> 2"));
    CHECK_THAT(Imported("g.gr", "p sp 1 1\na 1 1 -1\n").outcome.complaint(), Contains(": 1 -> 1"));
}

TEST_CASE("on random graphs with negative arcs every algorithm equals Floyd and Warshall's") {
    constexpr std::size_t kSize = 40;
    Dice dice{GENERATE(range(0U, 4U))};
    std::vector<double> heights(kSize);
    std::vector expected(kSize, std::vector<double>(kSize, 1e9));
    for (std::size_t i = 0; i < kSize; ++i) std::tie(heights[i], expected[i][i]) = std::pair{dice.below(100), 0};
    std::string text = fmt::format("p sp {} {}\n", kSize, 4 * kSize);
    for (std::size_t arc = 0; arc < 4 * kSize; ++arc) {
        const std::size_t tail = dice.below(kSize);
        const std::size_t head = dice.below(kSize);
        const double weight = static_cast<double>(dice.below(30)) + heights[head] - heights[tail];
        expected[tail][head] = std::min(expected[tail][head], weight);
        text += fmt::format("a {} {} {}\n", tail + 1, head + 1, weight);
    }
    for (std::size_t via = 0; via < kSize; ++via) {
        for (std::vector<double>& row : expected) {
            for (std::size_t to = 0; to < kSize; ++to)
                row[to] = std::max(row[via], expected[via][to]) < 1e9 ? std::min(row[to], row[via] + expected[via][to])
                                                                      : row[to];
        }
    }
    const Imported graph{"g.gr", text};
    REQUIRE(run({"preprocess", graph.map, "--algorithm", "hub"}).status == 0);
    for (std::size_t from = 0; from < 5; ++from) {
        const std::size_t to = dice.below(kSize);
        for (const std::string_view algorithm : kAlgorithmNames)
            REQUIRE(graph.weight(std::to_string(from + 1), std::to_string(to + 1), algorithm) == expected[from][to]);
    }
}

}  // namespace chemin::test
