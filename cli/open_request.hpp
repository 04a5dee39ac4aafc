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

}  // namespace chemin
