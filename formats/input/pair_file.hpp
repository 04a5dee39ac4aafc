#pragma once

#include <filesystem>

#include "formats/input/place_columns.hpp"
#include "graph/network.hpp"

namespace chemin {

/// A CSV file with a start and an end in each row. On roads, each may be an address.
class PairFile : public TableReader {
public:
    /// `network` is one of the map's. `more` follow the columns of the two ends in the schema, and are not needed.
    PairFile(const std::filesystem::path& path, const Transaction& map, const Network& network,
             std::vector<Schema::Column> more = {});

    /// These throw `Refusal` for a bad row. They leave its numbers spelled plainly, whatever the spreadsheet did. Many
    /// threads may call them at once.
    std::array<Coordinate, 2> places(Row& row) const;
    std::array<VertexId, 2> vertices(Row& row) const;

    /// Of the first of `more`.
    std::size_t first_other_column() const;
    /// The `unread_columns` that are of no address either.
    std::vector<std::string> unread_names() const;

private:
    const Transaction& map_;
    const Network& network_;
    std::array<PlaceColumns, 2> ends_;
};

}  // namespace chemin
