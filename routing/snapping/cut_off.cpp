#include "routing/snapping/cut_off.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <vector>

#include "routing/snapping/pockets.hpp"

namespace chemin {
namespace {

std::string name_of_place(const Waypoint& waypoint) {
    return fmt::format("coordinate {} ({},{})", waypoint.number, waypoint.location.lon(), waypoint.location.lat());
}

}  // namespace

std::string closing_options(const Costing& costing) {
    const Weighting& weighting = costing.weighting();
    std::vector<std::string> options;
    std::vector<std::string_view> kinds;
    for (const auto& [name, trait] : kRoadKinds) {
        if (weighting.excluded.has(trait)) kinds.push_back(name);
    }
    kinds.insert(kinds.end(), weighting.barred.words.begin(), weighting.barred.words.end());
    if (!kinds.empty()) options.push_back(fmt::format("exclude={}", fmt::join(kinds, ",")));
    for (const Dimension dimension : kDimensions) {
        if (weighting.size && weighting.size->smallest[dimension] > costing.roads().own_size()[dimension])
            options.push_back(dimension == Dimension::hazmat ? "hazmat" : fmt::format("this {}", name_of(dimension)));
    }
    if (weighting.avoided) options.emplace_back("avoid");
    if (options.empty()) return "this vehicle";
    return fmt::to_string(fmt::join(options, " and "));
}

std::string describe_cut(const Costing& costing, std::span<const Waypoint> waypoints,
                         std::span<const SnapCandidates> candidates, std::size_t end) {
    assert(end > 0 && end < waypoints.size() && candidates.size() == waypoints.size());
    const std::string options =
        closing_options(costing) + (costing.roads().closed_count > 0 ? " and the closures in force" : "");
    // The first leg that failed may have been saved by a fallback, so look for the waypoint that has the least room
    // even on its fallback.
    Pockets pockets{{costing}, candidates.size()};
    std::vector<std::size_t> rooms;
    rooms.reserve(candidates.size());
    for (const SnapCandidates& choice : candidates) rooms.push_back(pockets.room_at(choice[1]));
    const auto [least, most] = std::ranges::minmax_element(rooms);
    if (2 * *least <= *most) {
        return fmt::format("with {}, {} is cut off, and no road near it joins the others", options,
                           name_of_place(waypoints[least - rooms.begin()]));
    }
    return fmt::format("with {}, every way from {} to {} is cut", options, name_of_place(waypoints[end - 1]),
                       name_of_place(waypoints[end]));
}

}  // namespace chemin
