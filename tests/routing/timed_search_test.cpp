#include <fmt/format.h>

#include <queue>

#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"

namespace chemin::test {
namespace {

/// A random town with a speed for each hour on most segments, so low that trips last for hours. Times are in hundredths
/// of a second after midnight on one day.
class RushHourTown : public RandomTown {
public:
    static constexpr std::int64_t kHour = 360'000;

    RushHourTown(std::uint64_t seed, Kind kind, double share_closing) : RandomTown{seed, kind, 16} {
        for (std::size_t i = 0; i < streets.size(); ++i) {
            const auto bend = static_cast<std::int64_t>(corners.size() + i + 1);
            for (const std::size_t corner : {streets[i].from, streets[i].to}) {
                add_curve(static_cast<std::int64_t>(corner + 1), bend);
                add_curve(bend, static_cast<std::int64_t>(corner + 1));
            }
            if (!dice.chance(share_closing)) continue;
            const std::size_t hour = closed_hours_[bend] = 7 + dice.below(3);
            xml.insert(xml.find("</way>", xml.find(fmt::format("<nd ref='{}'", bend))),
                       fmt::format("<tag k='access:conditional' v='no @ ({0}:15-{0}:45)'/>", hour));
        }
    }

    TestMap import() const { return TestMap{{xml}, "car", {"time_zone=UTC"}, {csv_}}; }

    static std::string spell(std::int64_t time) {
        return fmt::format("2026-03-04T{:02}:{:02}:{:02}", time / kHour, time / 6000 % 60, time / 100 % 60);
    }
    std::int64_t any_time() { return 6 * kHour + 100 * static_cast<std::int64_t>(dice.below(4UL * 3600)); }

    /// A plain Dijkstra in time, which shares only the graph of turns and the stored speeds with the engine. Negative
    /// if there is no route.
    std::int64_t duration(const Network& network, Coordinate from, Coordinate to, std::int64_t departure) const {
        const Roads& roads = *network.roads;
        using Entry = std::pair<std::int64_t, std::uint32_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        for (const VertexId vertex : network.graph.vertices()) {
            const DirectedEdge directed = roads.directed_edge_of[vertex];
            if (roads.start_point(directed) == from && roads.first_vertex[directed] == vertex)
                queue.emplace(departure, vertex.value);
        }
        std::vector<bool> is_done(network.graph.vertex_count());
        std::int64_t best = -1;
        for (; !queue.empty();) {
            const auto [time, index] = queue.top();
            queue.pop();
            const DirectedEdge directed = roads.directed_edge_of[VertexId{index}];
            if (is_done[index] || is_closed(Shape{roads, directed}, time)) continue;
            is_done[index] = true;
            const std::int64_t end = drive(roads, directed, time);
            if (roads.start_point(directed.reversed()) == to && (best < 0 || end - departure < best))
                best = end - departure;
            for (const Arc& turn : network.graph.out[VertexId{index}]) queue.emplace(end + turn.cost, turn.other.value);
        }
        return best;
    }

private:
    void add_curve(std::int64_t from, std::int64_t to) {
        if (dice.chance(0.1) || speeds_.contains({from, to})) return;
        for (std::size_t hour = 0; hour < 24; ++hour) {
            const double speed = speeds_[{from, to}][hour] = static_cast<double>(2 + dice.below(20)) / 2;
            csv_ += fmt::format("{},{},{},{}\n", from, to, hour, speed);
        }
    }

    bool is_closed(const Shape& shape, std::int64_t time) const {
        for (std::size_t i = 0; i < shape.size(); ++i) {
            const auto closed = closed_hours_.find(static_cast<std::int64_t>(shape.osm_node(i)));
            if (closed != closed_hours_.end() && std::cmp_equal(time / kHour, closed->second) &&
                time % kHour >= kHour / 4 && time % kHour < kHour * 3 / 4)
                return true;
        }
        return false;
    }

    std::int64_t drive(const Roads& roads, DirectedEdge directed, std::int64_t start) const {
        const Shape shape{roads, directed};
        auto time = static_cast<double>(start);
        for (std::size_t i = 1; i < shape.size(); ++i) {
            const auto curve = speeds_.find(
                {static_cast<std::int64_t>(shape.osm_node(i - 1)), static_cast<std::int64_t>(shape.osm_node(i))});
            for (double metres = (shape.offset(i) - shape.offset(i - 1)).units(); metres > 1e-9;) {
                const double hour = std::floor(time / kHour);
                const double speed = curve == speeds_.end() ? 0.1 / roads.pace(directed)
                                                            : curve->second[static_cast<std::size_t>(hour) % 24] / 360;
                const double spent = std::min(metres / speed, (hour + 1) * kHour - time);
                time += spent;
                metres -= spent * speed;
            }
        }
        return static_cast<std::int64_t>(std::ceil(time - 1e-5));
    }

