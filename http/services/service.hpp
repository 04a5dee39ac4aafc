#pragma once

#include "http/limits.hpp"
#include "http/reply/route_writer.hpp"
#include "http/request/common_options.hpp"
#include "routing/alternatives.hpp"
#include "routing/router.hpp"
#include "routing/table/table_finder.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

/// The memory that one thread reuses for requests on one network.
struct Workspace {
    Router router;
    Alternatives alternatives;
    TableFinder tables;
    SearchTree tree;
};

/// One request on its way to an answer. A service takes its options, refuses what is left over, does its work, and
/// writes the members of the reply that follow `code`.
struct Call {
    Query& query;
    const Costing& costing;
    const Limits& limits;
    Workspace& workspace;
    Json& json;

    /// Throws `Refusal` unless the number of coordinates is within bounds.
    void expect_coordinates(std::size_t least, std::size_t most) const;

    /// As `take_method`, without the baseline that is only there to be compared with.
    Method take_served_method() const;

    /// Throws `Refusal` if `method` would need too many searches for a table with this smaller side.
    void expect_few_searches(const Method& method, std::size_t side) const;
    /// The option `waypoints`: the coordinates at which legs end.
    std::vector<std::size_t> take_leg_ends() const;
    /// Writes the member `search`.
    void write_search(const Method& method, double microseconds) const;
};

void serve_route(const Call& call);
void serve_nearest(const Call& call);
void serve_table(const Call& call);
void serve_trip(const Call& call);
void serve_match(const Call& call);
void serve_isochrone(const Call& call);
void serve_compare(const Call& call);

/// Writes the members that describe a map.
void write_info_members(Json& json, const Map& map);

}  // namespace chemin
