#pragma once

#include <filesystem>

#include "graph/network.hpp"
#include "support/table_reader.hpp"

namespace chemin {

/// A CSV file with a start and an end in each row.
class PairFile : public TableReader {
public:
    /// `more` follow the columns of the two ends in the schema, and are not needed.
    PairFile(const std::filesystem::path& path, const Network& network, std::vector<Schema::Column> more = {});

    /// These throw `Refusal` for a bad row. They leave its numbers spelled plainly, whatever the spreadsheet did.
    std::array<Coordinate, 2> places(Row& row) const;
    std::array<VertexId, 2> vertices(Row& row) const;

    /// Of the first of `more`.
    std::size_t first_other_column() const;

private:
    const Network& network_;
};

/// The schema of a file of places: `lon`, `lat`, and then `more`, which are not needed.
Schema schema_of_places(std::vector<Schema::Column> more);

/// The place in the columns `first` and `first + 1`. Throws `Refusal`.
Coordinate read_place(const TableReader& table, TableReader::Row& row, std::size_t first);

}  // namespace chemin
