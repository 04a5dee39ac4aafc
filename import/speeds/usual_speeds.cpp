#include "import/speeds/usual_speeds.hpp"

#include <algorithm>
#include <map>

namespace chemin {
namespace {

/// Numbers the pairs of a curve of speeds and a curve of paces that roads have. One of the two may be invalid.
using CurvePairs = std::map<std::pair<CurveId, CurveId>, CurveId>;

Lists<std::uint16_t, CurveId> list_curves(const CurvePairs& pairs, auto values_of) {
    return Lists<std::uint16_t, CurveId>::group(pairs.size(), [&](auto emit) {
        for (const auto& [pair, id] : pairs) values_of(pair, [&, own = id](std::uint16_t value) { emit(own, value); });
    });
}

std::vector<HourOfWeek> twins_of(const UsualSpeeds& speeds) {
    const auto are_twins = [&](std::size_t a, std::size_t b) {
        for (const CurveId id : speeds.curves.ids()) {
            // A pace and a speed that are equal on one road differ on another.
            for (const double stored_pace : {1.0, 2.0}) {
                if (speeds.curve(id).pace_at(static_cast<HourOfWeek>(a), stored_pace) !=
                    speeds.curve(id).pace_at(static_cast<HourOfWeek>(b), stored_pace))
                    return false;
            }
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

std::size_t add_usual_speeds(Roads& roads, const HourlyPaces& paces, const SpeedHistory& history, double top_speed) {
    std::vector<bool> is_used(history.segments.size());
    const auto speeds_between = [&](OsmId from, OsmId to) {
        const auto found = std::ranges::lower_bound(history.segments, std::pair{from, to}, {},
                                                    [](const auto& entry) { return entry.first; });
        if (found == history.segments.end() || found->first != std::pair{from, to}) return CurveId{};
        is_used[static_cast<std::size_t>(found - history.segments.begin())] = true;
        return found->second;
    };
    CurvePairs pairs;
    std::vector<std::uint32_t> first_piece{0};
    std::vector<UsualSpeeds::Piece> pieces;
    for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * roads.edges.size()}) {
        const auto add_piece = [&](Length end, CurveId speeds) {
            const std::pair pair{speeds, paces.of_edge.empty() ? CurveId{} : paces.of_edge[directed]};
            const CurveId curve =
                speeds.valid() || pair.second.valid() ? pairs.try_emplace(pair, pairs.size()).first->second : CurveId{};
            if (pieces.size() > first_piece.back() && pieces.back().curve == curve) pieces.pop_back();
            pieces.push_back({end, curve});
        };
        if (roads.is_open(directed) && history.segments.empty()) {
            add_piece(roads.length(directed), {});
        } else if (roads.is_open(directed)) {
            const Shape shape{roads, directed};
            for (std::size_t i = 1; i < shape.size(); ++i)
                add_piece(shape.offset(i), speeds_between(shape.osm_node(i - 1), shape.osm_node(i)));
        }
        if (pieces.size() == first_piece.back() + 1 && !pieces.back().curve.valid()) pieces.pop_back();
        first_piece.push_back(static_cast<std::uint32_t>(pieces.size()));
    }
    roads.usual_speeds.reset();
    if (pieces.empty()) return 0;

    const auto speeds_of = [&](std::pair<CurveId, CurveId> pair, auto emit) {
        if (!pair.first.valid()) return;
        for (const std::uint16_t speed : history.curves[pair.first])
            emit(static_cast<std::uint16_t>(std::min<double>(speed, 100 * top_speed)));
    };
    const auto paces_of = [&](std::pair<CurveId, CurveId> pair, auto emit) {
        if (pair.second.valid()) std::ranges::for_each(paces.curves[pair.second], emit);
    };
    UsualSpeeds speeds{
        list_curves(pairs, speeds_of), std::move(first_piece), std::move(pieces), {}, list_curves(pairs, paces_of)};
    speeds.twins = twins_of(speeds);
    roads.usual_speeds = std::move(speeds);
    return static_cast<std::size_t>(std::ranges::count(is_used, true));
}

HourlyPaces hourly_paces_of(const Roads& roads) {
    HourlyPaces paces{.of_edge = IdVector<DirectedEdge, CurveId>(2 * roads.edges.size())};
    if (!roads.usual_speeds) return paces;
    const UsualSpeeds& speeds = *roads.usual_speeds;
    for (const CurveId id : speeds.curves.ids())
        paces.curves.add({speeds.curve(id).paces.begin(), speeds.curve(id).paces.end()});
    for (const DirectedEdge directed : paces.of_edge.ids()) {
        for (const UsualSpeeds::Piece piece : speeds.pieces_of(directed)) {
            if (piece.curve.valid() && !paces.curves[piece.curve].empty()) paces.of_edge[directed] = piece.curve;
        }
    }
    return paces;
}

}  // namespace chemin
