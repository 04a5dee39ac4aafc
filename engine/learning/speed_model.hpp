#pragma once

#include "engine/learning/likeness.hpp"
#include "engine/learning/periods.hpp"

namespace chemin {

/// The seconds of each element in each period: those of the map, times a factor for each of its likenesses. The
/// logarithms of the factors have Gaussian priors, and a fit finds the likeliest.
class SpeedModel {
public:
    using ByPeriod = std::array<float, LearntPeriods::kMost + 1>;

    /// The arguments must outlive it. More elements may be added between fits.
    SpeedModel(const Elements& elements, const HourlyPaces& paces, const LearntPeriods& periods);

    /// Goes on from the last fit. `trust` is the weight of all evidence. `on_step` is called after each pass over it.
    void fit(const Evidence& evidence, double trust, int iterations, const std::function<void()>& on_step);

    /// Also for an element that no drive has used.
    ByPeriod seconds_of(const Element& element) const;

    const Elements& elements() const { return elements_; }
    const LearntPeriods& periods() const { return periods_; }

private:
    using FactorId = Id<struct FactorTag>;

    /// Its parameters are the one that always holds, and then those of the other spreads that are not 0.
    struct Factor {
        const Spreads* spreads;
        std::uint32_t first_parameter;
    };

    struct Use {
        FactorId factor;
        float weight;
    };

    ByPeriod seconds_in_map(const Element& element) const;
    void add_new_elements();
    ByPeriod effect_of(const Factor& factor, std::span<const float> parameters) const;
    void predict(std::span<const float> parameters);
    /// From `slopes_`, which are by the logarithm of each element's seconds, to the parameters.
    void gather(std::span<float> sums, bool squares);
    double evaluate(const Evidence& evidence, double trust, std::span<const float> parameters,
                    std::span<float> gradient);
    std::vector<float> estimate_curvatures(const Evidence& evidence, double trust);
    void sum_up(const Observations& observations, auto slope_at);

    const Elements& elements_;
    const HourlyPaces& paces_;
    const LearntPeriods& periods_;
    IdVector<CurveId, ByPeriod> mean_paces_;

    std::unordered_map<std::uint64_t, FactorId> factor_of_key_;
    IdVector<FactorId, Factor> factors_;
    std::vector<Use> uses_;
    std::vector<std::uint32_t> first_use_{0};  ///< Of each element, and one more.
    std::vector<float> parameters_;
    std::vector<float> precisions_;  ///< Of each one's prior.

    IdVector<ElementId, ByPeriod> in_map_;
    IdVector<FactorId, ByPeriod> effects_;
    IdVector<ElementId, ByPeriod> seconds_;
    IdVector<ElementId, ByPeriod> slopes_;
};

}  // namespace chemin
