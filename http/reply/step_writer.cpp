#include "http/reply/route_writer.hpp"
#include "routing/directions/lanes.hpp"
#include "routing/directions/steps.hpp"

namespace chemin {
namespace {

class StepWriter {
public:
    StepWriter(Json& json, const Costing& costing, const Route& route, std::size_t leg, Geometries geometries)
        : json_{json},
          costing_{costing},
          roads_{costing.roads()},
          stretches_{route.legs[leg].stretches},
          start_{route.spots[leg]},
          end_{route.spots[leg + 1]},
          geometries_{geometries} {}

    void write(const Step& step) {
        line_.assign(1, place_before(step.first));
        if (step.first == step.last) line_.push_back(end_.location);
        extend_line(line_, roads_, stretches_.subspan(step.first, step.last - step.first), place_before(step.last));

        json_.object([&] {
            write_totals(json_, costing_, step.used);
            write_line(json_.key("geometry"), line_, geometries_);
            write_signs(step);
            json_.member("mode", mode_on(roads_, stretches_[std::min(step.first, stretches_.size() - 1)].course));
            json_.member("driving_side", roads_.vehicle.drives_on_left ? "left" : "right");
            json_.key("maneuver").object([&] { write_maneuver(step); });
            json_.key("intersections").array([&] { write_intersections(step); });
        });
    }

private:
    Coordinate place_before(std::size_t i) const {
        if (i == 0) return start_.location;
        if (i == stretches_.size()) return end_.location;
        return stretches_[i].start(roads_);
    }

    void write_signs(const Step& step) {
        const auto if_any = [&](std::string_view name, TextId text) {
            if (!roads_.text(text).empty()) json_.member(name, roads_.text(text));
        };
        const Road& road = roads_.road(step.road);
        json_.member("name", roads_.text(road.name));
        if_any("ref", road.ref);
        if_any("pronunciation", road.pronunciation);
        if_any("destinations", road.destinations[step.road.direction()]);
        if_any("exits", road.exits);
        if (step.maneuver.action != Action::rotary) return;
        if_any("rotary_name", roads_.road(stretches_[step.first].course).name);
        if_any("rotary_pronunciation", roads_.road(stretches_[step.first].course).pronunciation);
    }

    void write_maneuver(const Step& step) {
        auto [action, side, exit] = step.maneuver;
        const Bearing before = action == Action::depart ? 0 : last_bearing(roads_, stretches_[step.first - 1]);
        const Bearing after = action == Action::arrive ? 0 : first_bearing(roads_, stretches_[step.first]);
        if (action == Action::depart) side = side_of_waypoint(start_, after);
        if (action == Action::arrive) side = side_of_waypoint(end_, before);

        json_.member("type", name_of(action));
        if (side) json_.member("modifier", name_of(*side));
        if (exit > 0) json_.member("exit", exit);
        json_.member("location", line_.front());
        json_.member("bearing_before", before);
        json_.member("bearing_after", after);
    }

    void write_intersections(const Step& step) {
        if (step.first == step.last) return write_terminus("in", opposite(last_bearing(roads_, stretches_.back())));
        if (step.first == 0) write_terminus("out", first_bearing(roads_, stretches_.front()));
        for (std::size_t i = std::max<std::size_t>(step.first, 1); i < step.last; ++i) {
            const bool is_maneuver = i == step.first;
            if (!is_maneuver && roads_.exits[roads_.start(stretches_[i].course)].size() <= 2) continue;
            at_.move_to(costing_.network(), stretches_[i - 1], stretches_[i]);
            json_.object([&] {
                write_branches(place_before(i));
                write_classes(stretches_[i].course);
                write_lanes(stretches_[i - 1].course, stretches_[i].course,
                            is_maneuver ? step.maneuver.side : std::nullopt);
            });
        }
    }

    void write_terminus(std::string_view role, Bearing bearing) {
        json_.object([&] {
            json_.member("location", line_.front());
            json_.key("bearings").array([&] { json_.value(bearing); });
            json_.key("entry").array([&] { json_.value(true); });
            json_.member(role, 0);
            if (role == "out") write_classes(stretches_.front().course);
        });
    }

    void write_branches(Coordinate location) {
        json_.member("location", location);
        json_.key("bearings").array([&] {
            for (const Branch& branch : at_.branches()) json_.value(branch.bearing);
        });
        json_.key("entry").array([&] {
            for (const Branch& branch : at_.branches()) json_.value(branch.is_legal);
        });
        json_.member("in", &at_.back() - at_.branches().data());
        json_.member("out", &at_.taken() - at_.branches().data());
    }

    void write_classes(Course course) {
        const Traits traits = roads_.traits(course);
        const auto applies = [&](const auto& kind) { return traits.has(kind.second); };
        if (!traits.has(Trait::ends_only) && std::ranges::none_of(kRoadKinds, applies)) return;
        json_.key("classes").array([&] {
            for (const auto& kind : kRoadKinds) {
                if (applies(kind)) json_.value(kind.first);
            }
            if (traits.has(Trait::ends_only)) json_.value("restricted");
        });
    }

    /// Arrows concern the end of their way, and not each side street on it.
    void write_lanes(Course from, Course onto, std::optional<Side> told) {
        const TextId markings = roads_.road(from).lanes[from.direction()];
        if (roads_.text(markings).empty() || (!told && roads_.road(onto).lanes[onto.direction()] == markings)) return;
        json_.key("lanes").array([&] {
            for (const Lane& lane :
                 lanes_towards(roads_.text(markings), told.value_or(Side::straight), roads_.vehicle.drives_on_left)) {
                json_.object([&] {
                    json_.key("indications").array([&] {
                        if (lane.arrows.empty()) json_.value("none");
                        for (const Side arrow : lane.arrows) json_.value(name_of(arrow));
                    });
                    json_.member("valid", lane.is_valid);
                });
            }
        });
    }

    Json& json_;
    const Costing& costing_;
    const Roads& roads_;
    std::span<const Stretch> stretches_;
    const Spot& start_;
    const Spot& end_;
    Geometries geometries_;
    Intersection at_;
    std::vector<Coordinate> line_;
};

}  // namespace

void write_directions(Json& json, const Costing& costing, const Route& route, std::size_t leg, Geometries geometries) {
    const std::vector<Step> steps = steps_of(costing.network(), route.legs[leg]);
    json.member("summary", summary_of(costing.roads(), steps));
    StepWriter writer{json, costing, route, leg, geometries};
    json.key("steps").array([&] {
        for (const Step& step : steps) writer.write(step);
    });
}

}  // namespace chemin
