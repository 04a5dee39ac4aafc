#include "import/background/sea.hpp"

#include <array>
#include <optional>
#include <set>
#include <tuple>

#include "graph/algorithms/planar.hpp"

// The plane here is that of `Coordinate`'s own integers. Doubles hold them exactly, so a segment of a face can be
// matched to one of the coast by equality.
namespace chemin {
namespace {

/// A little more than Web Mercator shows.
constexpr Box kWorld{{-Coordinate::kHalfTurn, -860'000'000}, {Coordinate::kHalfTurn, 860'000'000}};

Vector to_plane(Coordinate place) { return {static_cast<double>(place.x), static_cast<double>(place.y)}; }

Coordinate from_plane(Vector point) {
    return {static_cast<std::int32_t>(std::lrint(point.x)), static_cast<std::int32_t>(std::lrint(point.y))};
}

/// Where a piece stops and no other goes on, whatever their directions.
std::vector<Coordinate> loose_ends(std::span<const std::vector<Coordinate>> coast) {
    std::set<std::pair<std::int32_t, std::int32_t>> odd;
    for (const std::vector<Coordinate>& piece : coast) {
        for (const Coordinate end : {piece.front(), piece.back()}) {
            if (const auto [known, is_new] = odd.emplace(end.x, end.y); !is_new) odd.erase(known);
        }
    }
    std::vector<Coordinate> ends;
    ends.reserve(odd.size());
    for (const auto& [x, y] : odd) ends.push_back({x, y});
    return ends;
}

/// The points due west, east, south and north of a place on the sides of a box.
std::array<Coordinate, 4> feet_on(const Box& box, Coordinate place) {
    return {{{box.min.x, place.y}, {box.max.x, place.y}, {place.x, box.min.y}, {place.x, box.max.y}}};
}

/// Half as much again on every side, so that a coast along the extract's edge has some sea beside it.
Box widened(const Box& box) {
    const Vector size = to_plane(box.max) - to_plane(box.min);
    const double margin = std::max(size.x, size.y) / 2;
    const auto moved = [](Coordinate corner, double by) {
        return from_plane({std::clamp<double>(corner.x + by, kWorld.min.x, kWorld.max.x),
                           std::clamp<double>(corner.y + by, kWorld.min.y, kWorld.max.y)});
    };
    return {moved(box.min, -margin), moved(box.max, margin)};
}

/// Draws the lines that a cut or broken coast needs to part the sea from the land.
class CoastCloser {
public:
    /// `extent` holds the coast and the roads.
    CoastCloser(std::span<const PlanarLine> coast, const Box& extent)
        : coast_{PreparedShape::of_lines(coast)}, extent_{extent} {}

    /// With the frame of the sea as the last.
    std::vector<PlanarLine> close(std::vector<Coordinate> ends) && {
        bridge_gaps(ends);
        const Box frame = ends.empty() ? kWorld : widened(extent_);
        for (const Coordinate end : ends) lead_out(end, frame);
        const Vector low = to_plane(frame.min);
        const Vector high = to_plane(frame.max);
        lines_.push_back({low, {high.x, low.y}, high, {low.x, high.y}, low});
        return std::move(lines_);
    }

private:
    /// With the index of each in `feet_on`, the nearest first.
    std::array<std::pair<double, std::size_t>, 4> metres_to_sides(Coordinate end) const {
        std::array<std::pair<double, std::size_t>, 4> sides;
        for (std::size_t i = 0; i < sides.size(); ++i) sides[i] = {metres_between(end, feet_on(extent_, end)[i]), i};
        std::ranges::sort(sides);
        return sides;
    }

    /// Draws a line unless it would cross the coast, which it may touch at its ends.
    bool try_line(Coordinate from, Coordinate to) {
        const Vector along = to_plane(to) - to_plane(from);
        if (from == to) return true;
        const Vector inset = along * (0.25 / std::hypot(along.x, along.y));
        if (coast_.meets(to_plane(from) + inset, to_plane(to) - inset)) return false;
        lines_.push_back({to_plane(from), to_plane(to)});
        return true;
    }