    std::map<std::pair<std::int64_t, std::int64_t>, std::array<double, 24>> speeds_;
    std::map<std::int64_t, std::size_t> closed_hours_;  ///< By the node of a street's bend.
    std::string csv_;
};

std::vector<Coordinate> junctions_of(const Roads& roads) {
    std::vector<Coordinate> junctions;
    for (const JunctionId junction : roads.exits.ids())
        junctions.push_back(roads.start_point(roads.exits[junction][0]));
    return junctions;
}

}  // namespace

TEST_CASE("the search in time equals a plain Dijkstra in time") {
    const std::uint64_t seed = GENERATE(range(1, 7));
    RushHourTown town{seed, RandomTown::Kind::plain, seed % 2 == 0 ? 0.3 : 0};
    const TestMap map = town.import();
    const std::vector<Coordinate> junctions = junctions_of(*map.network().roads);
    double settled = 0;
    double settled_by_dijkstra = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const std::vector ends{junctions[town.dice.below(junctions.size())],
                               junctions[town.dice.below(junctions.size())]};
        const std::int64_t departure = town.any_time();
        const std::int64_t expected = town.duration(map.network(), ends[0], ends[1], departure);
        if (ends[0] == ends[1] || expected < 0) continue;
        const std::string options = "depart_at=" + RushHourTown::spell(departure);
        CAPTURE(seed, trial, options);
        const Reply fast = map.ask("route", ends, options);
        const Reply plain = map.ask("route", ends, options + "&algorithm=dijkstra");
        CHECK(fast["routes"][0]["duration"].number() == near(static_cast<double>(expected) / 100, 0.06));
        CHECK(plain["routes"][0]["duration"].number() == fast["routes"][0]["duration"].number());
        settled += fast["search"]["settled"].number();
        settled_by_dijkstra += plain["search"]["settled"].number();
    }
    CHECK(settled < 0.9 * settled_by_dijkstra);
}

TEST_CASE("nobody who leaves later arrives sooner, and arrive_by finds the last second that is in time") {
    const std::uint64_t seed = GENERATE(range(11, 14));
    RushHourTown town{seed, RandomTown::Kind::plain, 0};
    const TestMap map = town.import();
    for (int trial = 0; trial < 100; ++trial) {
        const std::vector<Coordinate> ends = town.anywhere(2);
        const std::int64_t deadline = town.any_time();
        const Reply reply = map.ask("route", ends, "arrive_by=" + RushHourTown::spell(deadline));
        if (!reply.has("routes")) continue;
        CAPTURE(seed, trial);
        const std::string text = reply["routes"][0]["departure"].text();
        const std::int64_t departure = std::stoi(text.substr(11)) * RushHourTown::kHour +
                                       std::stoi(text.substr(14)) * 6000L + std::stoi(text.substr(17)) * 100L;
        const auto arrival = [&](std::int64_t time) {
            return time + std::llround(100 * map.ask("route", ends,
                                                     "depart_at=" + RushHourTown::spell(time))["routes"][0]["duration"]
                                                 .number());
        };
        CHECK(arrival(departure) <= deadline);
        CHECK(arrival(departure + 200) > deadline);
        CHECK(arrival(departure - 100 * static_cast<std::int64_t>(town.dice.below(900))) <= arrival(departure));
    }
}

TEST_CASE("with any weights in time, bounds change no answer, and a table's cell is its pair's route") {
    const std::uint64_t seed = GENERATE(range(21, 27));
    RushHourTown town{seed, RandomTown::Kind::varied, 0.15};
    const TestMap map = town.import();
    std::size_t routes = 0;
    for (int trial = 0; trial < 8; ++trial) {
        const std::string time = RushHourTown::spell(town.any_time());
        const bool departs = trial % 3 != 0;
        const std::string options =
            fmt::format("{}={}&metric={}{}{}", departs ? "depart_at" : "arrive_by", time,
                        town.dice.pick({"fastest", "fastest", "shortest", "cheapest"}),
                        trial % 2 == 0 ? town.weight_options() : "", trial % 4 == 0 ? town.factor_options() : "");
        const std::vector<Coordinate> places = town.anywhere(trial % 2 == 0 ? 12 : 45);
        const Reply table = map.ask("table", places, options + "&sources=0");
        for (std::size_t i = 0; table.has("durations") && i < places.size(); ++i) {
            CAPTURE(seed, options, i);
            const Reply fast = map.ask("route", {places[0], places[i]}, options);
            const Reply plain = map.ask("route", {places[0], places[i]}, options + "&algorithm=dijkstra");
            REQUIRE(fast.has("routes") == plain.has("routes"));
            REQUIRE(fast.has("routes") == !table["durations"][0][i].is_null());
            if (!fast.has("routes")) continue;
            ++routes;
            CHECK(fast["routes"][0]["weight"].number() == Approx(plain["routes"][0]["weight"].number()).epsilon(1e-3));
            CHECK(fast["routes"][0]["duration"].number() == near(table["durations"][0][i].number(), 0.11));
            if (!departs) CHECK(fast["routes"][0]["arrival"].text() <= time + "+00:00");
        }
    }
    CHECK(routes > 100);
}

}  // namespace chemin::test
