#include "support/packing_program.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"

namespace chemin::test {

TEST_CASE("no point of a fine grid beats the solution of a random packing program") {
    Dice dice{GENERATE(range(0U, 20U))};
    const std::array gains{dice.between(0.1, 1), dice.between(0.1, 1), dice.between(0.1, 1)};
    std::vector<double> loads{1, 0, 0, 0, 1, 0, 0, 0, 1};
    for (int i = 0; i < 12; ++i) loads.push_back(dice.chance(0.3) ? 0 : dice.between(0, 2));
    const auto gain_of = [&](const std::vector<double>& x) {
        for (std::size_t row = 0; row < loads.size(); row += 3) {
            if (loads[row] * x[0] + loads[row + 1] * x[1] + loads[row + 2] * x[2] > 1 + 1e-12) return -1.0;
        }
        return gains[0] * x[0] + gains[1] * x[1] + gains[2] * x[2];
    };
    double best = 0;
    for (int i = 0; i < 21 * 21 * 21; ++i) {
        const std::array steps{i % 21, i / 21 % 21, i / 441};
        best = std::max(best, gain_of({steps[0] / 20.0, steps[1] / 20.0, steps[2] / 20.0}));
    }
    CHECK(gain_of(solve_packing_program(gains, loads)) >= best - 1e-9);
}

}  // namespace chemin::test
