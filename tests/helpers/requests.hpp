#pragma once

#include "engine/engine.hpp"
#include "http/url.hpp"

// Asks an engine without HTTP.
namespace chemin::test {

/// From options as a URL spells them.
inline Request request_from(std::string_view options, Service service = Service::route) {
    Request request;
    OptionReader reader{{&request, service}};
    read_url_options(options, reader);
    return request;
}

inline api::DetailedRoute best_route(const Engine& engine, Places places, const Request& request = {}) {
    return Transaction{engine}.route(places, request).routes.front();
}

inline std::vector<std::vector<Cell>> cells_of(const Engine& engine, Places places, const Request& request,
                                               TableJob& job) {
    std::vector<std::vector<Cell>> cells;
    job.start = [&](std::size_t rows, std::size_t /*columns*/) { cells.resize(rows); };
    job.take_row = [&](const TableRow& row) { cells[row.number].assign(row.cells.begin(), row.cells.end()); };
    Transaction{engine}.table(places, request, job);
    return cells;
}

inline std::vector<std::vector<Cell>> cells_of(const Engine& engine, Places places, const Request& request) {
    TableJob job{.is_in_order = true};
    return cells_of(engine, places, request, job);
}

}  // namespace chemin::test
