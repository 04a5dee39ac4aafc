#include "import/dimacs.hpp"

#include "import/line_reader.hpp"
#include "import/negative_arcs.hpp"

namespace chemin {
namespace {

constexpr std::int64_t kMaxVertices = 500'000'000;
constexpr std::int64_t kMaxArcs = 2'000'000'000;

/// Isolated vertices cost memory but take no room in the file. This cap keeps a tiny file from exhausting memory.
constexpr std::int64_t kMaxIsolatedVertices = 10'000'000;

/// Moves to the next line that is not a comment, and returns its first word in lower case. Empty at the end.
std::string next_record(LineReader& reader) {
    while (reader.next_line()) {
        std::string kind = lower_case(reader.word());
        if (!kind.starts_with('c')) return kind;
    }
    return {};
}

void read_arcs(const std::filesystem::path& path, Network& network) {
    constexpr Cost kHeaviest = std::numeric_limits<Weight>::max();
    LineReader reader{path};
    if (next_record(reader) != "p" || lower_case(reader.word()) != "sp") {
        reader.refuse("a DIMACS graph starts with 'p sp VERTICES ARCS'");
    }
    const std::int64_t vertices = reader.integer("the number of vertices", 1, kMaxVertices);
    const std::int64_t arcs = reader.integer("the number of arcs", 0, kMaxArcs);
    if (vertices > 2 * arcs + kMaxIsolatedVertices)
        reader.refuse("there are far more vertices than the arcs can touch");

    std::vector<SignedLink> links;
    for (std::string kind = next_record(reader); !kind.empty(); kind = next_record(reader)) {
        if (kind != "a") reader.refuse("expected 'a TAIL HEAD WEIGHT'");
        const VertexId tail{reader.integer("the tail", 1, vertices) - 1};
        const VertexId head{reader.integer("the head", 1, vertices) - 1};
        links.push_back({tail, head, reader.integer("the weight", -kHeaviest, kHeaviest)});
    }
    if (std::ssize(links) != arcs) {
        reader.refuse(fmt::format("the file ends after {} arcs, but its header promises {}", links.size(), arcs));
    }
    set_signed_graph(network, static_cast<std::size_t>(vertices), std::move(links), path.string());
}

std::vector<Coordinate> read_coordinates(const std::filesystem::path& path, std::size_t vertices) {
    constexpr std::int32_t kStepsPerMillionth = 10;
    LineReader reader{path};
    if (next_record(reader) != "p") reader.refuse("DIMACS coordinates start with 'p aux sp co VERTICES'");
    std::vector<Coordinate> places(vertices);
    std::vector<bool> placed(vertices);
    for (std::string kind = next_record(reader); !kind.empty(); kind = next_record(reader)) {
        if (kind != "v") reader.refuse("expected 'v VERTEX X Y'");
        const auto vertex = static_cast<std::size_t>(reader.integer("the vertex", 1, std::ssize(places)) - 1);
        places[vertex].x =
            static_cast<std::int32_t>(reader.integer("x", -180'000'000, 180'000'000)) * kStepsPerMillionth;
        places[vertex].y = static_cast<std::int32_t>(reader.integer("y", -90'000'000, 90'000'000)) * kStepsPerMillionth;
        placed[vertex] = true;
    }
    if (const auto gap = std::find(placed.begin(), placed.end(), false); gap != placed.end()) {
        reader.refuse(fmt::format("the file ends without vertex {}", gap - placed.begin() + 1));
    }
    return places;
}

}  // namespace

Network read_dimacs(const std::filesystem::path& arcs, const std::optional<std::filesystem::path>& coordinates) {
    Network network;
    network.name = "graph";
    read_arcs(arcs, network);
    if (coordinates) network.places = read_coordinates(*coordinates, network.graph.vertex_count());
    return network;
}

}  // namespace chemin
