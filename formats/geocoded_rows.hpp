#pragma once

#include "engine/transaction.hpp"
#include "formats/input/place_columns.hpp"

namespace chemin {

/// Adds a place to each row of a table that has an address, and an address to each that has a place. The rows keep
/// their cells. Memory does not grow with the table.
class GeocodedRows {
public:
    struct Row : TableReader::Row {
        std::optional<Refusal> refusal{};  ///< Why its status is not `Ok`.
    };

    /// The one that `table` must have.
    static Schema schema() { return schema_of_places({}, true); }

    /// `map` and `table` must outlive it. Throws `Refusal` for wrong options.
    GeocodedRows(const Transaction& map, TableReader& table, api::SearchOptions options);

    const std::vector<std::string>& header() const { return header_; }
    /// The next few thousand, found on all threads. Empty at the end.
    std::vector<Row> next();

private:
    void complete(Row& row) const;
    BestMatch address_at(Coordinate place) const;

    const Transaction& map_;
    TableReader& table_;
    PlaceColumns columns_;
    api::SearchOptions options_;
    std::vector<std::string> header_;
    std::size_t first_added_;
    std::size_t lon_;
    std::size_t lat_;
};

}  // namespace chemin
