#pragma once

#include <pybind11/pybind11.h>

#include <string_view>

namespace chemin::python {

/// What `json.loads` gives, in about half its time. The text must be valid JSON, as the engine's own is.
pybind11::object objects_of_json(std::string_view text);

}  // namespace chemin::python
