#pragma once

#include <catch2/catch.hpp>

#include "tests/helpers/test_map.hpp"

namespace chemin::test {

using Catch::Matchers::Contains;

inline Approx near(double value, double margin) { return Approx(value).margin(margin).epsilon(0); }

}  // namespace chemin::test
