#include "formats/input/pair_file.hpp"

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

std::array<PlaceColumns, 2> ends_in(const TableReader& table) {
    return {PlaceColumns{table, 0, AddressColumns::End::from}, PlaceColumns{table, 2, AddressColumns::End::to}};
}

Schema schema_of_pairs(const Network& network, std::vector<Schema::Column> more) {
    std::vector<Schema::Column> columns;
    for (const std::string_view name : columns_for(network)) columns.push_back({name, Schema::Type::measure});
    std::ranges::move(more, std::back_inserter(columns));
    Schema schema{std::move(columns), columns_for(network).size()};
    if (network.roads) {
        schema.has_substitutes = [](const TableReader& table) {
            return std::ranges::all_of(ends_in(table), &PlaceColumns::are_present);
        };
    }
    return schema;
}

}  // namespace

PairFile::PairFile(const std::filesystem::path& path, const Transaction& map, const Network& network,
                   std::vector<Schema::Column> more)
    : TableReader{path, schema_of_pairs(network, std::move(more))},
      map_{map},
      network_{network},
      ends_{ends_in(*this)} {}

std::vector<std::string> PairFile::unread_names() const {
    return ends_[0].without_address(ends_[1].without_address(unread_columns()));
}

std::size_t PairFile::first_other_column() const { return columns_for(network_).size(); }

std::array<Coordinate, 2> PairFile::places(Row& row) const {
    return {ends_[0].read(row, &map_), ends_[1].read(row, &map_)};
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
