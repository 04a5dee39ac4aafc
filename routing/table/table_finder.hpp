#pragma once

#include <vector>

#include "routing/router.hpp"
#include "routing/table/sweep.hpp"

namespace chemin {

/// The snapped places of a table, and which of them are its rows and its columns.
struct TablePlaces {
    std::vector<Choices> choices;
    std::vector<std::size_t> sources;
    std::vector<std::size_t> targets;
};

/// Finds for each pair what `Router::route` would. One for each thread.
class TableFinder {
public:
    void run(const Method& method, Router& router, const TablePlaces& places, WantedValues wanted, const RowSink& sink);

private:
    Sweep sweep_;
    SearchTree tree_;
};

}  // namespace chemin
