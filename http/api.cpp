#include "http/api.hpp"

#include <spdlog/spdlog.h>
#include <climits>

#include "http/reply/gzip.hpp"
#include "http/services/admin.hpp"
#include "http/tiles/road_tile.hpp"
#include "support/embedded.hpp"

namespace chemin {
namespace {

using Service = void (*)(const Call&);

constexpr auto kServices = std::to_array<std::pair<std::string_view, Service>>({{"route", serve_route},
                                                                                {"nearest", serve_nearest},
                                                                                {"table", serve_table},
                                                                                {"trip", serve_trip},
                                                                                {"match", serve_match},
                                                                                {"isochrone", serve_isochrone},
                                                                                {"compare", serve_compare}});

Service find_service(std::string_view wanted) {
    for (const auto& [name, service] : kServices) {
        if (name == wanted) return service;
    }
    throw Refusal{Code::invalid_service, fmt::format("Service {} not found", quote(wanted))};
}

unsigned status_of(Code code) {
    switch (code) {
        case Code::unauthorized: return 401;
        case Code::forbidden: return 403;
        case Code::overloaded: return 503;
        default: return 400;
    }
}

/// As in OSRM, a map with one profile answers to any name.
std::size_t served_network(const Map& map, std::string_view profile) {
    return map.networks.size() == 1 ? 0 : find_network(map, profile);
}

/// Nothing if `path` is no file of the web page, or the build has none.
std::optional<HttpReply> serve_page(std::string_view path, Buffer& body) {
    if (!is_one_of(path, {"/", "/app.js", "/app.css"})) return std::nullopt;
    const std::optional<std::string_view> file = embedded_file(path == "/" ? "index.html" : path.substr(1));
    if (!file) return std::nullopt;
    append(body, *file);
    return HttpReply{
        .content_type = path == "/"         ? "text/html; charset=utf-8"
                        : path == "/app.js" ? "text/javascript"
                                            : "text/css",
        .more_fields = "Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; worker-src blob:\r\n"};
}

HttpReply serve_tile(const Map& map, std::string_view target, Buffer& body) {
    const auto [path, query] = cut(target, '?');
    Options options = parse_options(query);
    const std::optional<std::string_view> profile = options.take("profile");
    options.refuse_leftovers();
    append(body, road_tile(map.networks[profile ? served_network(map, *profile) : 0], parse_tile_path(path)));
    return {.content_type = "application/vnd.mapbox-vector-tile"};
}

void write_success(Buffer& body, auto write_members) {
    Json json{body};
    json.object([&] {
        json.member("code", "Ok");
        write_members(json);
    });
}

}  // namespace

HttpReply write_refusal(Buffer& body, unsigned status, std::string_view code, std::string_view message) {
    body.Clear();
    Json json{body};
    json.object([&] {
        json.member("code", code);
        json.member("message", message);
    });
    return {.status = status,
            .more_fields = status == 401   ? "WWW-Authenticate: Bearer\r\n"
                           : status == 503 ? "Retry-After: 1\r\n"
                                           : ""};
}

HttpReply Api::handle(const HttpRequest& request, Buffer& body) {
    body.Clear();
    try {
        constexpr std::size_t kWorthCompressing = 8 << 10;
        Effort::spend((request.target.size() + request.body.size()) / 4);
        HttpReply reply = dispatch(request, body);
        reply.is_gzipped =
            body.GetSize() >= kWorthCompressing && body.GetSize() < INT_MAX && accepts_gzip(request.accepted_codings);
        if (reply.is_gzipped) gzip(body);
        return reply;
    } catch (const Effort::NotQuick&) {
        throw;
    } catch (const Effort::OutOfTime&) {
        return write_refusal(
            body, 400, name_of(Code::too_big),
            fmt::format("The request takes longer than the limit of {} s", site_.limits.query_seconds));
    } catch (const Refusal& refusal) {
        return write_refusal(body, status_of(refusal.code()), name_of(refusal.code()), refusal.what());
    } catch (const std::exception& error) {
        spdlog::error("a request failed: {}", error.what());
        return write_refusal(body, 500, "InternalError", error.what());
    }
}

HttpReply Api::dispatch(const HttpRequest& request, Buffer& body) {
    if (request.method == "OPTIONS")
        return {.status = 204,
                .more_fields =
                    "Access-Control-Allow-Methods: GET, POST\r\nAccess-Control-Allow-Headers: "
                    "*\r\nAccess-Control-Max-Age: 86400\r\n"};
    const std::string_view path = cut(request.target, '?').first;
    const bool is_admin = path.starts_with("/traffic/") || path.starts_with("/prices/");
    if (!(is_admin ? is_one_of(request.method, {"PUT", "DELETE"})
                   : is_one_of(request.method, {"GET", "HEAD", "POST"}))) {
        return write_refusal(body, 405, name_of(Code::invalid_url),
                             fmt::format("Method {} is not allowed here", quote(request.method)));
    }
    if (const std::optional<HttpReply> page = serve_page(path, body)) return *page;
    if (path.starts_with("/tiles/")) return serve_tile(*site_.map.now(), request.target, body);
    if (is_admin) {
        administer(request, body);
    } else if (path == "/health") {
        write_success(body, [](Json& json) { json.member("status", "ok"); });
    } else if (path == "/info" || path == "/") {
        write_success(body, [&](Json& json) { write_info_members(json, *site_.map.now()); });
    } else if (path == "/openapi.json") {
        append(body, *embedded_file("openapi.json"));
    } else if (path == "/metrics") {
        append(body, site_.metrics.report());
        return {.content_type = "text/plain; version=0.0.4; charset=utf-8"};
    } else {
        serve(request, body);
    }
    return {};
}

void Api::serve(const HttpRequest& request, Buffer& body) {
    const bool is_cached =
        site_.cache_megabytes > 0 && request.method == "GET" && request.target.starts_with("/route/");
    if (const std::string* known = is_cached ? cache_.find(site_.map.now(), request.target) : nullptr) {
        ++site_.metrics.cache_hits;
        return append(body, *known);
    }
    Query query = parse_url(request.target);
    if (request.method == "POST") parse_body(request.body, query, site_.limits);
    answer(query, body);
    if (is_cached) cache_.keep(request.target, text_of(body));
}

void Api::answer(Query& query, Buffer& body) {
    const Service service = find_service(query.service);
    const std::shared_ptr<const Map> map = site_.map.now();
    const std::size_t index = served_network(*map, query.profile);
    const Network& network = map->networks[index];
    workspaces_.resize(map->networks.size());
    if (!network.roads)
        throw Refusal{Code::invalid_service,
                      "This map is a plain graph with no roads; use 'chemin route' or 'chemin batch'"};
    const Costing costing{network, take_wishes(query, site_.limits)};
    workspaces_[index].router.take_settled();
    write_success(body, [&](Json& json) { service({query, costing, site_.limits, workspaces_[index], json}); });
}

void Api::administer(const HttpRequest& request, Buffer& body) {
    require_admin(site_, request.authorization);
    Effort::spend_much();
    Query query = parse_url(request.target);
    const std::shared_ptr<const Map> map = site_.map.now();
    const std::string& profile = map->networks[served_network(*map, query.profile)].name;
    const std::string_view content = request.method == "PUT" ? request.body : "";
    if (query.service == "prices" && !content.empty()) parse_body(content, query, site_.limits);
    if (query.service == "traffic" || request.method == "DELETE") query.options.refuse_leftovers();
    write_success(body, [&](Json& json) {
        query.service == "traffic" ? put_traffic(site_.map, profile, content, json)
                                   : put_prices(site_.map, profile, query, json);
    });
}

}  // namespace chemin
