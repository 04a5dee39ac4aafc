#pragma once

#include <random>
#include <string>
#include <vector>

namespace chemin::test {

/// Seeded, and the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_{seed} {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    bool chance(double probability) { return between(0, 1) < probability; }
    std::string pick(const std::vector<std::string>& words) { return words[below(words.size())]; }

private:
    std::mt19937_64 engine_;
};

}  // namespace chemin::test
