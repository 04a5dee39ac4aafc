#include "import/countries/time_zones.hpp"

#include <map>

#include "support/embedded.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// cmake/write_time_zones.js says how the rows are written.
std::string_view zone_at(std::span<const std::string_view> rows, Coordinate place) {
    const int column = std::min(static_cast<int>((place.lon() + 180) * 10), 3599);
    const std::vector<std::string_view> words =
        split(rows[std::min(static_cast<std::size_t>((place.lat() + 90) * 10), rows.size() - 1)], ' ');
    std::size_t run = 0;
    while (parse_number<int>(words[run]) <= column) run += 2;
    return words[run + 1];
}

}  // namespace

std::string time_zone_of(const Roads& roads) {
    constexpr std::size_t kSamples = 15;
    const std::vector<std::string_view> rows = split(embedded_file("time_zones.txt").value(), '\n');
    std::map<std::string_view, int> votes;
    for (std::size_t i = 0; i < kSamples; ++i)
        ++votes[zone_at(rows, roads.start_point({EdgeId{i * roads.edges.size() / kSamples}, Direction::forward}))];
    return std::string{std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first};
}

}  // namespace chemin
