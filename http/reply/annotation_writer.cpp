#include <utility>

#include "http/reply/route_writer.hpp"

namespace chemin {
namespace {

struct Segment {
    OsmId from;
    OsmId to;
    Quantities driven;
    Quantities entry;  ///< The turn and the booth before it.
    bool is_live;
};

/// A stroll passes no way, so it names no nodes.
void add_stroll(const Stroll& stroll, std::vector<Segment>& segments) {
    double metres = 0;
    Quantities before;
    for (std::size_t i = 1; i < stroll.line.size(); ++i) {
        metres += metres_between(stroll.line[i - 1], stroll.line[i]);
        const Quantities up_to = stroll.used.share(std::min(Length::nearest(metres), stroll.used.length));
        segments.push_back({{}, {}, up_to - std::exchange(before, up_to), {}, false});
    }
}

std::vector<Segment> segments_of(const Roads& roads, const Leg& leg) {
    std::vector<Segment> segments;
    for (const Stretch& stretch : leg.stretches) {
        if (stretch.stroll != nullptr) {
            add_stroll(*stretch.stroll, segments);
            continue;
        }
        Quantities entry{.duration = stretch.turn, .charge = stretch.charge};
        for_each_segment(roads, stretch, [&](const Shape& shape, std::size_t i, Length from, Length to) {
            segments.push_back({shape.osm_node(i), shape.osm_node(i + 1), roads.quantities(stretch.course, from, to),
                                entry,
                                roads.traits(stretch.course).has(Trait::live) &&
                                    roads.traffic[stretch.course][i].source != LiveSegment::Source::profile});
            entry = {};
        });
    }
    return segments;
}

// As in OSRM, times leave the turns out. Prices leave nothing out, so they add up to the leg's.
void write_value(Json& json, const Costing& costing, const Segment& segment, Annotation annotation) {
    const Quantities& driven = segment.driven;
    const Quantities all = driven + segment.entry;
    switch (annotation) {
        case Annotation::nodes: return json.value(static_cast<std::int64_t>(segment.to));
        case Annotation::distance: return json.value(driven.length);
        case Annotation::duration: return json.value(driven.duration);
        case Annotation::weight:
            return json.value(Rounded<6>{costing.value(costing.metric() == Metric::cheapest ? all : driven)});
        case Annotation::speed:
            return json.value(Rounded<1>{driven.length.units() / std::max(driven.duration, Duration{1}).units()});
        case Annotation::datasources: return json.value(segment.is_live ? 1 : 0);
        case Annotation::price: return json.value(Rounded<6>{costing.tariff().price(all).total()});
    }
}

}  // namespace

void write_annotation(Json& json, const Costing& costing, const Leg& leg, const RouteFormat& format) {
    const std::vector<Segment> segments = segments_of(costing.roads(), leg);
    json.object([&] {
        for (std::size_t i = 0; i < kAnnotationNames.size(); ++i) {
            if (!format.annotations[i]) continue;
            const auto annotation = static_cast<Annotation>(i);
            json.key(kAnnotationNames[i]).array([&] {
                if (annotation == Annotation::nodes) json.value(static_cast<std::int64_t>(segments.front().from));
                for (const Segment& segment : segments) write_value(json, costing, segment, annotation);
            });
            if (annotation != Annotation::datasources) continue;
            json.key("metadata").object([&] {
                json.key("datasource_names").array([&] {
                    json.value("profile");
                    json.value("traffic");
                });
            });
        }
    });
}

}  // namespace chemin
