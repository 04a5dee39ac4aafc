#include "http/services.hpp"

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "formats/fleet/answer.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/json/answers.hpp"
#include "formats/tiles/vector_tile.hpp"
#include "http/url.hpp"
#include "routing/geocoding/geocoder.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {

bool answer_service(const Transaction& map, const ServerLimits& limits, const HttpRequest& request, Buffer& body) {
    ServiceUrl url = parse_service_url(request.target);
    const std::optional<Service> service = named<Service>(kServiceNames, url.service);
    if (!service || !has_answer(*service))
        throw Refusal{Code::invalid_service, fmt::format("Service {} not found", quote(url.service))};
    Request asked{std::move(url.profile)};
    if (kWithRoutes.has(*service)) asked.overview = "simplified";
    OptionReader reader{{&asked, service}};
    read_url_options(url.options, reader);
    if (request.method == "POST") reader.read_object(request.body, limits.json_depth, &url.places);
    option::expect_full_lists(asked, url.places.size());
    write_answer(body, map, *service, url.places, asked);
    // What a time means changes as it passes: `now` moves on, and so does the reach of live traffic.
    return !has_time(asked);
}

void answer_search(const Transaction& map, const ServerLimits& limits, const HttpRequest& request, Buffer& body) {
    const auto [path, options] = cut(request.target, '?');
    const bool is_reverse = path.starts_with("/reverse/");
    SearchRequest asked;
    if (is_reverse) asked.limit = 1;
    OptionReader reader{{&asked}};
    read_url_options(options, reader);
    if (request.method == "POST") reader.read_object(request.body, limits.json_depth);
    is_reverse ? write_answer(body, map, parse_reverse_path(path), asked) : write_answer(body, map, asked);
}

void answer_tile(const Transaction& map, std::string_view target, Buffer& body) {
    const auto [path, options] = cut(target, '?');
    std::string profile;
    for_each_url_option(options, [&](std::string_view name, std::string_view value) {
        if (name != "profile") option::refuse_unknown(name);
        profile = value;
    });
    append(body, vector_tile(map, profile, parse_tile_path(path)));
}

HttpReply answer_fleet(const Transaction& map, const HttpRequest& request, Buffer& body) try {
    // For each `FleetFormat`.
    constexpr auto kContentTypes = std::to_array<std::string_view>(
        {HttpReply{}.content_type, "text/csv; charset=utf-8", "application/geo+json", "application/gpx+xml",
         "image/svg+xml", "text/html; charset=utf-8", "text/plain; charset=utf-8"});
    WorkLimit::before_long_work();
    FleetOptions options;
    OptionReader reader{{&options}};
    read_url_options(cut(request.target, '?').second, reader);
    return {.content_type =
                kContentTypes.at(static_cast<std::size_t>(write_fleet_answer(body, &map, request.body, options)))};
} catch (const Refusal& refusal) {
    write_fleet_refusal(body, refusal);
    return {.status = 400};
}

}  // namespace chemin
