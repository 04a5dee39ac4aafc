#pragma once

#include "cli/commands.hpp"
#include "graph/map_file.hpp"
#include "http/request/common_options.hpp"

namespace chemin {

/// The map that a command names, with the profile and the request options that it gives.
struct OpenRequest {
    explicit OpenRequest(const QueryArguments& arguments);
    OpenRequest(const OpenRequest&) = delete;
    OpenRequest& operator=(const OpenRequest&) = delete;

    SectionFile file;
    Map map;
    const Network& network;
    Query query;
    Costing costing;
};

/// A vertex of a plain graph, by its number from 1. Throws `Refusal`.
VertexId parse_vertex(const Network& network, std::string_view text);

}  // namespace chemin
