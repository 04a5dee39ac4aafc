#include "formats/input/pair_file.hpp"

#include <fmt/core.h>

#include "formats/input/coordinates.hpp"
#include "formats/plain_graph.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr std::array<std::string_view, 4> kRoadColumns{"from_lon", "from_lat", "to_lon", "to_lat"};
constexpr std::array<std::string_view, 2> kGraphColumns{"source", "target"};

constexpr std::array<std::string_view, 4> kGridColumns{"from_x", "from_y", "to_x", "to_y"};

std::span<const std::string_view> columns_for(const Network& network) {
    if (network.roads) return kRoadColumns;
    if (network.grid) return kGridColumns;
    return kGraphColumns;
}

Schema schema_of_pairs(const Network& network, std::vector<Schema::Column> more) {
    std::vector<Schema::Column> columns;
    for (const std::string_view name : columns_for(network)) columns.push_back({name, Schema::Type::measure});
    std::ranges::move(more, std::back_inserter(columns));
    return {std::move(columns), columns_for(network).size()};
}

}  // namespace

Schema schema_of_places(std::vector<Schema::Column> more) {
    more.insert(more.begin(), {{"lon", Schema::Type::measure, {{"x"}}}, {"lat", Schema::Type::measure, {{"y"}}}});
    return {std::move(more), 2};
}

Coordinate read_place(const TableReader& table, TableReader::Row& row, std::size_t first) {
    table.check_width(row);
    const auto degrees = [&](std::size_t column) {
        const double number = table.needed_number(row, column);
        std::string& cell = row.cells[table.index_of(column).value()];
        if (!parse_number<double>(cell)) cell = fmt::format("{}", number);
        return number;
    };
    const double lon = degrees(first);
    return checked_coordinate(lon, degrees(first + 1));
}

PairFile::PairFile(const std::filesystem::path& path, const Network& network, std::vector<Schema::Column> more)
    : TableReader{path, schema_of_pairs(network, std::move(more))}, network_{network} {}

std::size_t PairFile::first_other_column() const { return columns_for(network_).size(); }

std::array<Coordinate, 2> PairFile::places(Row& row) const {
    return {read_place(*this, row, 0), read_place(*this, row, 2)};
}

std::array<VertexId, 2> PairFile::vertices(Row& row) const {
    check_width(row);
    const std::size_t width = first_other_column() / 2;
    const auto cell = [&](std::size_t column) -> std::string& { return row.cells[index_of(column).value()]; };
    const auto vertex = [&](std::size_t first) {
        const VertexId found = parse_vertex(network_, width == 1 ? cell(first) : cell(first) + ',' + cell(first + 1));
        for (std::size_t i = 0; i < width; ++i) cell(first + i) = vertex_cells(network_, found)[i];
        return found;
    };
    return {vertex(0), vertex(width)};
}

}  // namespace chemin
