#include "routing/search/method.hpp"

#include <fmt/core.h>

#include "graph/customizable/customization.hpp"
#include "routing/refusal.hpp"
#include "routing/search/boost_dijkstra.hpp"

namespace chemin {
namespace {

Algorithm fastest_for(const Costing& costing) {
    const MetricIndex& index = costing.index();
    if (index.hierarchy && costing.is_stored()) return Algorithm::ch;
    if (costing.is_stored() && costing.network().dissection && index.wanted) return Algorithm::cch;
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
    if ((algorithm == Algorithm::ch || algorithm == Algorithm::cch) && !costing.is_stored()) {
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
    if (algorithm == Algorithm::cch) hierarchy = &customized_hierarchy(costing.network(), costing.index());
    if (algorithm == Algorithm::boost_dijkstra) baseline = std::make_shared<BoostDijkstra>(costing);
}

}  // namespace chemin
