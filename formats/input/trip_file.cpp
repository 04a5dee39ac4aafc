#include "formats/input/trip_file.hpp"

#include <fmt/core.h>

#include "engine/assignment/assignment.hpp"
#include "formats/input/pair_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// `1,200` is read neither as 1.2 nor as 1200, since it may be either.
double read_trip_count(std::string_view column, std::string_view cell) {
    const std::optional<double> decimal = parse_decimal_cell(cell);
    const std::optional<std::int64_t> whole = parse_number<double>(cell) ? std::nullopt : parse_integer_cell(cell);
    if (decimal && whole && *decimal != static_cast<double>(*whole))
        throw Error{fmt::format("{} is {}, which may mean {} or {}", column, quote(cell), *decimal, *whole)};
    const double count = whole ? static_cast<double>(*whole) : decimal.value_or(-1);
    if (count < 0 || count > 1e9) throw Error{fmt::format("{} is {}, not a number from 0 to 1e9", column, quote(cell))};
    return count;
}

}  // namespace

TripFile read_trips(const std::filesystem::path& path, const Network& network) {
    PairFile pairs{path, network};
    CsvTable& table = pairs.table;
    const std::optional<std::size_t> column =
        table.find_column({"trips", "demand", "flow", "volume", "vehicles", "count"});
    TripFile file;
    for (std::size_t i = 0; i < table.header.size() && !column; ++i) {
        if (std::ranges::count(table.columns, i) == 0) file.unread_columns.push_back(table.header[i]);
    }
    while (pairs.read_rows(10'000)) {
        for (CsvTable::Row& row : table.rows) try {
                if (file.trips.size() == kMostRoadPairs)
                    throw Error{fmt::format("the limit is {} pairs", kMostRoadPairs)};
                std::ranges::copy(pairs.places(row), std::back_inserter(file.places));
                file.trips.push_back(column ? read_trip_count(table.header[*column], row.cells[*column]) : 1);
                file.lines.push_back(row.line);
            } catch (const Error& error) {
                throw Error{fmt::format("{}, line {}: {}", path.string(), row.line, error.what())};
            }
    }
    if (file.trips.empty()) throw Error{fmt::format("{}: the file has no trips", path.string())};
    return file;
}

}  // namespace chemin
