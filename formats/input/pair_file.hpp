#pragma once

#include <filesystem>

#include "graph/network.hpp"
#include "support/csv_stream.hpp"

namespace chemin {

/// A CSV file with a start and an end in each row.
class PairFile : public CsvStream {
public:
    PairFile(const std::filesystem::path& path, const Network& network);

    /// These throw `Refusal` for a bad row. They leave its numbers spelled plainly, whatever the spreadsheet did.
    std::array<Coordinate, 2> places(CsvTable::Row& row) const;
    std::array<VertexId, 2> vertices(CsvTable::Row& row) const;

private:
    const Network& network_;
};

/// Throws `Refusal` if the row has cells beyond the header, which would have shifted the others.
void check_width(const CsvTable& table, const CsvTable::Row& row);

/// The place in the wanted columns `first` and `first + 1`. Throws `Refusal`.
Coordinate read_place(const CsvTable& table, CsvTable::Row& row, std::size_t first);

}  // namespace chemin
