#include "formats/json/route_writer.hpp"
#include "formats/sentences/sentence.hpp"

namespace chemin {
namespace {

void write_signs(Json& json, const Instruction& told) {
    const auto if_any = [&](std::string_view name, std::string_view text) {
        if (!text.empty()) json.member(name, text);
    };
    json.member("name", told.name);
    if_any("ref", told.ref);
    if_any("pronunciation", told.pronunciation);
    if_any("destinations", told.destinations);
    if_any("exits", told.exits);
    if_any("rotary_name", told.rotary_name);
    if_any("rotary_pronunciation", told.rotary_pronunciation);
}

void write_maneuver(Json& json, const Instruction& told, std::string_view language) {
    const Maneuver& maneuver = told.maneuver;
    json.object([&] {
        json.member("type", name_of(maneuver.type));
        if (maneuver.direction) json.member("modifier", name_of(*maneuver.direction));
        if (maneuver.exit > 0) json.member("exit", maneuver.exit);
        json.member("location", told.line.front());
        json.member("bearing_before", told.bearing_before);
        json.member("bearing_after", told.bearing_after);
        if (!language.empty()) json.member("instruction", sentence_for(told, language));
    });
}

void write_lane(Json& json, const Lane& lane) {
    json.object([&] {
        json.key("indications").array([&] {
            if (lane.arrows.empty()) json.value("none");
            for (const TurnDirection arrow : lane.arrows) json.value(name_of(arrow));
        });
        json.member("valid", lane.is_valid);
    });
}

/// These two lists are a fifth of a reply with steps, so each is written in one piece.
void write_branches(Json& json, std::span<const Branch> branches) {
    const auto write_list = [&](std::string_view name, auto write_item) {
        json.key(name).raw(branches.size() * kFixedWidth + 1, [&](char* const start) {
            char* out = start;
            for (const Branch& branch : branches) {
                *out = ',';
                out = write_item(out + 1, branch);
            }
            *start = '[';
            *out = ']';
            return out + 1;
        });
    };
    write_list("bearings",
               [](char* out, const Branch& branch) { return write_fixed<1>(out, std::int64_t{10} * branch.bearing); });
    write_list("entry", [](char* out, const Branch& branch) {
        constexpr std::array<std::array<char, 6>, 2> kWords{{{"false"}, {"true"}}};
        const int is_legal = branch.is_legal ? 1 : 0;
        std::ranges::copy(kWords[is_legal], out);
        return out + 5 - is_legal;
    });
}

void write_intersection(Json& json, const PassedIntersection& passed) {
    bool has_class = false;
    passed.for_each_class([&](std::string_view) { has_class = true; });
    json.object([&] {
        json.member("location", passed.location);
        write_branches(json, passed.branches);
        if (passed.in) json.member("in", *passed.in);
        if (passed.out) json.member("out", *passed.out);
        if (has_class)
            json.key("classes").array([&] { passed.for_each_class([&](std::string_view name) { json.value(name); }); });
        if (passed.lanes.empty()) return;
        json.key("lanes").array([&] {
            for (const Lane& lane : passed.lanes) write_lane(json, lane);
        });
    });
}

void write_step(Json& json, const Costing& costing, const Leg& leg, StepDescriber& describer, const Step& step,
                const RequestOptions& options) {
    const Instruction told = describer.describe(step);
    json.object([&] {
        write_totals(json, weighed_totals(costing, leg, step));
        write_line(json.key("geometry"), told.line, options.geometries);
        write_signs(json, told);
        json.member("mode", told.mode);
        json.member("driving_side", told.driving_side);
        write_maneuver(json.key("maneuver"), told, options.language);
        json.key("intersections").array([&] {
            describer.for_each_intersection(
                step, [&](const PassedIntersection& passed) { write_intersection(json, passed); });
        });
    });
}

}  // namespace

void write_directions(Json& json, const Costing& costing, const Route& route, std::size_t leg,
                      const RequestOptions& options) {
    const std::vector<Step> steps = steps_of(costing.network(), route.legs[leg]);
    json.member("summary", summary_of(costing.roads(), steps));
    StepDescriber describer{costing.network(), route, leg};
    json.key("steps").array([&] {
        for (const Step& step : steps) write_step(json, costing, route.legs[leg], describer, step, options);
    });
}

}  // namespace chemin
