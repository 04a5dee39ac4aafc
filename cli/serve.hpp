#pragma once

#include <optional>

#include "cli/commands.hpp"
#include "engine/settings.hpp"
#include "http/settings.hpp"

namespace chemin {

struct ServeArguments {
    BuildRequest build;
    bool skips_verifying = false;
    std::string host = "127.0.0.1";
    std::uint16_t port = 5000;
    std::filesystem::path traffic;
    std::filesystem::path admin_token_file;
    RequestLimits request_limits = RequestLimits::of_server();
    ServerLimits server_limits;
    unsigned drain_seconds = 25;
    bool logs_access = false;
    std::size_t cache_megabytes = 0;
    std::optional<std::size_t> weights_megabytes;
};

/// Serves until SIGINT or SIGTERM.
void run_serve(const ServeArguments& arguments, unsigned threads, Console console);

}  // namespace chemin
