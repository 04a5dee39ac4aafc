#include "cli/open_request.hpp"

#include <fmt/core.h>

#include "support/csv.hpp"

namespace chemin {
namespace {

/// Unlike a client written for OSRM, one who types a profile means it, so a map with one does not answer to any name.
const Network& named_network(const Map& map, const QueryArguments& arguments) {
    if (arguments.profile.empty() || !map.networks.front().roads) return map.networks.front();
    return map.networks[find_network(map, arguments.profile)];
}

Query query_of(const QueryArguments& arguments, const Network& network) {
    Query query;
    query.profile = network.name;
    for (const auto& [name, value] : arguments.options) query.options.add(name, value);
    return query;
}

Wishes checked_wishes(Query& query) {
    try {
        return take_wishes(query);
    } catch (const Refusal& refusal) {
        throw UsageError{refusal.what()};
    }
}

}  // namespace

OpenRequest::OpenRequest(const QueryArguments& arguments)
    : file{arguments.map},
      map{read_map(file)},
      network{named_network(map, arguments)},
      query{query_of(arguments, network)},
      costing{network, checked_wishes(query)} {}

}  // namespace chemin
