#include "library/result_conversion.hpp"

#include "formats/sentences/sentence.hpp"
#include "routing/annotation.hpp"
#include "routing/climb.hpp"
#include "routing/simplify.hpp"

namespace chemin::api {
namespace {

RouteStep::Intersection intersection_of(const PassedIntersection& passed) {
    RouteStep::Intersection intersection{.location = place_of(passed.location), .in = passed.in, .out = passed.out};
    for (const Branch& branch : passed.branches) {
        intersection.bearings.push_back(branch.bearing);
        intersection.entry.push_back(branch.is_legal);
    }
    passed.for_each_class([&](std::string_view name) { intersection.classes.emplace_back(name); });
    for (const Lane& lane : passed.lanes) {
        std::vector<std::string> indications;
        for (const TurnDirection arrow : lane.arrows) indications.emplace_back(name_of(arrow));
        if (indications.empty()) indications.emplace_back("none");
        intersection.lanes.push_back({std::move(indications), lane.is_valid});
    }
    return intersection;
}

RouteStep step_of(const Costing& costing, const Leg& leg, StepDescriber& describer, const Step& step,
                  const std::string& language) {
    const Instruction told = describer.describe(step);
    RouteStep converted{
        .totals = totals_of(costing, step.used),
        .weight = weighed_totals(costing, leg, step).weight,
        .line = places_of(told.line),
        .name = std::string{told.name},
        .ref = std::string{told.ref},
        .pronunciation = std::string{told.pronunciation},
        .destinations = std::string{told.destinations},
        .exits = std::string{told.exits},
        .rotary_name = std::string{told.rotary_name},
        .rotary_pronunciation = std::string{told.rotary_pronunciation},
        .mode = std::string{told.mode},
        .driving_side = std::string{told.driving_side},
        .maneuver{.type = std::string{name_of(told.maneuver.type)},
                  .modifier = std::string{told.maneuver.direction ? name_of(*told.maneuver.direction) : ""},
                  .exit = told.maneuver.exit,
                  .location = place_of(told.line.front()),
                  .bearing_before = told.bearing_before,
                  .bearing_after = told.bearing_after,
                  .instruction = language.empty() ? "" : sentence_for(told, language)}};
    describer.for_each_intersection(
        step, [&](const PassedIntersection& passed) { converted.intersections.push_back(intersection_of(passed)); });
    return converted;
}

RouteLeg::Annotation annotation_of(const Costing& costing, const Leg& leg, Annotations wanted) {
    RouteLeg::Annotation lists;
    const auto add = [&](Annotation kind, auto& list, auto value) {
        if (wanted.has(kind)) list.push_back(value);
    };
    const std::vector<AnnotatedSegment> segments = annotate(costing, leg);
    add(Annotation::nodes, lists.nodes, static_cast<std::int64_t>(segments.front().from));
    for (const AnnotatedSegment& segment : segments) {
        add(Annotation::nodes, lists.nodes, static_cast<std::int64_t>(segment.to));
        add(Annotation::distance, lists.distance, segment.driven.length.units());
        add(Annotation::duration, lists.duration, segment.driven.duration.units());
        add(Annotation::weight, lists.weight, segment.weight(costing));
        add(Annotation::speed, lists.speed, segment.metres_per_second());
        add(Annotation::datasources, lists.datasources, segment.is_live ? 1 : 0);
        add(Annotation::price, lists.price, segment.price(costing));
    }
    if (wanted.has(Annotation::elevation)) lists.elevation = heights_of(costing.roads(), leg);
    return lists;
}

void add_times(auto& converted, const Costing& costing, Instant departure, Duration duration) {
    if (costing.clock() == nullptr) return;
    converted.departure = costing.clock()->spell(departure);
    converted.arrival = costing.clock()->spell(departure + duration);
}

RouteLeg leg_of(const Costing& costing, const chemin::Route& route, std::size_t index, const RequestOptions& options) {
    const Leg& leg = route.legs[index];
    RouteLeg converted{totals_of(costing, leg.used), weighed_totals(costing, leg).weight};
    add_times(converted, costing, leg.departure, leg.used.duration);
    if (options.steps) {
        const std::vector<Step> steps = steps_of(costing.network(), leg);
        converted.summary = summary_of(costing.roads(), steps);
        StepDescriber describer{costing.network(), route, index};
        for (const Step& step : steps)
            converted.steps.push_back(step_of(costing, leg, describer, step, options.language));
    }
    if (options.overview == Overview::by_legs) converted.line = places_of(line_of_leg(costing.roads(), route, index));
    if (!options.annotations.empty()) converted.annotation = annotation_of(costing, leg, options.annotations);
    return converted;
}

}  // namespace

std::vector<Place> places_of(std::span<const Coordinate> line) {
    std::vector<Place> places(line.size());
    std::ranges::transform(line, places.begin(), place_of);
    return places;
}

SnappedPlace snapped_place_of(const Costing& costing, const Snap& snap) {
    const Roads& roads = costing.roads();
    return {place_of(snap.location), std::string{road_name_at(roads, snap)}, snap.metres_away};
}

std::vector<SnappedPlace> snapped_places_of(const Costing& costing, std::span<const Snap> snaps) {
    std::vector<SnappedPlace> places;
    places.reserve(snaps.size());
    for (const Snap& snap : snaps) places.push_back(snapped_place_of(costing, snap));
    return places;
}

SearchWork work_of(const SearchReport& search) {
    return {std::string{name_of(search.algorithm)}, search.settled, search.microseconds};
}

DetailedRoute details_of(const Costing& costing, const chemin::Route& route, const RequestOptions& options) {
    const Quantities used = route.used();
    const Price price = costing.tariff().price(used);
    DetailedRoute details{
        totals_of(costing, used),
        weighed_totals(costing, route).weight,
        std::string{costing.value_name()},
        {price.fuel, price.toll, price.ferry, price.time, std::string{costing.roads().vehicle.currency()}}};
    if (options.overview < Overview::none) {
        const std::vector<Coordinate> line = line_of(costing.roads(), route);
        details.line = places_of(options.overview == Overview::full ? line : simplify_for_overview(line));
    }
    for (std::size_t i = 0; i < route.legs.size(); ++i) details.legs.push_back(leg_of(costing, route, i, options));
    add_times(details, costing, route.legs.front().departure, used.duration);
    if (costing.roads().heights) {
        const Climb climb = climb_of(costing.roads(), route);
        details.ascent = climb.ascent;
        details.descent = climb.descent;
    }
    return details;
}

Area area_of(const Outline& outline) {
    Area area;
    for (const std::vector<Vector>& ring : outline) {
        std::vector<Place>& places = &ring == &outline.front() ? area.outline : area.holes.emplace_back();
        for (const Vector point : ring) places.push_back({point.x, point.y});
    }
    return area;
}

std::vector<Journey> journeys_of(const JourneyResult& result) {
    const Clock& clock = *result.costing.clock();
    const auto stop_of = [](const JourneyResult::Point& point) {
        return JourneyStop{point.id, std::string{point.name}, std::string{point.platform}, place_of(point.location)};
    };
    std::vector<Journey> journeys;
    for (const JourneyResult::Journey& found : result.journeys) {
        Journey& journey = journeys.emplace_back(Journey{clock.spell(found.departure), clock.spell(found.arrival),
                                                         (found.arrival - found.departure).units(), found.transfers});
        for (const JourneyResult::Leg& leg : found.legs) {
            journey.legs.push_back({std::string{leg.mode},
                                    stop_of(leg.from),
                                    stop_of(leg.to),
                                    clock.spell(leg.departure),
                                    clock.spell(leg.arrival),
                                    (leg.arrival - leg.departure).units(),
                                    leg.distance,
                                    places_of(leg.line),
                                    {},
                                    std::string{leg.line_name},
                                    std::string{leg.long_name},
                                    std::string{leg.headsign},
                                    std::string{leg.agency},
                                    std::string{leg.colour},
                                    std::string{leg.route_id},
                                    std::string{leg.trip_id}});
            for (const JourneyResult::Call& call : leg.calls) {
                JourneyStop& stop = journey.legs.back().stops.emplace_back(stop_of(call));
                stop.arrival = clock.spell(call.arrival);
                stop.departure = clock.spell(call.departure);
            }
        }
    }
    return journeys;
}

}  // namespace chemin::api
