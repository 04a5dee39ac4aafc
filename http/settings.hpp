#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace chemin {

/// The most that a server does for its clients, beside the engine's `RequestLimits`. Each is a flag of `chemin serve`.
struct ServerLimits {
    std::size_t url_bytes = 1 << 20;  ///< With the other header fields.
    std::size_t body_bytes = 16 << 20;
    std::size_t json_depth = 32;
    std::size_t connections = 10'000;
    std::size_t queued_requests = 512;      ///< Heavy ones, waiting or under way. As many updates again.
    std::size_t buffered_megabytes = 2048;  ///< Of bodies and replies, over all connections.
    std::size_t idle_seconds = 60;
    std::size_t query_seconds = 60;
    std::size_t update_seconds = 3600;  ///< In the place of `query_seconds`, for updates.
};

struct ApiSettings {
    ServerLimits limits{};
    std::string admin_token{};  ///< Without one, nobody may send updates.
    std::size_t cache_bytes = 0;
    bool logs_access = false;
    std::filesystem::path state_folder{};  ///< Without one, updates last only as long as the process.
};

}  // namespace chemin
