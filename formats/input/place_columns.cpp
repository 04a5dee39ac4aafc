#include "formats/input/place_columns.hpp"

#include <fmt/core.h>

#include "engine/transaction.hpp"
#include "support/text.hpp"

namespace chemin {

std::optional<std::string> PlaceColumns::address_in(const TableReader::Row& row) const {
    const bool is_blank = table_.text(row, first_).empty() && table_.text(row, first_ + 1).empty();
    if (has_coordinates() && !(is_blank && address_.has_street())) return std::nullopt;
    if (table_.header().size() > 1) table_.check_width(row);
    std::string address = address_.text_in(row.cells);
    if (address.empty()) throw Refusal{Code::invalid_value, "The row has no address"};
    return address;
}

Coordinate PlaceColumns::read(TableReader::Row& row, const Transaction* map) const {
    const std::optional<std::string> address = map != nullptr ? address_in(row) : std::nullopt;
    return address ? Coordinate::of(map->best_match(*address).sure().location) : read_place(table_, row, first_);
}

std::vector<std::string> PlaceColumns::without_address(std::vector<std::string> names) const {
    for (std::size_t i = 0; i < table_.header().size(); ++i) {
        if (address_.has(i) && (address_.has_street() || !has_coordinates())) std::erase(names, table_.header()[i]);
    }
    return names;
}

Schema schema_of_places(std::vector<Schema::Column> more, bool takes_addresses) {
    more.insert(more.begin(), {{"lon", Schema::Type::measure, {{"x"}}}, {"lat", Schema::Type::measure, {{"y"}}}});
    Schema schema{std::move(more), 2};
    if (takes_addresses)
        schema.has_substitutes = [](const TableReader& table) { return PlaceColumns{table}.are_present(); };
    return schema;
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

}  // namespace chemin
