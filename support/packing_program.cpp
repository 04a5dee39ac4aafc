#include "support/packing_program.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <numeric>
#include <utility>

namespace chemin {

std::vector<double> solve_packing_program(std::span<const double> gains, std::span<const double> loads) {
    assert(!gains.empty() && loads.size() % gains.size() == 0);
    constexpr double kTolerance = 1e-9;
    const std::size_t columns = gains.size();
    const std::size_t rows = loads.size() / columns;

    // The last column holds the room that is left in each row, and the last row the gains, negated.
    std::vector<double> tableau((rows + 1) * (columns + 1));
    const auto at = [&](std::size_t row, std::size_t column) -> double& {
        return tableau[row * (columns + 1) + column];
    };
    for (std::size_t row = 0; row < rows; ++row) {
        std::ranges::copy(loads.subspan(row * columns, columns), &at(row, 0));
        at(row, columns) = 1;
    }
    std::ranges::transform(gains, &at(rows, 0), std::negate{});

    // Which variable each column and then each row stands for. Those from `columns` on are the rows' slacks.
    std::vector<std::size_t> variables(columns + rows);
    std::iota(variables.begin(), variables.end(), 0);

    // Every step is feasible, so the limit only guards against cycling.
    for (std::size_t step = 0; step < 4 * columns; ++step) {
        const auto entering =
            static_cast<std::size_t>(std::min_element(&at(rows, 0), &at(rows, columns)) - &at(rows, 0));
        if (at(rows, entering) > -kTolerance) break;
        const auto room = [&](std::size_t row) { return at(row, columns) / at(row, entering); };
        std::size_t leaving = rows;
        for (std::size_t row = 0; row < rows; ++row) {
            if (at(row, entering) > kTolerance && (leaving == rows || room(row) < room(leaving))) leaving = row;
        }
        if (leaving == rows) break;
        const double pivot = std::exchange(at(leaving, entering), 1);
        for (std::size_t column = 0; column <= columns; ++column) at(leaving, column) /= pivot;
        for (std::size_t row = 0; row <= rows; ++row) {
            if (row == leaving) continue;
            const double multiple = std::exchange(at(row, entering), 0);
            for (std::size_t column = 0; column <= columns; ++column) at(row, column) -= multiple * at(leaving, column);
        }
        std::swap(variables[entering], variables[columns + leaving]);
    }

    std::vector<double> x(columns);
    for (std::size_t row = 0; row < rows; ++row) {
        if (variables[columns + row] < columns) x[variables[columns + row]] = std::max(at(row, columns), 0.0);
    }
    // Rounding may have overfilled a row.
    double fullest = 1;
    for (std::size_t row = 0; row < rows; ++row)
        fullest = std::max(fullest, std::inner_product(x.begin(), x.end(), &loads[row * columns], 0.0));
    for (double& value : x) value /= fullest;
    return x;
}

}  // namespace chemin
