#pragma once

#include <functional>
#include <span>
#include <string>

#include "routing/weights/weighting.hpp"

namespace chemin {

/// A profile's name and some weightings, as bytes that are equal exactly if all those are.
class WeightKey {
public:
    WeightKey(const std::string& profile, std::span<const Weighting> weightings);

    std::size_t hash() const { return hash_; }
    auto operator<=>(const WeightKey&) const = default;

private:
    std::size_t hash_ = 0;
    std::string bytes_;
};

}  // namespace chemin
