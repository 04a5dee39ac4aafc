#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/gazetteer.hpp"

namespace chemin {

struct SearchRequest {
    static constexpr std::size_t kMaxWords = 16;

    std::string text{};
    std::optional<Coordinate> near{};  ///< Of places that fit about as well, those nearer to this come first.
    std::size_t limit = 5;
    std::string kind{};  ///< If given, only places of this kind are found. Without a text, all of them are.
};

struct FoundPlace {
    std::string name;
    std::string kind;
    std::string town;  ///< May be empty.
    Coordinate location;
};

/// The places that fit the text, the best first. Each of its words must begin a word of one of a place's names or of a
/// town round it, or be a house number. One may have a wrong letter. Throws `Refusal` if there are too many.
std::vector<FoundPlace> geocode(const Gazetteer& gazetteer, const SearchRequest& request);

}  // namespace chemin