    /// Ends that are nearer to each other than to the extract's edge have lost a way or some nodes between them.
    void bridge_gaps(std::vector<Coordinate>& ends) {
        constexpr double kSmallGapMetres = 200;
        std::vector<double> reaches;
        reaches.reserve(ends.size());
        for (const Coordinate end : ends) reaches.push_back(std::max(kSmallGapMetres, metres_to_sides(end)[0].first));
        std::vector<std::tuple<double, std::size_t, std::size_t>> gaps;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const double metres = metres_between(ends[i], ends[j]);
                // Two ends at the antimeridian are close on the globe, but not in this plane.
                const bool wraps = eastward(ends[j], ends[i]) != std::int64_t{ends[i].x} - ends[j].x;
                if (metres < std::min(reaches[i], reaches[j]) && !wraps) gaps.emplace_back(metres, i, j);
            }
        }
        std::ranges::sort(gaps);
        std::vector<bool> is_joined(ends.size());
        for (const auto& [metres, i, j] : gaps) {
            if (!is_joined[i] && !is_joined[j] && try_line(ends[i], ends[j])) is_joined[i] = is_joined[j] = true;
        }
        std::vector<Coordinate> left;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            if (!is_joined[i]) left.push_back(ends[i]);
        }
        ends = std::move(left);
    }

    void lead_out(Coordinate end, const Box& frame) {
        for (const auto& [metres, side] : metres_to_sides(end)) {
            if (try_line(end, feet_on(frame, end)[side])) return;
        }
    }

    PreparedShape coast_;
    Box extent_;
    std::vector<PlanarLine> lines_;
};

/// Tells on which side of the coast a face lies.
class CoastSides {
public:
    explicit CoastSides(std::span<const PlanarLine> coast) {
        for (const PlanarLine& line : coast) {
            for (std::size_t i = 1; i < line.size(); ++i) segments_.push_back(segment(line[i - 1], line[i]));
        }
        std::ranges::sort(segments_);
    }

    /// By a large majority of its shore, so that one way that was drawn backwards does no harm.
    bool is_seaward(const PlanarPolygon& face) const {
        constexpr double kMajority = 3;
        double seaward = 0;
        double landward = 0;
        for (const PlanarLine& ring : face) {
            const bool is_face_on_left = (signed_area(ring) > 0) == (&ring == face.data());
            for (std::size_t i = 1; i < ring.size(); ++i) {
                const Vector from = ring[is_face_on_left ? i - 1 : i];
                const Vector to = ring[is_face_on_left ? i : i - 1];
                const double length = std::hypot(to.x - from.x, to.y - from.y);
                if (std::ranges::binary_search(segments_, segment(from, to))) landward += length;
                if (std::ranges::binary_search(segments_, segment(to, from))) seaward += length;
            }
        }
        return seaward > kMajority * landward;
    }

private:
    using Segment = std::array<std::int32_t, 4>;

    static Segment segment(Vector from, Vector to) {
        return {from_plane(from).x, from_plane(from).y, from_plane(to).x, from_plane(to).y};
    }

    std::vector<Segment> segments_;
};

/// A few roads do lie in the sea: causeways, slipways, and those beyond the place where the coast was cut.
bool floods(const PlanarPolygon& face, std::span<const Coordinate> dry) {
    constexpr double kMostWetShare = 0.02;
    const PreparedShape shape = PreparedShape::of_polygon(face);
    const auto wet = std::ranges::count_if(dry, [&](Coordinate place) { return shape.meets(to_plane(place)); });
    return static_cast<double>(wet) > kMostWetShare * static_cast<double>(dry.size());
}

}  // namespace

std::vector<FeatureParts> find_sea(std::span<const std::vector<Coordinate>> coast, std::span<const Coordinate> dry) {
    constexpr std::size_t kMostLooseEnds = 2000;
    std::vector<Coordinate> ends = loose_ends(coast);
    if (coast.empty() || ends.size() > kMostLooseEnds) return {};

    Box extent;
    for (const Coordinate place : dry) extent.extend(place);
    std::vector<PlanarLine> lines;
    for (const std::vector<Coordinate>& piece : coast) {
        for (const Coordinate place : piece) extent.extend(place);
        std::ranges::transform(piece, std::back_inserter(lines.emplace_back()), to_plane);
    }
    const CoastSides sides{lines};
    for (PlanarLine& line : CoastCloser{lines, extent}.close(std::move(ends))) lines.push_back(std::move(line));

    std::vector<FeatureParts> sea;
    for (const PlanarPolygon& face : faces_between(lines)) {
        if (!sides.is_seaward(face) || floods(face, dry)) continue;
        FeatureParts& rings = sea.emplace_back();
        for (const PlanarLine& ring : face)
            std::ranges::transform(ring, std::back_inserter(rings.emplace_back()), from_plane);
    }
    return sea;
}

}  // namespace chemin
