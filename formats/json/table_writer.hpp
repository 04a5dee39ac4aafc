#pragma once

#include <deque>
#include <vector>

#include "engine/request.hpp"
#include "engine/results.hpp"
#include "formats/json/json.hpp"

namespace chemin {

/// Turns a table's rows into text as they are found, so that its cells are never held beside their text.
class TableWriter {
public:
    /// Writes the members that follow `code`. Both arguments must outlive it.
    TableWriter(Json& json, const Request& request) : json_{json}, request_{request} {}

    void add_row(std::span<const Cell> row);
    /// It must be called once, after at least one row with a cell.
    void finish(const TableResult& result);

private:
    /// The first matrix goes straight into the reply. The text of the others waits.
    struct Matrix {
        Annotation value;
        Buffer* text;
    };

    void start_matrices(std::size_t column_count);

    Json& json_;
    const Request& request_;
    std::vector<Matrix> matrices_;
    std::deque<Buffer> waiting_;
};

}  // namespace chemin
