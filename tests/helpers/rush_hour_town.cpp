#include "tests/helpers/rush_hour_town.hpp"

#include <fmt/format.h>

#include <queue>

namespace chemin::test {
namespace {

/// The profile's curve, which holds on the segments without speeds of their own.
double pace_in_town(const Roads& roads, DirectedEdge directed, std::size_t hour) {
    for (const UsualSpeeds::Piece piece : roads.usual_speeds->pieces_of(directed)) {
        if (piece.curve.valid() && !(*roads.usual_speeds->paces)[piece.curve].empty())
            return (*roads.usual_speeds->paces)[piece.curve][hour % kHoursPerWeek] / 1000.0;
    }
    return 1;
}

}  // namespace

RushHourTown::RushHourTown(std::uint64_t seed, Settings settings)
    : RandomTown{seed, settings.kind, 16}, settings_{settings} {
    for (std::size_t i = 0; i < streets.size(); ++i) {
        const auto bend = static_cast<std::int64_t>(corners.size() + i + 1);
        for (const std::size_t corner : {streets[i].from, streets[i].to}) {
            add_curve({static_cast<std::int64_t>(corner + 1), bend});
            add_curve({bend, static_cast<std::int64_t>(corner + 1)});
        }
        if (!dice.chance(settings.share_closing)) continue;
        const std::int64_t hour = closed_hours_[bend] = 7 + static_cast<std::int64_t>(dice.below(3));
        xml.insert(xml.find("</way>", xml.find(fmt::format("<nd ref='{}'", bend))),
                   fmt::format("<tag k='access:conditional' v='no @ ({0}:15-{0}:45)'/>", hour));
    }
}

void RushHourTown::add_curve(Segment segment) {
    if (dice.chance(0.1) || speeds_.contains(segment)) return;
    for (std::size_t hour = 0; hour < 24 * settings_.days; ++hour) {
        const double speed =
            speeds_[segment].emplace_back(static_cast<double>(2 + dice.below(20)) / 2 * settings_.speed_factor);
        csv_ += fmt::format("{},{},{},{},{}\n", segment.first, segment.second, hour % 24, speed,
                            settings_.days > 1 ? std::to_string(hour / 24 + 1) : "");
    }
}

std::unique_ptr<TestMap> RushHourTown::import(double share_with_traffic) {
    auto map =
        std::make_unique<TestMap>(std::vector{xml}, "car", std::vector<std::string>{"time_zone=UTC"}, Extras{csv_});
    std::string rows;
    for (const auto& [segment, curve] : speeds_) {
        if (!dice.chance(share_with_traffic)) continue;
        const std::int64_t from = any_time() - (dice.chance(0.3) ? 5 * kHour : 0);
        const DatedSpeed speed =
            traffic_[segment] = {from, from + (dice.chance(0.3) ? 100 * kHour : any_time() - 6 * kHour + 100),
                                 dice.chance(0.3) ? 0 : static_cast<double>(1 + dice.below(30))};
        rows += fmt::format("{},{},{},{},{}\n", segment.first, segment.second, speed.km_per_hour, spell(speed.from),
                            spell(speed.until));
    }
    if (!rows.empty()) map->send("PUT", "/traffic/v1/car", rows)["applied"].number();
    return map;
}

std::string RushHourTown::spell(std::int64_t time) {
    return fmt::format("2026-03-{:02}T{:02}:{:02}:{:02}", 2 + time / kHour / 24, time / kHour % 24, time / 6000 % 60,
                       time / 100 % 60);
}

std::int64_t RushHourTown::parse(const std::string& time) {
    const auto at = [&](std::size_t first) { return std::stol(time.substr(first, 2)); };
    return ((at(8) - 2) * 24 + at(11)) * kHour + at(14) * 6000 + at(17) * 100;
}

std::int64_t RushHourTown::any_time() {
    return static_cast<std::int64_t>(dice.below(settings_.days) * 24 + 6) * kHour +
           100 * static_cast<std::int64_t>(dice.below(4UL * 3600));
}

std::vector<Coordinate> RushHourTown::any_junctions(const Roads& roads, std::size_t count) {
    std::vector<Coordinate> junctions;
    while (junctions.size() < count)
        junctions.push_back(roads.start_point(roads.exits[JunctionId{dice.below(roads.exits.size())}][0]));
    return junctions;
}

std::map<std::pair<std::int32_t, std::int32_t>, double> RushHourTown::durations(const Network& network, Coordinate from,
                                                                                std::int64_t departure) const {
    const Roads& roads = *network.roads;
    using Entry = std::pair<std::int64_t, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (const VertexId vertex : network.graph.vertices()) {
        const DirectedEdge directed = roads.directed_edge_of[vertex];
        if (roads.start_point(directed) == from && roads.first_vertex[directed] == vertex)
            queue.emplace(departure, vertex.value);
    }
    std::vector<bool> is_done(network.graph.vertex_count());
    std::map<std::pair<std::int32_t, std::int32_t>, double> seconds{{{from.x, from.y}, 0}};
    while (!queue.empty()) {
        const auto [time, index] = queue.top();
        queue.pop();
        const DirectedEdge directed = roads.directed_edge_of[VertexId{index}];
        if (is_done[index] || is_closed(Shape{roads, directed}, time)) continue;
        is_done[index] = true;
        const std::optional<std::int64_t> end = drive(roads, directed, time);
        if (!end) continue;
        const Coordinate junction = roads.start_point(directed.reversed());
        const double taken = static_cast<double>(*end - departure) / 100;
        double& known = seconds.try_emplace({junction.x, junction.y}, taken).first->second;
        known = std::min(known, taken);
        for (const Arc& turn : network.graph.out[VertexId{index}]) queue.emplace(*end + turn.cost, turn.other.value);
    }
    return seconds;
}

bool RushHourTown::is_closed(const Shape& shape, std::int64_t time) const {
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const auto closed = closed_hours_.find(static_cast<std::int64_t>(shape.osm_node(i)));
        if (closed != closed_hours_.end() && time / kHour % 24 == closed->second && time % kHour >= kHour / 4 &&
            time % kHour < kHour * 3 / 4)
            return true;
    }
    return false;
}

