// Times journeys between seeded places, beside a time-dependent Dijkstra over the same streets and timetable.
// Usage: chemin_journey_timer MAP DAY COUNT
#include <fmt/core.h>

#include <map>

#include "engine/engine.hpp"
#include "engine/transit/transit_query.hpp"
#include "planning/random.hpp"
#include "routing/table/direct_route.hpp"
#include "support/stopwatch.hpp"

namespace chemin::transit {
namespace {

/// One label for each street, and two for each stop. It knows no limit on walks, and no rules of changes.
class TimetableDijkstra {
public:
    TimetableDijkstra(const TransitQuery& query, SearchTree& tree)
        : costing_{query.walking().costing},
          links_{query.walking().links},
          tree_{tree},
          streets_{costing_.graph().vertex_count()},
          stops_{query.timetable().stops.size()},
          entrances_(streets_),
          exits_(stops_),
          beside_(stops_) {
        for (const StopId stop : IdRange<StopId>{stops_}) {
            const std::optional<Doorstep>& doorstep = links_->doorstep(stop);
            if (!doorstep) continue;
            for (const Seed& seed : targets_at(costing_, doorstep->snap))
                entrances_[seed.vertex].push_back({ready(stop), seed.cost + doorstep->approach.count});
            exits_[stop] = sources_at(costing_, doorstep->snap);
            for_each_edge_at(costing_.roads(), doorstep->snap, [&](EdgeId edge) { by_edge_.emplace(edge, stop); });
        }
        for (const StopId stop : IdRange<StopId>{stops_}) {
            if (const std::optional<Doorstep>& from = links_->doorstep(stop)) beside_[stop] = stops_beside(*from);
        }
    }

    /// In the times of `runs`.
    Seconds arrival(const Runs& runs, Seconds start, const Doorstep& from, const Doorstep& to) {
        const Cost now = start.count() * kPerSecond;
        const std::vector<Seed> targets = targets_at(costing_, to.snap);
        Cost best = now + direct(from, to);
        tree_.reset(streets_ + 2 * stops_);
        for (const Seed& seed : sources_at(costing_, from.snap))
            tree_.relax(seed.vertex, now + from.approach.count + seed.cost, {});
        for (const Seed& seed : stops_beside(from)) tree_.relax(seed.vertex, now + seed.cost, {});
        while (tree_.min_key() < best) {
            const VertexId vertex = tree_.settle();
            const Cost time = tree_.cost(vertex);
            const auto relax = [&](VertexId other, Cost more) { tree_.relax(other, time + more, vertex); };
            if (vertex.value < streets_) {
                for_each_arc<Direction::forward>(costing_.graph(), costing_, vertex, relax);
                for (const Seed& seed : entrances_[vertex]) relax(seed.vertex, seed.cost);
                for (const Seed& seed : targets)
                    best = seed.vertex == vertex ? std::min(best, time + seed.cost + to.approach.count) : best;
            } else if (const StopId stop{(vertex.value - streets_) / 2}; vertex == ready(stop)) {
                ride_from(runs, stop, rounded_up(time));
            } else {
                relax(ready(stop), 0);
                for (const Seed& seed : exits_[stop])
                    relax(seed.vertex, seed.cost + links_->doorstep(stop)->approach.count);
                for (const Seed& seed : beside_[stop]) relax(seed.vertex, seed.cost);
                if (links_->doorstep(stop)) best = std::min(best, time + direct(*links_->doorstep(stop), to));
            }
        }
        return rounded_up(best);
    }

private:
    static constexpr Cost kPerSecond = Duration::kPerUnit;

    static Seconds rounded_up(Cost time) {
        return Seconds{std::min<Cost>((time + kPerSecond - 1) / kPerSecond, kNever.count())};
    }
    VertexId ready(StopId stop) const { return VertexId{streets_ + std::size_t{2} * stop.value}; }
    VertexId alighted(StopId stop) const { return VertexId{ready(stop).value + 1}; }

    Cost direct(const Doorstep& from, const Doorstep& to) const {
        if (from.snap.input_location == to.snap.input_location) return 0;
        Cell cell;
        try_direct(costing_, from.snap, to.snap, cell);
        return cell.cost + (from.approach + to.approach).count;
    }

    std::vector<Seed> stops_beside(const Doorstep& from) const {
        std::vector<Seed> seeds;
        for_each_edge_at(costing_.roads(), from.snap, [&](EdgeId edge) {
            for (auto [entry, end] = by_edge_.equal_range(edge); entry != end; ++entry)
                seeds.push_back({ready(entry->second), direct(from, *links_->doorstep(entry->second))});
        });
        return seeds;
    }

