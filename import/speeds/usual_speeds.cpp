#include "import/speeds/usual_speeds.hpp"

#include <algorithm>

namespace chemin {
namespace {

Lists<std::uint16_t, CurveId> curves_for(const Profile& profile, const Lists<std::uint16_t, CurveId>& curves) {
    if (!profile.is("hgv")) return curves;
    const double top_speed = profile.top_speed();
    std::vector<std::uint16_t> capped;
    for (const std::uint16_t speed : curves.items)
        capped.push_back(std::min(speed, static_cast<std::uint16_t>(100 * top_speed)));
    return {curves.first, std::move(capped)};
}

std::vector<HourOfWeek> twins_of(const Lists<std::uint16_t, CurveId>& curves) {
    const auto are_twins = [&](std::size_t a, std::size_t b) {
        for (const CurveId id : curves.ids()) {
            if (curves[id][a % curves[id].size()] != curves[id][b % curves[id].size()]) return false;
        }
        return true;
    };
    std::vector<HourOfWeek> twins;
    for (std::size_t hour = 0; hour < kHoursPerWeek; ++hour) {
        std::size_t twin = 0;
        while (twin < hour && !are_twins(twin, hour)) ++twin;
        twins.push_back(static_cast<HourOfWeek>(twin));
    }
    return twins;
}

}  // namespace

std::size_t add_usual_speeds(Roads& roads, const SpeedHistory& history, const Profile& profile) {
    std::vector<bool> is_used(history.segments.size());
    const auto curve_between = [&](OsmId from, OsmId to) {
        const auto found = std::ranges::lower_bound(history.segments, std::pair{from, to}, {},
                                                    [](const auto& entry) { return entry.first; });
        if (found == history.segments.end() || found->first != std::pair{from, to}) return CurveId{};
        is_used[static_cast<std::size_t>(found - history.segments.begin())] = true;
        return found->second;
    };
    std::vector<std::uint32_t> first_piece{0};
    std::vector<UsualSpeeds::Piece> pieces;
    for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * roads.edges.size()}) {
        const Shape shape{roads, directed};
        for (std::size_t i = 1; i < shape.size() && roads.is_open(directed); ++i) {
            const CurveId curve = curve_between(shape.osm_node(i - 1), shape.osm_node(i));
            if (i > 1 && pieces.back().curve == curve) pieces.pop_back();
            pieces.push_back({shape.offset(i), curve});
        }
        if (pieces.size() == first_piece.back() + 1 && !pieces.back().curve.valid()) pieces.pop_back();
        first_piece.push_back(static_cast<std::uint32_t>(pieces.size()));
    }
    if (pieces.empty()) return 0;
    UsualSpeeds speeds{curves_for(profile, history.curves), std::move(first_piece), std::move(pieces), {}};
    speeds.twins = twins_of(speeds.curves);
    roads.usual_speeds = std::move(speeds);
    return static_cast<std::size_t>(std::ranges::count(is_used, true));
}

}  // namespace chemin
