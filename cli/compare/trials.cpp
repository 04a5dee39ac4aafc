#include "cli/compare/trials.hpp"

#include <fmt/core.h>

#include <random>

#include "cli/pair_file.hpp"
#include "routing/position.hpp"
#include "routing/refusal.hpp"
#include "routing/snapper.hpp"

namespace chemin {
namespace {

std::vector<Spot> road_middles(const Costing& costing) {
    const Roads& roads = costing.roads();
    std::vector<Spot> spots;
    for (const EdgeId edge : roads.edges.ids()) {
        Spot spot;
        spot.edge = edge;
        spot.offset = {roads.edges[edge].length.get().count / 2};
        for (const Direction direction : kDirections)
            spot.usable[direction] = costing.allows({edge, direction}, {}, roads.edges[edge].length);
        if (roads.edges[edge].component == 0 && (spot.usable.forward || spot.usable.backward)) spots.push_back(spot);
    }
    if (spots.empty()) throw Error{"the options leave no road to compare on"};
    return spots;
}

}  // namespace

std::vector<Trial> random_trials(const Costing& costing, std::size_t count, std::uint64_t seed) {
    std::mt19937_64 random{seed};
    const std::vector<Spot> spots = costing.network().roads ? road_middles(costing) : std::vector<Spot>{};
    const auto spot = [&] { return spots[random() % spots.size()]; };
    const auto vertex = [&] { return Seed{VertexId{random() % costing.network().graph.vertex_count()}}; };
    std::vector<Trial> trials(count);
    for (Trial& trial : trials) {
        trial = spots.empty() ? Trial{{vertex()}, {vertex()}}
                              : Trial{sources_at(costing, spot()), targets_at(costing, spot())};
    }
    return trials;
}

std::vector<Trial> listed_trials(const Costing& costing, const std::filesystem::path& path) {
    PairFile pairs{path, costing.network()};
    Snapper snapper;
    std::vector<Trial> trials;
    for (CsvTable::Row& row : pairs.table.rows) {
        try {
            if (costing.network().roads) {
                const auto [from, to] = pairs.waypoints(row);
                trials.push_back({sources_at(costing, snapper.require_nearest(costing, from, 0)),
                                  targets_at(costing, snapper.require_nearest(costing, to, 1))});
            } else {
                const auto [source, target] = pairs.vertices(row);
                trials.push_back({{{source}}, {{target}}});
            }
        } catch (const Refusal& refusal) {
            throw Error{fmt::format("{}, line {}: {}", path.string(), row.line, refusal.what())};
        }
    }
    if (trials.empty()) throw Error{fmt::format("{}: there are no pairs below the header", path.string())};
    return trials;
}

}  // namespace chemin
