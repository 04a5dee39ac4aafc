#pragma once

#include <cstdint>
#include <utility>

namespace chemin {

/// SplitMix64 (Steele, Lea and Flood). The standard library's distributions differ between its makers, and a seed must
/// give the same plan everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_{seed} {}

    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// `count` must be below 2^32.
    std::size_t below(std::size_t count) { return (next() >> 32) * count >> 32; }
    /// From 0 up to, but not including, 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    bool chance(double probability) { return fraction() < probability; }

    /// `items` must not be empty.
    auto pick(const auto& items) { return items.begin()[below(items.size())]; }
    void shuffle(auto& items) {
        for (std::size_t count = items.size(); count > 1; --count)
            std::swap(items.begin()[count - 1], items.begin()[below(count)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace chemin
