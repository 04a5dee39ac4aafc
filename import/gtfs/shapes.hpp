#pragma once

#include "import/gtfs/draft.hpp"
#include "import/gtfs/feed_files.hpp"

namespace chemin::transit {

using ShapeId = Id<struct TransitShapeTag>;

/// The lines of shapes.txt.
class Shapes {
public:
    explicit Shapes(const FeedFiles& files);

    /// Invalid for an unknown id.
    ShapeId find(std::string_view id);

    /// Finds where the calls lie along a shape, and stores that in `draft`. False if it does not pass their stops in
    /// order.
    bool attach(ShapeId id, std::span<Call> calls, TimetableDraft& draft);

private:
    struct Point {
        std::uint32_t sequence;
        Coordinate location;
    };

    struct Shape {
        std::vector<Point> points{};
        std::optional<std::size_t> first_stored{};
    };

    FeedIds<ShapeId> ids_;
    IdVector<ShapeId, Shape> shapes_;
};

}  // namespace chemin::transit
