#pragma once

#include <deque>

#include "engine/request.hpp"
#include "engine/results.hpp"
#include "formats/json/json.hpp"

namespace chemin {

/// Turns a table's rows into text as they are found, so that its cells are never held beside their text.
class TableWriter {
public:
    /// `request` must outlive it.
    explicit TableWriter(const Request& request) : request_{request} {}

    void add_row(std::span<const Cell> row);
    /// Writes the members that follow `code`. It may be called once, after at least one row with a cell.
    void write_members(Json& json, const TableResult& result);

private:
    /// The text of one matrix.
    struct Matrix {
        Annotation value;
        Buffer text;
    };

    void start_matrices(std::size_t column_count);

    const Request& request_;
    std::deque<Matrix> matrices_;
};

}  // namespace chemin
