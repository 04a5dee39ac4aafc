#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/tariff.hpp"
#include "routing/search/algorithm.hpp"

// The choice of an algorithm, as pure functions. `MethodChoice` gathers the facts, and carries the plan out.
namespace chemin {

/// All that the choice knows of a request's weights, the map and the cache.
struct Situation {
    Metric metric = Metric::fastest;
    std::size_t vertices = 0;

    bool has_own_weights = false;  ///< By its prices, factors, exclusions or size.
    bool varies = false;           ///< Its roads change with the time.
    bool is_updated = false;       ///< Traffic or standing prices have changed the stored weights.

    // The map file, for this metric.
    bool is_metric_imported = false;
    bool has_dissection = false;
    bool has_stored_hierarchy = false;  ///< Which still holds.
    bool has_hub_labels = false;

    // What has been derived so far.
    bool has_topology = false;
    bool has_customized_hierarchy = false;  ///< Of the weights in force.
    bool has_own_hierarchy = false;         ///< In the cache, of the request's own weights.

    bool can_customize() const { return is_metric_imported && has_dissection; }
};

/// What a request has to search.
struct Work {
    /// About how many vertices it would settle without a hierarchy. Only needed where `depends_on_work` holds.
    std::size_t settled = 0;
    /// Whether it needs only costs, and of so few pairs for each place that hub labels beat a hierarchy.
    bool suits_hub_labels = false;
    std::size_t settled_with_lanes = SIZE_MAX;  ///< If a bound with lanes guides it.
};

struct SearchPlan {
    /// When a hierarchy of the request's own weights, or of its periods, is to be customized.
    enum class Customize : std::uint8_t { never, once_earned, now };

    Algorithm algorithm = Algorithm::dijkstra;
    Customize customize = Customize::never;

    bool operator==(const SearchPlan&) const = default;
};

/// The quickest algorithm if `wanted` is `automatic`. Throws `Refusal` if `wanted` cannot serve the request.
SearchPlan plan(Algorithm wanted, const Situation& situation, Work work = {});

/// Whether the plan depends on `Work::settled`, which takes some time to estimate.
bool depends_on_work(Algorithm wanted, const Situation& situation);

/// Why an algorithm is not worth timing, in words for the user of a map. Empty if it is.
std::string_view why_not_comparable(Algorithm algorithm, const Situation& situation);

/// Those that are, from the slowest to the quickest.
std::vector<Algorithm> comparable_algorithms(const Situation& situation);

}  // namespace chemin
