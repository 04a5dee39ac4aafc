#pragma once

#include "cli/command.hpp"
#include "engine/settings.hpp"
#include "http/settings.hpp"

namespace chemin {

/// The flags `--max-…` of a server.
void add_limit_flags(Command& command, RequestLimits& of_requests, ServerLimits& of_server);

}  // namespace chemin
