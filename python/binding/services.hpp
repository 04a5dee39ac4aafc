#pragma once

#include <pybind11/pybind11.h>

#include <string>

#include "engine/engine.hpp"
#include "formats/input/option_reader.hpp"

// What `python/chemin/_engine.pyi` describes. Options come as the JSON of an HTTP body, so Python has every option of
// the table, with the same checks and the same words.
namespace chemin::python {

namespace py = pybind11;

/// Throws `Refusal`.
template <class Options>
Options read_options(std::string_view json, Options options = {}, std::optional<Service> service = {}) {
    constexpr std::size_t kDeepest = 64;
    OptionReader{{&options, service}}.read_object(json, kDeepest);
    return options;
}

inline Request read_request(Service service, const std::string& profile, std::string_view json) {
    return read_options(json, Request{profile}, service);
}

py::list fill_table(const Engine& engine, const std::string& profile, py::handle sources, py::handle destinations,
                    const std::string& options, const py::function& allocate, py::handle report);
py::tuple sum_opportunities(const Engine& engine, const std::string& profile, py::handle sources,
                            py::handle destinations, const std::string& options, py::handle offsets, py::handle report);
void fill_batch(const Engine& engine, const std::string& profile, py::handle origins, py::handle destinations,
                const std::vector<std::string>& departures, const std::string& options, py::handle values,
                py::handle statuses, py::handle report);

using TextRows = std::vector<std::vector<std::string>>;

py::object search(const Engine& engine, const std::string& options, const std::optional<std::array<double, 2>>& point);
py::list find_places(const Engine& engine, const std::vector<std::string>& texts, py::handle points);
TextRows geocode_rows(const Engine& engine, const std::optional<std::filesystem::path>& file, const std::string& text,
                      const std::string& options, py::handle report);
std::optional<std::vector<std::string>> addresses(const std::vector<std::string>& header, const TextRows& rows);

/// Adds the functions for agents, crowds and traffic assignment.
void define_travellers(py::module_& scope);

}  // namespace chemin::python
