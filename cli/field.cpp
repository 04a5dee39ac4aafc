#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "formats/plain_graph.hpp"

namespace chemin {
namespace {

struct FieldArguments : MapArguments {
    std::string target;
};

void run_field(FieldArguments& arguments, Console console) {
    const OpenedMap map{arguments, console};
    const Network& network = map.network();
    if (network.roads)
        throw Error{fmt::format("{}: a field needs a grid or a graph; on roads, ask for a table or an isochrone",
                                arguments.map.string())};
    const VertexId target = parse_vertex(network, arguments.target);
    const IdVector<VertexId, FlowStep> field = map->field(target);

    console.out << (network.grid ? "x,y,distance,next_x,next_y\n" : "vertex,distance,next\n");
    for (const VertexId vertex : field.ids()) {
        const auto [cost, next] = field[vertex];
        const std::vector<std::string> own = vertex_cells(network, vertex);
        console.out << fmt::format(
            "{},{},{}\n", fmt::join(own, ","), cost < kInfinity ? spell_weight(network, cost, vertex, target) : "",
            fmt::join(next.valid() ? vertex_cells(network, next) : std::vector<std::string>(own.size()), ","));
    }
}

}  // namespace

void define_field(Command& command) {
    FieldArguments& arguments = command.runs(run_field);
    arguments.add_bare_map(command).described_as("A map file of a grid or a graph");
    command.option("TARGET", arguments.target, "x,y on a grid, a vertex number on a graph").required();
}

}  // namespace chemin
