#pragma once

#include <array>
#include <vector>

#include "routing/search/endpoints.hpp"
#include "routing/weights/bound_mix.hpp"

namespace chemin {

/// The seeds in the units of a bound's term, which bears its share of their costs.
inline std::span<const Seed> scaled(std::span<const Seed> seeds, double factor, double share,
                                    std::vector<Seed>& result) {
    result.assign(seeds.begin(), seeds.end());
    if (factor == 1 && share == 1) return result;
    for (Seed& seed : result)
        seed.cost = static_cast<Cost>(std::min(static_cast<double>(seed.cost) * share / factor, 0x1p60));
    return result;
}

/// A sum of up to `BoundMix::kMaxTerms` potentials, each times a factor.
template <class P>
class PotentialSum {
public:
    void add(P& potential, double factor) { terms_.at(count_++) = {&potential, factor}; }

    Cost operator()(VertexId vertex) const {
        double bound = 0;
        for (const auto& [potential, factor] : std::span{terms_}.first(count_))
            bound += factor * static_cast<double>((*potential)(vertex));
        return static_cast<Cost>(std::min(bound, static_cast<double>(kInfinity) / 2));
    }

private:
    std::array<std::pair<P*, double>, BoundMix::kMaxTerms> terms_{};
    std::size_t count_ = 0;
};

}  // namespace chemin
