#include "engine/method/plan.hpp"

#include <fmt/core.h>

#include "engine/method/tuning.hpp"
#include "support/refusal.hpp"

namespace chemin {
namespace {

/// Whether the profile has, or will customize on first use, the hierarchy of the request's metric.
bool has_metric_hierarchy(const Situation& now) {
    return now.has_stored_hierarchy || now.has_customized_hierarchy || (now.is_updated && now.can_customize());
}

bool is_stored(Algorithm algorithm) { return algorithm == Algorithm::ch || algorithm == Algorithm::hub; }

/// Why an algorithm cannot serve the request, if it cannot.
std::optional<std::string> objection(Algorithm algorithm, const Situation& now) {
    const auto lacking = [&](std::string_view what, std::string_view flags = {}) {
        return fmt::format("The map has no {} for metric {}; {}", what, name_of(now.metric),
                           now.is_metric_imported ? fmt::format("run 'chemin preprocess{}'", flags)
                                                  : fmt::format("import it with --metric {}", name_of(now.metric)));
    };
    if (now.varies) {
        if (algorithm == Algorithm::dijkstra || (algorithm == Algorithm::ch_potentials && now.can_customize()))
            return std::nullopt;
        return fmt::format("Algorithm {} cannot follow this map's clock; use auto", name_of(algorithm));
    }
    if (is_stored(algorithm) && now.has_own_weights) {
        return fmt::format("Algorithm {} cannot follow this request's prices, exclusions, factors or size; use auto",
                           name_of(algorithm));
    }
    if (is_stored(algorithm) && now.is_updated) {
        return fmt::format(
            "Algorithm {} serves only the stored weights, which traffic or standing prices have changed; use auto or "
            "cch",
            name_of(algorithm));
    }
    if (algorithm == Algorithm::cch && !now.has_dissection)
        return "The map has no nested cells for algorithm cch; run 'chemin preprocess'";
    if (algorithm == Algorithm::hub && !now.has_hub_labels) return lacking("hub labels", " --algorithm hub");
    if (is_stored(algorithm) && !now.has_stored_hierarchy) return lacking("hierarchy");
    if (algorithm == Algorithm::ch_potentials && !has_metric_hierarchy(now)) return lacking("hierarchy");
    if (algorithm == Algorithm::alt && !now.can_customize()) return lacking("landmarks");
    return std::nullopt;
}

bool customization_pays(const Situation& now, Work work) {
    const std::size_t searches =
        kTuning.searches_per_customization + (now.has_topology ? 0 : kTuning.searches_per_contraction);
    return work.settled > searches * now.vertices;
}

Algorithm quickest(const Situation& now, Work work) {
    if (now.varies) return now.can_customize() ? Algorithm::ch_potentials : Algorithm::dijkstra;
    if (!now.has_own_weights && now.has_stored_hierarchy)
        return work.suits_hub_labels && now.has_hub_labels ? Algorithm::hub : Algorithm::ch;
    if (now.can_customize() && (!now.has_own_weights || now.has_own_hierarchy || customization_pays(now, work)))
        return Algorithm::cch;
    if (has_metric_hierarchy(now)) return Algorithm::ch_potentials;
    return now.can_customize() ? Algorithm::alt : Algorithm::bidirectional;
}

}  // namespace

bool depends_on_work(Algorithm wanted, const Situation& situation) {
    if (!situation.can_customize()) return false;
    if (situation.varies) return wanted != Algorithm::dijkstra;
    return wanted == Algorithm::automatic && situation.has_own_weights && !situation.has_own_hierarchy;
}

SearchPlan plan(Algorithm wanted, const Situation& situation, Work work) {
    using enum SearchPlan::Customize;
    const Algorithm algorithm = wanted == Algorithm::automatic ? quickest(situation, work) : wanted;
    if (const auto reason = objection(algorithm, situation)) throw Refusal{Code::invalid_options, *reason};
    if (depends_on_work(wanted, situation)) return {algorithm, customization_pays(situation, work) ? now : once_earned};
    const bool lacks_hierarchy =
        algorithm == Algorithm::cch && situation.has_own_weights && !situation.has_own_hierarchy;
    return {algorithm, lacks_hierarchy ? now : never};
}

std::string_view why_not_comparable(Algorithm algorithm, const Situation& situation) {
    constexpr std::string_view kNotBuilt = "Its index has not been built for this map.";
    const bool can_serve = !objection(algorithm, situation);
    if (situation.varies) {
        if (can_serve) return {};
        return algorithm == Algorithm::ch_potentials ? kNotBuilt
                                                     : "It cannot follow speeds and rules that change with the time.";
    }
    if (algorithm == Algorithm::bellman_ford) return "It takes too long.";
    if (algorithm == Algorithm::hub && !situation.has_hub_labels) return kNotBuilt;
    if (is_stored(algorithm) && situation.has_own_weights)
        return "Its index is fixed, so it cannot take this trip's own prices, preferences, vehicle or roads to avoid.";
    if (is_stored(algorithm) && situation.is_updated)
        return "Its index is fixed, and traffic or prices have changed since it was built.";
    if (!can_serve) return kNotBuilt;
    if (algorithm == Algorithm::cch && situation.has_own_weights && !situation.has_own_hierarchy)
        return "It has not been fitted to this trip's own options, which happens once they are asked for often.";
    if (algorithm == Algorithm::ch_potentials && !situation.has_own_weights)
        return "It is only needed for a trip with its own prices, preferences, vehicle or roads to avoid.";
    return {};
}

std::vector<Algorithm> comparable_algorithms(const Situation& situation) {
    std::vector<Algorithm> algorithms;
    for (std::size_t i = 1; i < kAlgorithmNames.size(); ++i) {
        if (why_not_comparable(static_cast<Algorithm>(i), situation).empty())
            algorithms.push_back(static_cast<Algorithm>(i));
    }
    return algorithms;
}

}  // namespace chemin
