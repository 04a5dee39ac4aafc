#include "http/services/admin.hpp"

#include "http/request/common_options.hpp"
#include "routing/refusal.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Its time depends on the length of `offered` alone.
bool is_secret(std::string_view offered, std::string_view secret) {
    volatile std::size_t difference = offered.size() ^ secret.size();
    for (std::size_t i = 0; i < offered.size(); ++i)
        difference = difference | static_cast<unsigned char>(offered[i] ^ secret[i % secret.size()]);
    return difference == 0;
}

}  // namespace

void require_admin(const Site& site, std::string_view authorization) {
    if (site.admin_token.empty())
        throw Refusal{Code::forbidden, "This route is off; start the server with --admin-token-file"};
    const auto [scheme, token] = cut(authorization, ' ');
    if (lower_case(scheme) != "bearer" || !is_secret(trim(token), site.admin_token)) {
        throw Refusal{Code::unauthorized, "This route needs 'Authorization: Bearer' with the admin token"};
    }
}

void put_traffic(LiveMap& map, const std::string& profile, std::string_view body, Json& json) {
    const Stopwatch watch;
    std::vector<SegmentSpeed> speeds;
    try {
        speeds = parse_speeds(body, "The speeds");
    } catch (const Error& error) {
        throw Refusal{Code::invalid_value, error.what()};
    }
    const std::size_t rows = speeds.size();
    const std::size_t applied = map.set_speeds(profile, std::move(speeds));
    json.member("applied", applied);
    json.member("unknown", rows - applied);
    json.member("seconds", Rounded<4>{watch.seconds()});
}

void put_prices(LiveMap& map, const std::string& profile, Query& query, Json& json) {
    const Stopwatch watch;
    const LiveMap::Prices prices = take_prices(query.options);
    query.options.refuse_leftovers();
    map.set_prices(profile, prices);
    json.member("seconds", Rounded<4>{watch.seconds()});
}

}  // namespace chemin
