#include "import/gtfs/shapes.hpp"

#include "import/gtfs/values.hpp"
#include "support/text.hpp"

namespace chemin::transit {
namespace {

constexpr double kMostMeanMetresOff = 150;
constexpr std::size_t kMostStopsTimesPoints = 200'000'000;

/// For each stop a segment of the line, in rising order, with the least sum of distances. A line may pass a place
/// twice, so the nearest segment need not be the right one. Empty if the stops lie far from it even so.
std::vector<std::size_t> segments_passed(std::span<const Coordinate> line, std::span<const Coordinate> stops) {
    const std::size_t segments = line.size() - 1;
    std::vector<double> least(segments);  // With the last stop so far on this segment, or on one before.
    std::vector<bool> is_taken(stops.size() * segments);
    for (std::size_t stop = 0; stop < stops.size(); ++stop) {
        const Plane plane{stops[stop]};
        for (std::size_t segment = 0; segment < segments; ++segment) {
            const Vector from = plane.project(line[segment]);
            const Vector to = plane.project(line[segment + 1]);
            const Vector nearest = from + (to - from) * closest_fraction(from, to);
            const double here = least[segment] + std::sqrt(dot(nearest, nearest));
            is_taken[stop * segments + segment] = segment == 0 || here < least[segment - 1];
            least[segment] = segment == 0 ? here : std::min(here, least[segment - 1]);
        }
    }
    if (least.back() > kMostMeanMetresOff * static_cast<double>(stops.size())) return {};
    std::vector<std::size_t> passed(stops.size());
    for (std::size_t stop = stops.size(), segment = segments - 1; stop-- > 0;) {
        while (!is_taken[stop * segments + segment]) --segment;
        passed[stop] = segment;
    }
    return passed;
}

}  // namespace

Shapes::Shapes(const FeedFiles& files) {
    files.read("shapes.txt", {"shape_id", "shape_pt_lat", "shape_pt_lon", "shape_pt_sequence"},
               [&](const FeedRow& row) {
                   const std::optional<Coordinate> location = parse_location(row["shape_pt_lon"], row["shape_pt_lat"]);
                   const std::optional<std::uint32_t> sequence = parse_code(row["shape_pt_sequence"]);
                   if (!location || *location == Coordinate{} || !sequence)
                       return row.note("has no valid place or sequence");
                   if (ids_.add(row["shape_id"], ShapeId{shapes_.size()})) shapes_.emplace_back();
                   shapes_[find(row["shape_id"])].points.push_back({*sequence, *location});
               });
    for (Shape& shape : shapes_) std::ranges::stable_sort(shape.points, {}, &Point::sequence);
}

ShapeId Shapes::find(std::string_view id) {
    const ShapeId* found = ids_.find(id);
    return found != nullptr ? *found : ShapeId{};
}

bool Shapes::attach(ShapeId id, std::span<Call> calls, TimetableDraft& draft) {
    Shape& shape = shapes_[id];
    if (shape.points.size() < 2 || shape.points.size() * calls.size() > kMostStopsTimesPoints) return false;
    std::vector<Coordinate> line;
    std::vector<Coordinate> stops;
    std::ranges::transform(shape.points, std::back_inserter(line), &Point::location);
    for (const Call& call : calls) stops.push_back(draft.stops[call.stop].location);
    const std::vector<std::size_t> passed = segments_passed(line, stops);
    if (passed.empty()) return false;
    if (!shape.first_stored) {
        shape.first_stored = draft.shape_points.size();
        draft.shape_points.insert(draft.shape_points.end(), line.begin(), line.end());
    }
    for (std::size_t i = 0; i < calls.size(); ++i)
        calls[i].shape_point = static_cast<std::uint32_t>(*shape.first_stored + passed[i] + 1);
    return true;
}

}  // namespace chemin::transit
