#include "routing/weights/bound_mix.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/packing_program.hpp"

namespace chemin {
namespace {

/// Keeps the rounding of doubles from lifting a bound above the truth.
constexpr double kRoundingMargin = 1 - 1e-12;

/// The linear program for a request with a scale of its own. Whatever a path uses is a sum of a few extremes, such as a
/// second of turning or a metre at the thriftiest speed. So a mix that is no dearer on each of those is a bound.
class MixProgram {
public:
    MixProgram(const Costing& costing, std::span<const BoundSource> sources) : costing_{costing}, sources_{sources} {
        const Weighting& own = costing.weighting();
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const Weighting& other = sources[i].weighting;
            if (other.rounding == Rounding::down && !other.areas && other.closes_no_more_than(own))
                columns_.push_back(i);
        }
        add_extremes();
        // A source that charges for what the request gets free is of no use.
        std::erase_if(columns_, [&](std::size_t source) { return !(alone(source) > 0 && alone(source) < kInfinity); });
    }

    std::vector<BoundTerm> best_terms() const {
        if (columns_.empty()) return {};
        // Each variable counts in units of what its source could do alone, which keeps all numbers near 1.
        std::vector<double> units;
        std::vector<double> gains;
        for (const std::size_t source : columns_) {
            units.push_back(alone(source));
            gains.push_back(units.back() * sources_[source].usual_distance);
        }
        const double best_alone = std::ranges::max(gains);
        for (double& gain : gains) gain = best_alone > 0 ? gain / best_alone : 1;
        std::vector<double> loads;
        loads.reserve(extremes_.size() * columns_.size());
        for (const Extreme& extreme : extremes_) {
            for (std::size_t i = 0; extreme.own > 0 && i < columns_.size(); ++i)
                loads.push_back(units[i] * weight_in(columns_[i], extreme) / extreme.own);
        }
        const std::vector<double> amounts = solve_packing_program(gains, loads);
        std::vector<BoundTerm> terms;
        for (std::size_t i = 0; i < columns_.size(); ++i)
            terms.push_back({columns_[i], amounts[i] * units[i] * kRoundingMargin, amounts[i] * gains[i]});
        return largest_of(std::move(terms));
    }

    std::optional<BoundTerm> tight_term() const {
        const Extreme ordinary = extreme_of({.length{1000}, .duration{1000}, .fuel{1000}}, {});
        std::optional<BoundTerm> best;
        for (const std::size_t source : columns_) {
            const BoundTerm term{source, alone(source) * kRoundingMargin};
            const auto height = [&](const BoundTerm& of) { return of.factor * sources_[of.source].usual_distance; };
            const bool is_exact = term.factor * weight_in(source, ordinary) > ordinary.own * (1 - 1e-9);
            if (is_exact && (!best || height(term) > height(*best))) best = term;
        }
        return best;
    }

private:
    struct Extreme {
        Quantities used;
        RoadType type;
        double own;  ///< Its least weight for the request.
    };

    static double exact_weight(const WeightScale& scale, std::span<const Factor> factors, const Quantities& used,
                               RoadType type) {
        return factor_for(factors, type) * static_cast<double>(scale.rates.cost(used)) /
               static_cast<double>(scale.divisor);
    }

    static std::vector<BoundTerm> largest_of(std::vector<BoundTerm> terms) {
        std::ranges::sort(terms, std::greater{}, &BoundTerm::share);
        terms.resize(std::min(terms.size(), BoundMix::kMaxTerms));
        std::erase_if(terms, [&](const BoundTerm& term) { return term.factor == 0 || term.share == 0; });
        double sum = 0;
        for (const BoundTerm& term : terms) sum += term.share;
        for (BoundTerm& term : terms) term.share /= sum;
        return terms;
    }

    Extreme extreme_of(const Quantities& used, RoadType type, double area_factor = 1) const {
        return {used, type, area_factor * exact_weight(costing_.scale(), costing_.weighting().factors, used, type)};
    }

    double weight_in(std::size_t source, const Extreme& extreme) const {
        const Weighting& weighting = sources_[source].weighting;
        const WeightScale& scale =
            weighting.scale ? *weighting.scale : costing_.network().metric(weighting.metric).weights.scale;
        return exact_weight(scale, weighting.factors, extreme.used, extreme.type);
    }

