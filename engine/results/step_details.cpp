#include "engine/results/step_details.hpp"

#include "engine/results/route_details.hpp"
#include "engine/sentences/sentence.hpp"
#include "routing/directions/instruction.hpp"
#include "routing/route_weight.hpp"

namespace chemin {
namespace {

void describe_intersection(api::RouteStep::Intersection& details, const PassedIntersection& passed) {
    details.location = passed.location.place();
    details.in = passed.in;
    details.out = passed.out;
    details.bearings.resize(passed.branches.size());
    details.entry.resize(passed.branches.size());
    for (std::size_t i = 0; i < passed.branches.size(); ++i) {
        details.bearings[i] = passed.branches[i].bearing;
        details.entry[i] = passed.branches[i].is_legal;
    }
    passed.for_each_class([&](std::string_view name) { details.classes.emplace_back(name); });
    for (const Lane& lane : passed.lanes) {
        std::vector<std::string> indications;
        for (const TurnDirection arrow : lane.arrows) indications.emplace_back(name_of(arrow));
        if (indications.empty()) indications.emplace_back("none");
        details.lanes.push_back({std::move(indications), lane.is_valid});
    }
}

api::RouteStep step_of(const Instruction& told, std::string_view language) {
    return {.line = places_of(told.line),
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
                      .location = told.line.front().place(),
                      .bearing_before = told.bearing_before,
                      .bearing_after = told.bearing_after,
                      .instruction = language.empty() ? "" : sentence_for(told, language)}};
}

}  // namespace

void add_steps(api::RouteLeg& details, const Costing& costing, const Route& route, std::size_t index,
               std::string_view language) {
    const Leg& leg = route.legs[index];
    const std::vector<Step> steps = steps_of(costing.network(), leg);
    details.summary = summary_of(costing.roads(), steps);
    details.steps.reserve(steps.size());
    StepDescriber describer{costing.network(), route, index};
    for (const Step& step : steps) {
        api::RouteStep& own = details.steps.emplace_back(step_of(describer.describe(step), language));
        own.totals = totals_of(costing, step.used);
        own.weight = weighed_totals(costing, leg, step).weight;
        describer.for_each_intersection(step, [&](const PassedIntersection& passed) {
            describe_intersection(own.intersections.emplace_back(), passed);
        });
    }
}

}  // namespace chemin
