#include "import/tile_grid.hpp"

#include <cassert>

#include "import/line_reader.hpp"

namespace chemin {
namespace {

constexpr std::int64_t kLongestSide = 100'000;
/// The weights of a straight and a diagonal step. Their ratio is the square root of 2 to eight digits.
constexpr Weight kStraight = 5741;
constexpr Weight kDiagonal = 8119;

enum class Terrain : std::uint8_t { wall, ground, water };

void read_header(LineReader& reader, Grid::Rules& rules) {
    for (std::string key; key != "map";) {
        key = reader.next_line() ? lower_case(reader.word()) : "";
        if (key == "height") rules.height = static_cast<std::int32_t>(reader.integer("the height", 1, kLongestSide));
        if (key == "width") rules.width = static_cast<std::int32_t>(reader.integer("the width", 1, kLongestSide));
        if (!is_one_of(key, {"type", "height", "width", "map"}) ||
            (key == "map" && (rules.width == 0 || rules.height == 0))) {
            reader.refuse("a grid starts with 'type octile', 'height ROWS', 'width COLUMNS' and 'map'");
        }
    }
}

std::vector<Terrain> read_terrain(LineReader& reader, const Grid::Rules& rules) {
    std::vector<Terrain> terrain;
    for (int y = 0; y < rules.height; ++y) {
        if (!reader.next_line()) reader.refuse(fmt::format("the file ends after {} of {} rows", y, rules.height));
        const std::string row = lower_case(reader.word());
        if (std::ssize(row) != rules.width)
            reader.refuse(fmt::format("the row has {} cells, not {}", row.size(), rules.width));
        if (const std::size_t odd = row.find_first_not_of(".gsw@ot#"); odd != std::string::npos)
            reader.refuse(fmt::format("cell {} is none of . G S W @ O T #", odd));
        for (const char cell : row)
            terrain.push_back(cell == 'w'                                 ? Terrain::water
                              : cell == '.' || cell == 'g' || cell == 's' ? Terrain::ground
                                                                          : Terrain::wall);
    }
    if (reader.next_line()) reader.refuse(fmt::format("there are more than {} rows", rules.height));
    return terrain;
}

std::vector<Link> read_teleports(const Grid& grid, std::span<const std::string> texts) {
    constexpr double kDearest = 1e5;
    std::vector<Link> links;
    for (const std::string& text : texts) {
        std::vector<std::string_view> words = split(text, ',');
        const std::optional<double> cost =
            words.size() == 5 ? parse_number<double>(trim(words[4])) : grid.rules.straight / grid.rules.per_unit;
        const auto cell = [&](std::size_t i) {
            const auto number = [&](std::size_t at) {
                return at < words.size() ? parse_number<int>(trim(words[at])).value_or(-1) : -1;
            };
            return grid.vertex_at(number(i), number(i + 1));
        };
        if (words.size() > 5 || !cell(0).valid() || !cell(2).valid() || !cost || *cost < 0 || *cost > kDearest) {
            throw Error{fmt::format("teleport '{}' must be x,y,x,y of two open cells, and may add a cost from 0 to {}",
                                    text, kDearest)};
        }
        const auto weight = static_cast<Weight>(std::lrint(*cost * grid.rules.per_unit));
        links.insert(links.end(), {{cell(0), cell(2), weight}, {cell(2), cell(0), weight}});
    }
    return links;
}

/// The arcs between neighbouring cells. A step never changes terrain, and a diagonal step cuts no corner.
std::vector<Link> steps_between(const Network& network, std::span<const Terrain> terrain, bool has_diagonals) {
    const Grid& grid = *network.grid;
    std::vector<Link> links;
    for (const VertexId tail : network.places.ids()) {
        const Coordinate at = network.places[tail];
        const auto terrain_at = [&](std::int64_t x, std::int64_t y) {
            return grid.vertex_at(x, y).valid() ? terrain[y * grid.rules.width + x] : Terrain::wall;
        };
        const auto is_like = [&](int dx, int dy) { return terrain_at(at.x + dx, at.y + dy) == terrain_at(at.x, at.y); };
        for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
            const bool is_diagonal = dx != 0 && dy != 0;
            if ((is_diagonal && !has_diagonals) || !is_like(dx, dy) || !is_like(dx, 0) || !is_like(0, dy)) continue;
            links.push_back(
                {tail, grid.vertex_at(at.x + dx, at.y + dy), is_diagonal ? grid.rules.diagonal : grid.rules.straight});
        }
    }
    return links;
}

}  // namespace

Network read_grid(const std::filesystem::path& path, const GridSettings& settings) {
    assert(settings.neighbours == 4 || settings.neighbours == 8);
    Network network;
    network.name = "grid";
    Grid& grid = network.grid.emplace();
    grid.rules =
        settings.has_integer_costs ? Grid::Rules{0, 0, 10, 14, 1} : Grid::Rules{0, 0, kStraight, kDiagonal, kStraight};
    if (settings.neighbours == 4) grid.rules.diagonal = 2 * grid.rules.straight;

    LineReader reader{path};
    read_header(reader, grid.rules);
    std::vector<Terrain> terrain = read_terrain(reader, grid.rules);
    if (!settings.swims) std::ranges::replace(terrain, Terrain::water, Terrain::wall);
    IdVector<VertexId, Coordinate> places;
    std::vector<VertexId> vertices(terrain.size());
    for (std::size_t cell = 0; cell < terrain.size(); ++cell) {
        if (terrain[cell] != Terrain::wall)
            vertices[cell] = places.add({static_cast<std::int32_t>(cell % grid.rules.width),
                                         static_cast<std::int32_t>(cell / grid.rules.width)});
    }
    if (places.empty()) throw Error{fmt::format("{}: the grid has no open cell", path.string())};
    network.places = std::move(places);
    grid.vertex_of_cell = std::move(vertices);
    grid.teleports = read_teleports(grid, settings.teleports);

    std::vector<Link> links = steps_between(network, terrain, settings.neighbours == 8);
    links.insert(links.end(), grid.teleports.begin(), grid.teleports.end());
    network.graph = Graph::from_links(network.places.size(), std::move(links));
    return network;
}

}  // namespace chemin
