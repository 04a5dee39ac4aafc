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

void update_traffic(Engine& engine, const std::string& profile, const HttpRequest& request, Json& json) {
    const SpeedFile kind = request.method == "PATCH" ? SpeedFile::patch : SpeedFile::whole;
    std::vector<SegmentSpeed> speeds;
    try {
        if (request.method != "DELETE") speeds = parse_speeds(request.body, "The speeds", kind);
    } catch (const Error& error) {
        throw Refusal{Code::invalid_value, error.what()};
    }
    const std::size_t rows = speeds.size();
    const std::size_t applied =
        kind == SpeedFile::patch ? engine.patch_speeds(profile, speeds) : engine.set_speeds(profile, std::move(speeds));
    json.member("applied", applied);
    json.member("unknown", rows - applied);
}

}  // namespace

void require_admin(std::string_view admin_token, std::string_view authorization) {
    if (admin_token.empty())
        throw Refusal{Code::forbidden, "This route is off; start the server with --admin-token-file"};
    const auto [scheme, token] = cut(authorization, ' ');
    if (lower_case(scheme) != "bearer" || !is_secret(trim(token), admin_token))
        throw Refusal{Code::unauthorized, "This route needs 'Authorization: Bearer' with the admin token"};
}

void answer_update(Engine& engine, const ApiSettings& settings, const HttpRequest& request, Buffer& body) {
    WorkLimit::before_long_work();
    const Stopwatch watch;
    const ServiceUrl url = parse_service_url(request.target);
    const bool is_delete = request.method == "DELETE";
    const std::string_view content = is_delete ? "" : trim(request.body);
    // A script whose file is missing sends no body, and does not mean to clear everything.
    if (!is_delete && content.empty() && url.options.empty())
        throw Refusal{Code::invalid_value,
                      fmt::format("The {} has no body; to clear the {}, use DELETE", request.method, url.service)};
    if (url.service == "traffic" || is_delete)
        for_each_url_option(url.options, [](std::string_view name, std::string_view) { option::refuse_unknown(name); });

    write_success(body, [&](Json& json) {
        if (url.service == "traffic") {
            update_traffic(engine, url.profile, request, json);
        } else {
            api::Prices prices;
            OptionReader reader{{&prices}};
            read_url_options(url.options, reader);
            if (!content.empty()) reader.read_object(content, settings.limits.json_depth);
            engine.set_prices(url.profile, prices);
        }
        json.member("seconds", Rounded<4>{watch.seconds()});
    });
}

}  // namespace chemin