std::optional<std::int64_t> RushHourTown::drive(const Roads& roads, DirectedEdge directed, std::int64_t start) const {
    const Shape shape{roads, directed};
    auto time = static_cast<double>(start);
    for (std::size_t i = 1; i < shape.size(); ++i) {
        const Segment segment{static_cast<std::int64_t>(shape.osm_node(i - 1)),
                              static_cast<std::int64_t>(shape.osm_node(i))};
        const auto curve = speeds_.find(segment);
        const auto dated = traffic_.find(segment);
        for (double metres = (shape.offset(i) - shape.offset(i - 1)).units(); metres > 1e-9;) {
            const double hour = std::floor(time / kHour);
            double speed =
                curve == speeds_.end()
                    ? 0.1 / roads.pace(directed) / pace_in_town(roads, directed, static_cast<std::size_t>(hour))
                    : curve->second[static_cast<std::size_t>(hour) % curve->second.size()] / 360;
            double change = (hour + 1) * kHour;
            if (dated != traffic_.end() && time < static_cast<double>(dated->second.until)) {
                const bool holds = time >= static_cast<double>(dated->second.from);
                change = std::min(change, static_cast<double>(holds ? dated->second.until : dated->second.from));
                speed = holds ? dated->second.km_per_hour / 360 : speed;
            }
            if (speed == 0) return std::nullopt;
            const double spent = std::min(metres / speed, change - time);
            time += spent;
            metres -= spent * speed;
        }
    }
    return static_cast<std::int64_t>(std::ceil(time - 1e-5));
}

}  // namespace chemin::test