    /// The highest factor at which a source is a bound by itself.
    double alone(std::size_t source) const {
        auto most = static_cast<double>(kInfinity);
        for (const Extreme& extreme : extremes_) {
            if (const double weight = weight_in(source, extreme); weight > 0)
                most = std::min(most, extreme.own / weight);
        }
        return most;
    }

    /// One of each set of the allowed types that no factor tells apart.
    std::vector<RoadType> distinct_types() const {
        std::vector<Factor> all = costing_.weighting().factors;
        for (const std::size_t source : columns_)
            std::ranges::copy(sources_[source].weighting.factors, std::back_inserter(all));
        if (all.empty()) return {{}};
        std::vector<RoadType> types;
        for (const RoadType type : costing_.network().inventory().types) {
            const auto is_alike = [&](RoadType other) {
                return std::ranges::all_of(
                    all, [&](const Factor& factor) { return factor.applies_to(type) == factor.applies_to(other); });
            };
            if (!type.kinds.has(costing_.weighting().excluded) && std::ranges::none_of(types, is_alike))
                types.push_back(type);
        }
        return types;
    }

    void add_extremes() {
        const Weighting& own = costing_.weighting();
        const RoadInventory& inventory = costing_.network().inventory();
        const Vehicle& vehicle = costing_.roads().vehicle;
        const bool pays_tolls = !own.excluded.has(Trait::toll);
        extremes_.reserve(8);
        extremes_.push_back(extreme_of({.duration{1}}, {}));  // A turn.
        if (inventory.has_charges && pays_tolls) extremes_.push_back(extreme_of({.charge{1}}, kBooth));
        for (const RoadType type : distinct_types()) {
            const auto add = [&](const Quantities& used) {
                extremes_.push_back(extreme_of(used, type, own.areas ? own.areas->least() : 1));
            };
            if (own.has_factors() || type != RoadType{}) add({.duration{1}});
            if (vehicle.highest_factor() > 1) add({.duration{10}, .penalty{vehicle.highest_factor_tenths - 10}});
            add({.fuel{1}});
            add({.length{1000}, .fuel{inventory.least_fuel_per_mille}});
            if (inventory.has_tolls_per_km && pays_tolls) add({.toll{1}});
            if (inventory.kinds.has(Trait::ferry) && !own.excluded.has(Trait::ferry)) add({.length{1}, .ferry{1}});
        }
    }

    const Costing& costing_;
    std::span<const BoundSource> sources_;
    std::vector<std::size_t> columns_;  ///< The sources that can take part.
    std::vector<Extreme> extremes_;
};

}  // namespace

BoundMix mix_bounds(const Costing& costing, std::span<const BoundSource> sources) {
    const Weighting& own = costing.weighting();
    // Nothing beats the same weights with fewer roads closed.
    std::optional<BoundTerm> same;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources[i].weighting.weighs_like(own) && sources[i].weighting.closes_no_more_than(own) &&
            (!same || sources[i].usual_distance > sources[same->source].usual_distance))
            same = {i, 1};
    }
    if (same) return {{*same}, same, sources[same->source].usual_distance};
    // The metric's own weights are rounded down, so they may fall below any other bound.
    if (!own.scale) return {};
    const MixProgram program{costing, sources};
    BoundMix mix{program.best_terms(), program.tight_term()};
    for (const BoundTerm& term : mix.terms) mix.usual_bound += term.factor * sources[term.source].usual_distance;
    return mix;
}

std::vector<BoundTerm> metric_bounds(const Costing& costing, const std::function<bool(Metric)>& has_index) {
    if (!costing.weighting().scale) {
        if (!has_index(costing.metric()) || costing.weighting().opens_roads()) return {};
        return {{static_cast<std::size_t>(costing.metric()), 1}};
    }
    std::vector<BoundSource> sources;
    for (const Metric metric : kMetrics) {
        if (!has_index(metric)) continue;
        const Cost usual =
            costing.network().metric(metric).weights.scale.weigh(costing.network().inventory().long_route);
        sources.push_back({Weighting::plain(metric), static_cast<double>(usual)});
    }
    std::vector<BoundTerm> terms = mix_bounds(costing, sources).terms;
    for (BoundTerm& term : terms) term.source = static_cast<std::size_t>(sources[term.source].weighting.metric);
    return terms;
}

}  // namespace chemin
