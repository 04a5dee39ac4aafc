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

}  // namespace

void check_width(const CsvTable& table, const CsvTable::Row& row) {
    if (row.cells.size() <= table.header.size()) return;
    throw Refusal{Code::invalid_value,
                  fmt::format("The row has {} cells, but the header has {}", row.cells.size(), table.header.size())};
}

Coordinate read_place(const CsvTable& table, CsvTable::Row& row, std::size_t first) {
    check_width(table, row);
    const auto degrees = [&](std::size_t column) {
        std::string& cell = row.cells[column];
        const std::optional<double> number = parse_decimal_cell(cell);
        if (!number)
            throw Refusal{Code::invalid_value,
                          fmt::format("{} is {}, not a number", table.header[column], quote(cell))};
        if (!parse_number<double>(cell)) cell = fmt::format("{}", *number);
        return *number;
    };
    const double lon = degrees(table.columns[first]);
    return checked_coordinate(lon, degrees(table.columns[first + 1]));
}

PairFile::PairFile(const std::filesystem::path& path, const Network& network)
    : CsvStream{path, columns_for(network)}, network_{network} {}

std::array<Coordinate, 2> PairFile::places(CsvTable::Row& row) const {
    return {read_place(table, row, 0), read_place(table, row, 2)};
}

std::array<VertexId, 2> PairFile::vertices(CsvTable::Row& row) const {
    check_width(table, row);
    const std::size_t width = table.columns.size() / 2;
    const auto vertex = [&](std::span<const std::size_t> columns) {
        const VertexId found = parse_vertex(
            network_, width == 1 ? row.cells[columns[0]] : row.cells[columns[0]] + ',' + row.cells[columns[1]]);
        for (std::size_t i = 0; i < width; ++i) row.cells[columns[i]] = vertex_cells(network_, found)[i];
        return found;
    };
    return {vertex(std::span{table.columns}.first(width)), vertex(std::span{table.columns}.last(width))};
}

}  // namespace chemin
