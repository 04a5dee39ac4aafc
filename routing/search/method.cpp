#include "routing/search/method.hpp"

#include <fmt/core.h>

#include "graph/customizable/customization.hpp"
#include "routing/refusal.hpp"
#include "routing/search/baseline.hpp"

namespace chemin {
namespace {

Hierarchy customize_for(const Costing& costing) {
    const Network& network = costing.network();
    std::vector<Weight> weights;
    for (const VertexId vertex : network.graph.vertices())
        weights.push_back(static_cast<Weight>(std::min<Cost>(costing.passing(vertex), StoredWeights::kClosed)));
    return customize(skeleton_of(network), network.graph, {costing.index().weights.scale, std::move(weights)});
}

Algorithm fastest_for(const Costing& costing) {
    const MetricIndex& index = costing.index();
    if (index.hierarchy && costing.is_stored()) return Algorithm::ch;
    if (index.wanted && costing.network().dissection && (costing.is_stored() || costing.variant() != nullptr))
        return Algorithm::cch;
    if (costing.bound_terms().empty()) return Algorithm::bidirectional;
    if (index.any_hierarchy() != nullptr) return Algorithm::ch_potentials;
    return index.landmarks ? Algorithm::alt : Algorithm::bidirectional;
}

}  // namespace

std::optional<std::string> objection(Algorithm algorithm, const Costing& costing) {
    const auto lacking = [&](std::string_view what) {
        const std::string_view metric = name_of(costing.metric());
        return fmt::format(
            "The map has no {} for metric {}; {}", what, metric,
            costing.index().wanted ? "run 'chemin preprocess'" : fmt::format("import it with --metric {}", metric));
    };
    if (!costing.is_stored() &&
        (algorithm == Algorithm::ch || (algorithm == Algorithm::cch && costing.variant() == nullptr))) {
        return fmt::format("Algorithm {} cannot follow this request's prices, exclusions or size; use auto",
                           name_of(algorithm));
    }
    if (algorithm == Algorithm::ch && costing.index().is_live)
        return "Algorithm ch serves only the stored weights, which traffic or standing prices have changed; use auto "
               "or cch";
    if (algorithm == Algorithm::cch && !costing.network().dissection)
        return "The map has no nested cells for algorithm cch; run 'chemin preprocess'";
    if (algorithm == Algorithm::ch && !costing.index().hierarchy) return lacking("hierarchy");
    if (algorithm == Algorithm::ch_potentials && costing.index().any_hierarchy() == nullptr)
        return lacking("hierarchy");
    if (algorithm == Algorithm::alt && !costing.index().landmarks) return lacking("landmarks");
    return std::nullopt;
}

Method::Method(const Costing& weights, Algorithm wanted, double inflation)
    : costing{weights}, algorithm{wanted == Algorithm::automatic ? fastest_for(weights) : wanted}, inflate{inflation} {
    if (const auto reason = objection(algorithm, costing)) throw Refusal{Code::invalid_options, *reason};
    if (wanted == Algorithm::automatic && !has_potential(algorithm)) inflate = 1;
    if (inflate != 1 && !has_potential(algorithm)) {
        throw Refusal{Code::invalid_options, fmt::format("inflate needs astar or alt, not {}", name_of(algorithm))};
    }
    if (algorithm == Algorithm::ch) hierarchy = &*costing.index().hierarchy;
    if (algorithm == Algorithm::cch) {
        variant = costing.variant();
        hierarchy = variant == nullptr ? &customized_hierarchy(costing.network(), costing.index())
                                       : &variant->hierarchy.get([&] { return customize_for(costing); });
    }
    if (is_baseline(algorithm)) baseline = std::make_shared<Baseline>(costing, algorithm == Algorithm::bellman_ford);
}

std::vector<Algorithm> comparable_algorithms(const Costing& costing) {
    std::vector<Algorithm> algorithms;
    for (std::size_t i = 1; i < kAlgorithmNames.size(); ++i) {
        const auto algorithm = static_cast<Algorithm>(i);
        const bool is_outdone =
            algorithm == Algorithm::bellman_ford || (algorithm == Algorithm::ch_potentials && costing.is_stored());
        if (!is_outdone && !objection(algorithm, costing)) algorithms.push_back(algorithm);
    }
    return algorithms;
}

}  // namespace chemin
