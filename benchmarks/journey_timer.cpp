// Times journeys between stops: the whole answer, and the search alone, which is what published codes time.
// Usage: chemin_journey_timer MAP DAY MAX_WALK QUERIES WALKS
// QUERIES has rows of from_stop_id,to_stop_id,seconds since midnight. The walks that the search allows are written to
// WALKS in the same form, so that a peer can be given the same.
#include <fmt/format.h>

#include <fstream>

#include "engine/engine.hpp"
#include "engine/transit/timetable_names.hpp"
#include "engine/transit/transit_query.hpp"
#include "support/file.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace chemin::transit {
namespace {

struct StopQuery {
    Request request;
    BothWays<std::vector<Walk>> ends;
    Seconds departure;
    StopId goal{};
};

/// Microseconds for each query, in the best of some passes. The first fills the caches.
double best_mean(std::span<const StopQuery> queries, auto answer) {
    double best = std::numeric_limits<double>::infinity();
    for (int pass = 0; pass < 15; ++pass) {
        const Stopwatch watch;
        for (const StopQuery& query : queries) answer(query);
        best = std::min(best, watch.microseconds() / static_cast<double>(queries.size()));
    }
    return best;
}

std::vector<StopQuery> read_queries(const std::string& path, const Request& midnight, const TransitQuery& transit,
                                    TransitQuery::Workspace& workspace) {
    std::vector<StopQuery> queries;
    const std::string text = read_text(path);
    for (const std::string_view line : split(trim(text), '\n')) {
        const std::vector<std::string_view> cells = split(trim(line), ',');
        StopQuery& query =
            queries.emplace_back(StopQuery{midnight, {}, Seconds{parse_number<int>(cells.at(2)).value()}});
        query.request.stops = {std::string{cells[0]}, std::string{cells[1]}};
        query.request.depart_at = spell(WrittenTime{(transit.time() + query.departure).time_since_epoch(), false});
        for (const Direction end : kDirections) {
            const StopId stop = stops_named(transit.timetable(), cells[end == Direction::forward ? 0 : 1]).front();
            query.ends[end] = workspace.rules.changes.walks(workspace.streets, stop, end);
            query.ends[end].push_back({stop});
            keep_quickest(query.ends[end]);
            query.goal = stop;
        }
    }
    return queries;
}

void write_walks(const std::string& path, const Timetable& timetable, TransitQuery::Workspace& workspace) {
    std::ofstream out{path};
    for (const StopId stop : timetable.stops.ids()) {
        for (const Walk& walk : workspace.rules.changes.walks(workspace.streets, stop, Direction::forward))
            out << fmt::format("{},{},{}\n", point_of(timetable, stop).id, point_of(timetable, walk.stop).id,
                               walk.time.count());
    }
}

void time_queries(const Transaction& map, std::span<const std::string> words) {
    const Request midnight{.depart_at = words[0] + "T00:00", .max_walk = std::stod(words[1])};
    Query first{map, Service::journey, {}, midnight};
    const TransitQuery transit{first, Service::journey};
    TransitQuery::Workspace workspace{transit, first.workspace()};
    const std::vector<StopQuery> queries = read_queries(words[2], midnight, transit, workspace);
    write_walks(words[3], transit.timetable(), workspace);

    const std::shared_ptr<const Runs> runs =
        transit.runs_at(transit.time() + queries.front().departure, Direction::forward);
    const Seconds start_of_day = runs->clock().elapsed(transit.time());
    Raptor& raptor = workspace.raptor.get();
    const auto search = [&](const StopQuery& query) {
        const Walk* direct = find_walk(query.ends.forward, query.goal);
        const Seconds start = start_of_day + query.departure;
        raptor.aim(*runs, workspace.rules, query.ends.backward, true);
        raptor.search(start, query.ends.forward, start + (direct != nullptr ? direct->time : kLongestJourney));
        if (!raptor.arrivals().empty()) return raptor.arrivals().back().time - start_of_day;
        return direct != nullptr ? query.departure + direct->time : kNever;
    };
    std::vector<std::string> arrivals;
    for (const StopQuery& query : queries)
        arrivals.push_back(search(query) == kNever ? "null" : fmt::to_string(search(query).count()));
    const double whole = best_mean(queries, [&](const StopQuery& query) {
        try {
            map.journey({}, query.request);
        } catch (const Refusal&) {
            // That there is no journey is an answer too.
        }
    });
    fmt::print(R"({{"search_us":{},"journey_us":{},"arrivals":[{}]}})", best_mean(queries, search), whole,
               fmt::join(arrivals, ","));
}

}  // namespace
}  // namespace chemin::transit

int main(int count, char** words) try {
    if (count != 6) throw chemin::Error{"usage: chemin_journey_timer MAP DAY MAX_WALK QUERIES WALKS"};
    const chemin::Engine engine{chemin::Snapshot::open(words[1], true)};
    chemin::transit::time_queries(chemin::Transaction{engine}, std::vector<std::string>{words + 2, words + count});
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
