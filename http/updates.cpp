#include "http/updates.hpp"

#include "engine/engine.hpp"
#include "formats/input/option_reader.hpp"
#include "formats/input/speed_file.hpp"
#include "formats/json/replies.hpp"
#include "http/url.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// Its time depends on the length of `offered` alone, so it tells nothing of how much of the secret was right.
bool is_secret(std::string_view offered, std::string_view secret) {
    volatile std::size_t difference = offered.size() ^ secret.size();
    for (std::size_t i = 0; i < offered.size(); ++i)
        difference = difference | static_cast<unsigned char>(offered[i] ^ secret[i % secret.size()]);
    return difference == 0;
}

UpdateCounts update_traffic(Engine& engine, const Update& update, const Engine::Keeper& keep) {
    const std::vector<SegmentSpeed> speeds = speeds_of(update);
    const std::size_t applied = update.method == "PATCH" ? engine.patch_speeds(update.profile, speeds, keep)
                                                         : engine.set_speeds(update.profile, speeds, keep);
    return {applied, speeds.size() - applied};
}

UpdateCounts update_realtime(Engine& engine, const Update& update, const Engine::Keeper& keep) {
    if (update.method == "DELETE") {
        engine.clear_realtime(update.profile, keep);
        return {};
    }
    RealtimeMessage message{update.profile, std::string{update.body}};
    for_each_url_option(update.options, [&](std::string_view name, std::string_view value) {
        const std::optional<double> number =
            value == "unlimited" ? std::numeric_limits<double>::infinity() : parse_number<double>(value);
        if (!is_one_of(name, {"max_age", "received"})) option::refuse_unknown(name);
        if (!number)
            throw Refusal{Code::invalid_value,
                          fmt::format("{} must be seconds or unlimited, not {}", name, quote(value))};
        if (name == "max_age") message.max_age = *number;
        if (name == "received") option::Number{0, 1e10}.check(name, *number);
        if (name == "received") message.received = transit::Time{std::chrono::seconds{std::llrint(*number)}};
    });
    const api::RealtimeCounts counts = engine.set_realtime(std::move(message), keep);
    return {counts.trips, counts.unknown, counts.alerts};
}

}  // namespace

void require_admin(std::string_view admin_token, std::string_view authorization) {
    if (admin_token.empty())
        throw Refusal{Code::forbidden, "This route is off; start the server with --admin-token-file"};
    const auto [scheme, token] = cut(authorization, ' ');
    if (lower_case(scheme) != "bearer" || !is_secret(trim(token), admin_token))
        throw Refusal{Code::unauthorized, "This route needs 'Authorization: Bearer' with the admin token"};
}

Update Update::of(const HttpRequest& request) {
    const auto [path, options] = cut(request.target, '?');
    const ServiceUrl url = is_one_of(path, {"/traffic/v1", "/traffic/v1/"})
                               ? ServiceUrl{"traffic", std::string{Engine::kMotorProfiles}, {}, options}
                           : is_one_of(path, {"/realtime/v1", "/realtime/v1/"})
                               ? ServiceUrl{"realtime", {}, {}, options}
                               : parse_service_url(request.target);
    const bool is_delete = request.method == "DELETE";
    // A script whose file is missing sends no body, and does not mean to clear everything.
    if (request.method.starts_with('P') && trim(request.body).empty() && url.options.empty())
        throw Refusal{Code::invalid_value,
                      fmt::format("The {} has no body; to clear the {}, use DELETE", request.method, url.service)};
    if (url.service == "traffic" || is_delete)
        for_each_url_option(url.options, [](std::string_view name, std::string_view) { option::refuse_unknown(name); });
    Update update{std::string{request.method}, url.service, url.profile, std::string{url.options},
                  is_delete ? "" : request.body};
    // So that a replica which starts later does not take the message for a new one.
    if (url.service == "realtime") update.options += fmt::format("&received={}", present().count / Duration::kPerUnit);
    return update;
}

std::vector<SegmentSpeed> speeds_of(const Update& update) try {
    if (update.method == "DELETE") return {};
    return parse_speeds(update.body, "The speeds", update.method == "PATCH" ? SpeedFile::patch : SpeedFile::whole);
} catch (const Error& error) {
    throw Refusal{Code::invalid_value, error.what()};
}

UpdateCounts apply(Engine& engine, const Update& update, std::size_t json_depth, const Engine::Keeper& keep) {
    if (update.service == "traffic") return update_traffic(engine, update, keep);
    if (update.service == "realtime") return update_realtime(engine, update, keep);
    api::Prices prices;
    OptionReader reader{{&prices}};
    read_url_options(update.options, reader);
    if (!trim(update.body).empty()) reader.read_object(trim(update.body), json_depth);
    engine.set_prices(update.profile, prices, keep);
    return {};
}

std::string list_traffic(const Engine& engine, const HttpRequest& request) {
    std::vector<SegmentSpeed> speeds = engine.speeds(Update::of(request).profile);
    const std::shared_ptr<const Snapshot> snapshot = engine.snapshot();
    const std::optional<LiveRoads>& roads = snapshot->profiles.front().network().roads;
    // A row with local times has ended once it has in all the map's zones.
    std::erase_if(speeds, [&, now = present()](const SegmentSpeed& speed) {
        if (!speed.end) return false;
        for (const ZoneId zone : IdRange<ZoneId>{roads.value().zone_count()}) {
            if (instant_of(zone_named(roads->zone_name(zone)).resolve(*speed.end)) > now) return false;
        }
        return true;
    });
    return spell_speeds(speeds);
}

}  // namespace chemin
