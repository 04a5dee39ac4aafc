#pragma once

#include "formats/input/address_columns.hpp"
#include "graph/geo.hpp"
#include "support/table_reader.hpp"

namespace chemin {

class Transaction;

/// Where the rows of a table have a place: in `lon` and `lat` or, where those are empty, in an address.
class PlaceColumns {
public:
    /// `first` is the longitude's column in the schema. `table` must outlive it.
    explicit PlaceColumns(const TableReader& table, std::size_t first = 0,
                          AddressColumns::End end = AddressColumns::End::only)
        : table_{table}, first_{first}, address_{table.header(), end} {}

    bool has_coordinates() const { return table_.index_of(first_) && table_.index_of(first_ + 1); }
    bool are_present() const { return has_coordinates() || !address_.empty(); }

    /// Nothing if the row's place is to be read from its coordinates. Throws `Refusal` if it has neither.
    std::optional<std::string> address_in(const TableReader::Row& row) const;
    /// Throws `Refusal`, also for a guess. Without a map, an address is refused.
    Coordinate read(TableReader::Row& row, const Transaction* map) const;

    /// Takes those of the address out of some names of the header.
    std::vector<std::string> without_address(std::vector<std::string> names) const;

private:
    const TableReader& table_;
    std::size_t first_;
    AddressColumns address_;
};

/// The schema of a file of places: `lon`, `lat`, and then `more`, which are not needed.
Schema schema_of_places(std::vector<Schema::Column> more, bool takes_addresses);

/// The place in the columns `first` and `first + 1`. Throws `Refusal`.
Coordinate read_place(const TableReader& table, TableReader::Row& row, std::size_t first);

}  // namespace chemin
