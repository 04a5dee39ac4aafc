#pragma once

#include "http/reply/json.hpp"
#include "http/request/query.hpp"
#include "http/site.hpp"

namespace chemin {

/// Throws `Refusal` unless the value of an Authorization field holds the site's token.
void require_admin(const Site& site, std::string_view authorization);

// These replace what was set before, and write the members of the reply. An empty body sets nothing.
void put_traffic(LiveMap& map, const std::string& profile, std::string_view body, Json& json);
void put_prices(LiveMap& map, const std::string& profile, Query& query, Json& json);

}  // namespace chemin
