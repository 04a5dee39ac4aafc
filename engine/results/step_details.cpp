#include "engine/results/step_details.hpp"

#include "engine/guidance/banners.hpp"
#include "engine/guidance/voice.hpp"
#include "engine/results/route_details.hpp"
#include "engine/sentences/languages.hpp"
#include "engine/sentences/sentence.hpp"
#include "routing/directions/instruction.hpp"
#include "routing/route_weight.hpp"

namespace chemin {
namespace {

void describe_intersection(api::RouteStep::Intersection& details, const PassedIntersection& passed) {
    details.location = passed.location.place();
    details.in = passed.in;
    details.out = passed.out;
    details.bearings = std::vector<int>(passed.branches.size());
    details.entry = std::vector<bool>(passed.branches.size());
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

void describe_step(api::RouteStep& details, const Instruction& told, std::string_view language) {
    // Most texts are empty, and even that costs a call.
    const auto set = [](std::string& member, std::string_view text) {
        if (!text.empty()) member.append(text);
    };
    details.line = places_of(told.line);
    set(details.name, told.name);
    set(details.ref, told.ref);
    set(details.pronunciation, told.pronunciation);
    set(details.destinations, told.destinations);
    set(details.exits, told.exits);
    set(details.rotary_name, told.rotary_name);
    set(details.rotary_pronunciation, told.rotary_pronunciation);
    set(details.mode, told.mode);
    set(details.driving_side, told.driving_side);
    api::RouteStep::Maneuver& maneuver = details.maneuver;
    set(maneuver.type, name_of(told.maneuver.type));
    if (told.maneuver.direction) set(maneuver.modifier, name_of(*told.maneuver.direction));
    maneuver.exit = told.maneuver.exit;
    maneuver.location = details.line.front();
    maneuver.bearing_before = told.bearing_before;
    maneuver.bearing_after = told.bearing_after;
    if (!language.empty()) maneuver.instruction = sentence_for(told, language);
}

}  // namespace

void add_steps(api::RouteLeg& details, const Costing& costing, const Route& route, std::size_t index,
               const api::Request& request, std::vector<api::Place>& line) {
    const bool guides = request.voice_instructions || request.banner_instructions;
    const std::string_view language = guides ? language_for(request.language) : request.language;
    std::vector<GuidedStep> guided;
    const Leg& leg = route.legs[index];
    const std::vector<Step> steps = steps_of(costing.network(), leg);
    details.summary = summary_of(costing.roads(), steps);
    details.steps.reserve(steps.size());
    StepDescriber describer{costing.network(), route, index};
    for (const Step& step : steps) {
        api::RouteStep& own = details.steps.emplace_back();
        const Instruction told = describer.describe(step);
        describe_step(own, told, language);
        if (guides) guided.push_back(GuidedStep::of(costing.roads(), leg, step, told));
        if (!line.empty() && step.first < step.last) line.insert(line.end(), own.line.begin() + 1, own.line.end());
        own.totals = totals_of(costing, step.used);
        own.weight = weighed_totals(costing, leg, step).weight;
        own.intersections.reserve(step.last - step.first + 1);
        describer.for_each_intersection(step, [&](const PassedIntersection& passed) {
            describe_intersection(own.intersections.emplace_back(), passed);
        });
    }
    if (request.voice_instructions) {
        const VoiceUnits units =
            voice_units_of(request).value_or(local_units(costing.roads(), route.snaps.front().edge));
        add_voice_instructions(details.steps, guided, language, units);
    }
    if (request.banner_instructions) add_banner_instructions(details.steps, guided, language);
}

}  // namespace chemin
