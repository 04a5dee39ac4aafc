#include "engine/method_choice.hpp"

#include <fmt/core.h>

#include <exception>

#include "preprocess/hierarchy/customization.hpp"
#include "support/refusal.hpp"

namespace chemin {
namespace {

StoredWeights weights_of(const Costing& costing) {
    std::vector<Weight> weights;
    weights.reserve(costing.graph().vertex_count());
    for (const VertexId vertex : costing.graph().vertices())
        weights.push_back(static_cast<Weight>(std::min<Cost>(costing.passing(vertex), StoredWeights::kClosed)));
    return {costing.base().weights.scale, std::move(weights)};
}

}  // namespace

MethodChoice::~MethodChoice() {
    if (cache_key_ && std::uncaught_exceptions() == 0) cache_.count_use(*cache_key_);
}

Method MethodChoice::choose(Algorithm wanted, double inflate, bool is_bulk) {
    profile_.note_demand(costing_.metric());
    Method method{costing_, wanted == Algorithm::automatic ? quickest(is_bulk) : wanted};
    if (const auto reason = objection(method.algorithm)) throw Refusal{Code::invalid_options, *reason};
    if (has_potential(method.algorithm)) {
        method.inflate = inflate;
    } else if (inflate != 1 && wanted != Algorithm::automatic) {
        throw Refusal{Code::invalid_options, fmt::format("inflate needs astar or alt, not {}", name_of(wanted))};
    }
    if (method.algorithm == Algorithm::ch_potentials && profile_.ready_hierarchy(costing_.metric()) == nullptr)
        profile_.customized_hierarchy(costing_.metric());
    for (const Metric metric : kMetrics) {
        if (const WeightedHierarchy* ready = profile_.ready_hierarchy(metric))
            method.bounds[static_cast<std::size_t>(metric)] = &ready->hierarchy();
    }
    if (profile_.has_closures())
        method.open_components = [&profile = profile_]() -> const Components& { return profile.open_components(); };
    if (method.algorithm == Algorithm::ch || method.algorithm == Algorithm::cch) attach_hierarchy(method);
    return method;
}

Algorithm MethodChoice::quickest(bool is_bulk) {
    const Metric metric = costing_.metric();
    if (costing_.is_plain() && profile_.stored_hierarchy(metric) != nullptr) return Algorithm::ch;
    if (profile_.customizes(metric) &&
        (costing_.is_plain() || (costing_.only_excludes() && find_exclusion_hierarchy(is_bulk))))
        return Algorithm::cch;
    if (costing_.bound_terms().empty()) return Algorithm::bidirectional;
    if (has_bounds()) return Algorithm::ch_potentials;
    return costing_.base().landmarks ? Algorithm::alt : Algorithm::bidirectional;
}

bool MethodChoice::has_bounds() const {
    const Metric metric = costing_.metric();
    return profile_.ready_hierarchy(metric) != nullptr || (costing_.base().is_changed && profile_.customizes(metric));
}

bool MethodChoice::find_exclusion_hierarchy(bool even_if_uncached) {
    if (exclusion_hierarchy_) return true;
    if (cache_.budget() == 0 && !even_if_uncached) return false;
    const CchTopology& topology = profile_.topology();
    const auto make = [&] {
        WorkLimit::before_long_work();
        const StoredWeights weights = weights_of(costing_);
        return WeightedHierarchy{customize(topology, costing_.graph(), weights), weights};
    };
    cache_key_ = {profile_.name(), costing_.metric(), costing_.excluded()};
    exclusion_hierarchy_ = cache_.find(
        *cache_key_, {profile_.version(costing_.metric()), WeightedHierarchy::customized_bytes(topology), make});
    if (!exclusion_hierarchy_ && even_if_uncached)
        exclusion_hierarchy_ = std::make_shared<const WeightedHierarchy>(make());
    return exclusion_hierarchy_ != nullptr;
}

// The profile's own hierarchies live as long as the request's snapshot. One from the cache may be evicted at any time,
// so the method shares in owning it.
void MethodChoice::attach_hierarchy(Method& method) {
    const WeightedHierarchy* chosen = nullptr;
    if (costing_.is_plain()) {
        chosen = method.algorithm == Algorithm::ch ? profile_.stored_hierarchy(costing_.metric())
                                                   : &profile_.customized_hierarchy(costing_.metric());
    } else {
        find_exclusion_hierarchy(true);
        chosen = exclusion_hierarchy_.get();
        method.open_components = [chosen, &graph = costing_.graph()]() -> const Components& {
            return chosen->open_components(graph);
        };
    }
    method.hierarchy = {exclusion_hierarchy_, &chosen->hierarchy()};
    method.column = [chosen, &network = profile_.network()](std::size_t quantity) -> const QuantityColumn& {
        return chosen->column(network, quantity);
    };
}

std::optional<std::string> MethodChoice::objection(Algorithm algorithm) const {
    const Metric metric = costing_.metric();
    const Network& stored = profile_.network().stored;
    const auto lacking = [&](std::string_view what) {
        const bool is_wanted = stored.metrics[stored.metric_slot(metric)].wanted;
        return fmt::format(
            "The map has no {} for metric {}; {}", what, name_of(metric),
            is_wanted ? "run 'chemin preprocess'" : fmt::format("import it with --metric {}", name_of(metric)));
    };
    if ((algorithm == Algorithm::ch && !costing_.is_plain()) ||
        (algorithm == Algorithm::cch && !costing_.only_excludes())) {
        return fmt::format("Algorithm {} cannot follow this request's prices, exclusions or size; use auto",
                           name_of(algorithm));
    }
    if (algorithm == Algorithm::ch && costing_.base().is_changed) {
        return "Algorithm ch serves only the stored weights, which traffic or standing prices have changed; use auto "
               "or cch";
    }
    if (algorithm == Algorithm::cch && !stored.dissection)
        return "The map has no nested cells for algorithm cch; run 'chemin preprocess'";
    if (algorithm == Algorithm::ch && profile_.stored_hierarchy(metric) == nullptr) return lacking("hierarchy");
    if (algorithm == Algorithm::ch_potentials && !has_bounds()) return lacking("hierarchy");
    if (algorithm == Algorithm::alt && !costing_.base().landmarks) return lacking("landmarks");
    return std::nullopt;
}

std::vector<Algorithm> MethodChoice::comparable_algorithms() {
    std::vector<Algorithm> algorithms;
    for (std::size_t i = 1; i < kAlgorithmNames.size(); ++i) {
        const auto algorithm = static_cast<Algorithm>(i);
        const bool is_outdone =
            algorithm == Algorithm::bellman_ford || (algorithm == Algorithm::ch_potentials && costing_.is_plain());
        if (is_outdone || objection(algorithm)) continue;
        // A hierarchy that cannot be kept is not worth making just to be timed.
        if (algorithm != Algorithm::cch || costing_.is_plain() || find_exclusion_hierarchy(false))
            algorithms.push_back(algorithm);
    }
    return algorithms;
}

}  // namespace chemin