    void ride_from(const Runs& runs, StopId stop, Seconds time) {
        for (const auto& [id, call] : runs.boardings(stop)) {
            const Runs::Route& route = runs.routes()[id];
            const auto times = [&](std::size_t run) { return runs.times(route) + run * route.call_count; };
            std::size_t run = 0;
            for (std::size_t end = route.run_count; run < end;) {
                const std::size_t middle = (run + end) / 2;
                times(middle)[call].departure < time ? run = middle + 1 : end = middle;
            }
            for (std::size_t later = call + 1; run < route.run_count && later < route.call_count; ++later) {
                const Runs::Halt& halt = runs.halts(route)[later];
                if (halt.may_alight)
                    tree_.relax(alighted(halt.stop), times(run)[later].arrival.count() * kPerSecond, {});
            }
        }
    }

    const Costing& costing_;
    std::shared_ptr<const StopLinks> links_;
    SearchTree& tree_;
    std::size_t streets_;
    std::size_t stops_;
    IdVector<VertexId, std::vector<Seed>> entrances_;
    IdVector<StopId, std::vector<Seed>> exits_;
    IdVector<StopId, std::vector<Seed>> beside_;
    std::multimap<EdgeId, StopId> by_edge_;
};

/// Between places up to 500 m from two stops, from 7:00 to 19:00, with walks of any length.
std::pair<std::array<Coordinate, 2>, Request> random_journey(const Timetable& timetable, const std::string& day,
                                                             Random& random) {
    std::array<Coordinate, 2> ends;
    for (Coordinate& end : ends) {
        const Plane plane{timetable.stops[StopId{random.below(timetable.stops.size())}].location};
        end = plane.unproject({1000 * random.fraction() - 500, 1000 * random.fraction() - 500});
    }
    Request request;
    const std::size_t minute = random.below(720);
    request.depart_at = fmt::format("{}T{:02}:{:02}", day, 7 + minute / 60, minute % 60);
    request.max_walk = kLongestJourney.count();
    return {ends, request};
}

void race(const Transaction& map, const std::string& day, int count) {
    Random random{1};
    std::vector<std::pair<std::array<Coordinate, 2>, Request>> requests(count);
    for (auto& request : requests) request = random_journey(*map.snapshot().timetable, day, random);
    std::vector<std::string> arrivals(count);
    double ours = 0;
    for (int pass = 0; pass < 2; ++pass) {  // The first fills the caches.
        const Stopwatch watch;
        for (int i = 0; i < count; ++i) {
            try {
                arrivals[i] = map.journey(requests[i].first, requests[i].second).journeys.back().arrival;
            } catch (const Refusal&) {
                arrivals[i].clear();
            }
        }
        ours = watch.microseconds();
    }
    Query first{map, Service::journey, requests.front().first, requests.front().second};
    const TransitQuery timetable{first};
    TimetableDijkstra dijkstra{timetable, first.router().finder().tree()};
    double theirs = 0;
    int mismatches = 0;
    for (int i = 0; i < count; ++i) {
        const Stopwatch watch;
        Query query{map, Service::journey, requests[i].first, requests[i].second};
        const TransitQuery own{query};
        const std::shared_ptr<const Runs> runs = own.runs_at(own.time(), Direction::forward);
        const auto doorstep = [&](int end) {
            return own.walking().doorstep(query.router().snapper(), query.waypoint(end));
        };
        const Seconds arrival = dijkstra.arrival(*runs, runs->elapsed(own.time()), doorstep(0), doorstep(1));
        theirs += watch.microseconds();
        mismatches +=
            arrivals[i] == (arrival == kNever ? "" : own.clock().spell(instant_of(runs->time(arrival)), ZoneId{0})) ? 0
                                                                                                                    : 1;
    }
    fmt::print(R"({{"journey_us":{},"dijkstra_us":{},"mismatches":{}}})", ours / count, theirs / count, mismatches);
}

}  // namespace
}  // namespace chemin::transit

int main(int count, char** words) try {
    if (count != 4) throw chemin::Error{"usage: chemin_journey_timer MAP DAY COUNT"};
    const chemin::Engine engine{chemin::Snapshot::open(words[1], true)};
    chemin::transit::race(chemin::Transaction{engine}, words[2], std::stoi(words[3]));
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
