#pragma once

#include <pybind11/pybind11.h>

#include <cassert>

#include "formats/input/coordinates.hpp"

namespace chemin::python {

namespace py = pybind11;

/// An array of two dimensions that Python owns, with any strides. It goes through the buffer protocol, so nothing is
/// copied, and the module fits every version of NumPy. Making and destroying one needs the GIL; using it does not.
template <class T>
class GridView {
public:
    /// Of None, a view without rows.
    explicit GridView(py::handle array) {
        if (array.is_none()) return;
        buffer_ = py::reinterpret_borrow<py::buffer>(array).request(!std::is_const_v<T>);
        if (buffer_.ndim != 2 || buffer_.itemsize != sizeof(T))
            throw py::type_error{"an array has the wrong shape or type"};
    }

    std::size_t rows() const { return buffer_.ndim == 0 ? 0 : static_cast<std::size_t>(buffer_.shape[0]); }
    std::size_t columns() const { return buffer_.ndim == 0 ? 0 : static_cast<std::size_t>(buffer_.shape[1]); }

    T& operator()(std::size_t row, std::size_t column) const {
        assert(row < rows() && column < columns());
        const py::ssize_t offset =
            static_cast<py::ssize_t>(row) * buffer_.strides[0] + static_cast<py::ssize_t>(column) * buffer_.strides[1];
        return *reinterpret_cast<T*>(static_cast<char*>(buffer_.ptr) + offset);
    }

private:
    py::buffer_info buffer_;
};

/// Rows of longitude and latitude.
struct PlacesView : GridView<const double> {
    using GridView::GridView;

    /// Throws `Refusal` if it is no place on Earth.
    Coordinate at(std::size_t row) const { return checked_coordinate((*this)(row, 0), (*this)(row, 1)); }

    std::vector<Coordinate> all() const {
        std::vector<Coordinate> places(rows());
        for (std::size_t row = 0; row < places.size(); ++row) places[row] = at(row);
        return places;
    }
};

}  // namespace chemin::python
