#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chemin/results.hpp"
#include "graph/gazetteer.hpp"

namespace chemin {

struct SearchRequest : api::SearchOptions {
    static constexpr std::size_t kMaxWords = 16;

    std::optional<std::string> q{};  ///< The text to look for.
};

/// The places that fit the text, the best first. Each of its words must begin a word of one of a place's names or of a
/// town round it, or be a house number. One may have a wrong letter. Throws `Refusal` if there are too many.
std::vector<api::NamedPlace> geocode(const Gazetteer& gazetteer, const SearchRequest& request);

}  // namespace chemin
