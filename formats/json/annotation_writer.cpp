#include "engine/option_table.hpp"
#include "formats/json/route_writer.hpp"
#include "routing/annotation.hpp"
#include "routing/climb.hpp"

namespace chemin {
namespace {

void write_value(Json& json, const Costing& costing, const AnnotatedSegment& segment, Annotation annotation) {
    switch (annotation) {
        case Annotation::nodes: return json.value(static_cast<std::int64_t>(segment.to));
        case Annotation::distance: return json.value(segment.driven.length);
        case Annotation::duration: return json.value(segment.driven.duration);
        case Annotation::weight: return json.value(Rounded<6>{segment.weight(costing)});
        case Annotation::speed: return json.value(Rounded<1>{segment.metres_per_second()});
        case Annotation::datasources: return json.value(segment.is_live ? 1 : 0);
        case Annotation::price: return json.value(Rounded<6>{segment.price(costing)});
        case Annotation::elevation: return;
    }
}

void write_heights(Json& json, std::span<const Height> heights) {
    for (const Height height : heights) height ? json.value(Rounded<1>{*height}) : json.value(nullptr);
}

}  // namespace

void write_annotation(Json& json, const Costing& costing, const Leg& leg, Annotations wanted) {
    const std::vector<AnnotatedSegment> segments = annotate(costing, leg);
    json.object([&] {
        for (std::size_t i = 0; i < option::kAnnotations.size(); ++i) {
            const auto annotation = static_cast<Annotation>(i);
            if (!wanted.has(annotation)) continue;
            json.key(option::kAnnotations[i].first).array([&] {
                if (annotation == Annotation::elevation) return write_heights(json, heights_of(costing.roads(), leg));
                if (annotation == Annotation::nodes) json.value(static_cast<std::int64_t>(segments.front().from));
                for (const AnnotatedSegment& segment : segments) write_value(json, costing, segment, annotation);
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
