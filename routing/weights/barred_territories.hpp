#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

/// The country of a word of `exclude` such as `country:de`, in upper case.
std::optional<std::string> excluded_country(std::string_view word);

/// The countries and low-emission zones that a request keeps out of.
struct BarredTerritories {
    /// By the words of `exclude`. Throws `Refusal` if they need what the map lacks.
    static BarredTerritories of(const Roads& roads, std::span<const std::string> words);

    bool empty() const { return ids.empty(); }
    bool has(const Roads& roads, EdgeId edge) const {
        return !empty() && std::ranges::binary_search(ids, roads.territories->of_edge[edge]);
    }

    std::vector<TerritoryId> ids{};    ///< Sorted.
    std::vector<std::string> words{};  ///< Those that bar any.
};

}  // namespace chemin
