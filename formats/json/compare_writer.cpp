#include "formats/json/replies.hpp"
#include "formats/json/route_writer.hpp"
#include "formats/json/waypoint_writer.hpp"
#include "graph/algorithms/antimeridian.hpp"

namespace chemin {
namespace {

/// Each road as a line through a few of its points. Of a large search, an even sample of the roads.
void write_search_space(Json& json, const Roads& roads, std::span<const EdgeId> edges) {
    constexpr std::size_t kMaxRoads = 15'000;
    json.member("roads", edges.size());
    json.key("search_space").object([&] {
        json.member("type", "MultiLineString");
        json.key("coordinates").array([&] {
            const std::size_t count = std::min(edges.size(), kMaxRoads);
            for (std::size_t i = 0; i < count; ++i) {
                const std::vector<Coordinate> points = Shape{roads, edges[i * edges.size() / count]}.points();
                const std::size_t parts = std::min(points.size() - 1, std::max<std::size_t>(2, kMaxRoads / count));
                std::vector<Coordinate> few;
                for (std::size_t part = 0; part <= parts; ++part)
                    few.push_back(points[part * (points.size() - 1) / parts]);
                for (const std::vector<Coordinate>& piece : cut_at_antimeridian(few)) {
                    json.array([&] {
                        for (const Coordinate point : piece) json.value(point);
                    });
                }
            }
        });
    });
}

}  // namespace

void write_members(Json& json, const CompareResult& result, const RequestOptions& options) {
    json.key("algorithms").array([&] {
        for (const CompareResult::Run& run : result.runs) {
            json.object([&] {
                json.member("name", name_of(run.search.algorithm));
                write_totals(json, run.totals);
                json.member("settled", run.search.settled);
                json.member("microseconds", Rounded<1>{run.search.microseconds});
                if (options.search_space) write_search_space(json, result.costing.roads(), run.search_space);
            });
        }
    });
    json.key("missing").array([&] {
        for (const CompareResult::Missing& missing : result.missing) {
            json.object([&] {
                json.member("name", name_of(missing.algorithm));
                json.member("reason", missing.reason);
            });
        }
    });
    write_waypoints(json, "waypoints", result.costing.roads(), result.snaps, options);
}

}  // namespace chemin
