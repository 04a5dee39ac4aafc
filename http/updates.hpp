#pragma once

#include "engine/engine.hpp"
#include "http/api.hpp"

namespace chemin {

/// Throws `Refusal` unless the value of an Authorization field has the token.
void require_admin(std::string_view admin_token, std::string_view authorization);

/// A PUT, a PATCH or a DELETE of `/traffic/v1`, `/prices/v1` or `/realtime/v1`.
struct Update {
    /// Throws `Refusal`. The request must outlive it.
    static Update of(const HttpRequest& request);

    std::string method;
    std::string service;
    std::string profile;  ///< Or the feed.
    std::string options;  ///< Those of the URL.
    std::string_view body;
};

struct UpdateCounts {
    std::size_t applied = 0;  ///< Rows of traffic, or trip updates.
    std::size_t unknown = 0;
    std::size_t alerts = 0;
};

/// The rows of an update of traffic. Throws `Refusal`.
std::vector<SegmentSpeed> speeds_of(const Update& update);

/// Throws `Refusal`.
UpdateCounts apply(Engine& engine, const Update& update, std::size_t json_depth, const Engine::Keeper& keep = {});

/// The rows of traffic that have not ended, as CSV.
std::string list_traffic(const Engine& engine, const HttpRequest& request);

}  // namespace chemin
