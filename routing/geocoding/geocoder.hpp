#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chemin/results.hpp"
#include "graph/gazetteer.hpp"

namespace chemin {

struct SearchRequest : api::SearchOptions {
    std::optional<std::string> q{};  ///< The text to look for.
};

/// The places that fit the text, the best first. `docs/search.md` has the rules. Throws `Refusal` for too long a text.
std::vector<api::NamedPlace> geocode(const Gazetteer& gazetteer, const SearchRequest& request);

}  // namespace chemin
