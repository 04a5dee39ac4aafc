#include "http/api.hpp"

#include <spdlog/spdlog.h>
#include <climits>

#include "engine/engine.hpp"
#include "engine/method/weight_cache.hpp"
#include "formats/input/option_reader.hpp"
#include "formats/json/answers.hpp"
#include "formats/json/replies.hpp"
#include "http/gzip.hpp"
#include "http/services.hpp"
#include "http/state_folder.hpp"
#include "http/updates.hpp"
#include "support/embedded.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

unsigned status_of(Code code) {
    switch (code) {
        case Code::unauthorized: return 401;
        case Code::forbidden: return 403;
        case Code::overloaded: return 503;
        default: return 400;
    }
}

bool is_fleet(const HttpRequest& request) {
    return is_one_of(cut(request.target, '?').first, {"/fleet/v1", "/fleet/v1/"});
}

/// OSRM's protocol gives 400 to all that is shaped like its URLs, so those count as known.
bool is_known_path(std::string_view path) {
    const auto [service, rest] = cut(cut(path, '/').second, '/');
    const auto [version, after_version] = cut(rest, '/');
    if (is_one_of(service, {"search", "fleet"})) return version == "v1" && after_version.empty();
    if (service == "reverse") return version == "v1";
    return named<Service>(kServiceNames, service) || is_one_of(service, {"tiles", "traffic", "prices", "realtime"}) ||
           (version == "v1" && after_version.find('/') != std::string_view::npos) ||
           is_one_of(path, {"/", "/app.js", "/app.css", "/health", "/info", "/metrics", "/openapi.json"});
}

/// The field that lists the methods of the request's target.
std::string_view allow_field(const HttpRequest& request) {
    if (is_fleet(request)) return "Allow: OPTIONS, POST\r\n";
    if (!request.is_update()) return "Allow: OPTIONS, GET, HEAD, POST\r\n";
    return request.target.starts_with("/traffic/") ? "Allow: OPTIONS, GET, HEAD, PUT, PATCH, DELETE\r\n"
                                                   : "Allow: OPTIONS, PUT, DELETE\r\n";
}

bool lists_method(std::string_view field, std::string_view method) {
    for (auto parts = cut(cut(field, ':').second, ','); !parts.first.empty(); parts = cut(parts.second, ',')) {
        if (trim(parts.first) == method) return true;
    }
    return false;
}

HttpReply with_fields(HttpReply reply, std::string_view fields) {
    reply.more_fields = fields;
    return reply;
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

}  // namespace

HttpReply write_refusal(Buffer& body, unsigned status, std::string_view code, std::string_view message) {
    body.Clear();
    write_failure(body, code, message);
    return {.status = status,
            .more_fields = status == 401   ? "WWW-Authenticate: Bearer\r\n"
                           : status == 503 ? "Retry-After: 1\r\n"
                                           : ""};
}

Api::Api(Engine& engine, ApiSettings settings)
    : engine_{engine}, settings_{std::move(settings)}, cache_{settings_.cache_bytes} {
    if (!settings_.state_folder.empty())
        state_ = std::make_unique<StateFolder>(engine, settings_.state_folder, settings_.limits.json_depth);
}

Api::~Api() = default;

UpdateCounts Api::commit(const Update& update) {
    return state_ ? state_->commit(update) : apply(engine_, update, settings_.limits.json_depth);
}

HttpReply Api::answer_update(const HttpRequest& request, Buffer& body) {
    WorkLimit::before_long_work();
    if (is_one_of(request.method, {"GET", "HEAD"})) {
        append(body, list_traffic(engine_, request));
        return {.content_type = "text/csv; charset=utf-8"};
    }
    const Stopwatch watch;
    const Update update = Update::of(request);
    const UpdateCounts counts = commit(update);
    write_success(body, [&](Json& json) {
        if (update.service != "prices") {
            json.member(update.service == "traffic" ? "applied" : "trips", counts.applied);
            json.member("unknown", counts.unknown);
        }
        if (update.service == "realtime") json.member("alerts", counts.alerts);
        json.member("seconds", Rounded<4>{watch.seconds()});
    });
    return {};
}

std::chrono::seconds Api::time_limit(const HttpRequest& request) const {
    return std::chrono::seconds{request.is_update() ? settings_.limits.update_seconds : settings_.limits.query_seconds};
}

HttpReply Api::handle(const HttpRequest& request, Buffer& body) {
    body.Clear();
    try {
        constexpr std::size_t kWorthCompressing = 8 << 10;
        HttpReply reply = engine_.read([&](const Transaction& map) { return admit(map, request, body); });
        reply.is_gzipped =
            body.GetSize() >= kWorthCompressing && body.GetSize() < INT_MAX && accepts_gzip(request.accepted_codings);
        if (reply.is_gzipped) gzip(body);
        return reply;
    } catch (const WorkLimit::NotQuick&) {
        throw;
    } catch (const WorkLimit::OutOfTime&) {
        return write_refusal(
            body, 400, name_of(Code::too_big),
            fmt::format("The request takes longer than the limit of {} s", time_limit(request).count()));
    } catch (const ChangedFile&) {
        return write_refusal(body, 503, name_of(Code::overloaded), "The map file was overwritten while it was in use");
    } catch (const Refusal& refusal) {
        return write_refusal(body, status_of(refusal.code()), name_of(refusal.code()), refusal.what());
    } catch (const std::exception& error) {
        spdlog::error("a request failed: {}", error.what());
        return write_refusal(body, 500, "InternalError", error.what());
    }
}

/// Checks what the head alone decides, and unpacks the body.
HttpReply Api::admit(const Transaction& map, HttpRequest request, Buffer& body) {
    if (request.method == "OPTIONS")
        return {.status = 204,
                .more_fields =
                    "Access-Control-Allow-Methods: GET, POST\r\nAccess-Control-Allow-Headers: "
                    "*\r\nAccess-Control-Max-Age: 86400\r\n"};
    if (const std::string_view path = cut(request.target, '?').first; !is_known_path(path))
        return write_refusal(body, 404, name_of(Code::invalid_url), fmt::format("There is nothing at {}", quote(path)));
    if (const std::string_view allow = allow_field(request); !lists_method(allow, request.method)) {
        const std::string complaint = fmt::format("Method {} is not allowed here", quote(request.method));
        return with_fields(write_refusal(body, 405, name_of(Code::invalid_url), complaint), allow);
    }
    if (request.is_update()) require_admin(settings_.admin_token, request.authorization);
    const std::string coding = request.body.empty() ? "" : lower_case(trim(request.coding));
    std::optional<std::string> unpacked;
    if (is_one_of(coding, {"gzip", "x-gzip"})) {
        const std::size_t limit = settings_.limits.body_bytes;
        if (unpacked = gunzip(request.body, limit); !unpacked)
            return write_refusal(body, 413, name_of(Code::too_big),
                                 fmt::format("The body exceeds {} bytes when it is unpacked", limit));
        request.body = *unpacked;
    } else if (!is_one_of(coding, {"", "identity"})) {
        const std::string complaint = fmt::format("The body's encoding {} is not supported; use gzip", quote(coding));
        return with_fields(write_refusal(body, 415, name_of(Code::not_implemented), complaint),
                           "Accept-Encoding: gzip\r\n");
    }
    WorkLimit::spend((request.target.size() + request.body.size()) / 4);
    return dispatch(map, request, body);
}

HttpReply Api::dispatch(const Transaction& map, const HttpRequest& request, Buffer& body) {
    const std::string_view path = cut(request.target, '?').first;
    if (const std::optional<HttpReply> page = serve_page(path, body)) return *page;
    if (path.starts_with("/tiles/")) {
        answer_tile(map, request.target, body);
        return {.content_type = "application/vnd.mapbox-vector-tile"};
    }
    if (is_fleet(request)) return answer_fleet(map, request, body);
    if (request.is_update()) return answer_update(request, body);
    if (path == "/health" && state_ && !state_->is_caught_up())
        return write_refusal(body, 503, name_of(Code::overloaded),
                             "The state folder cannot be read, so updates may be missing");
    if (path.starts_with("/search/") || path.starts_with("/reverse/")) {
        answer_search(map, settings_.limits, request, body);
    } else if (path == "/health") {
        write_success(body, [](Json& json) { json.member("status", "ok"); });
    } else if (path == "/info" || path == "/") {
        write_success(body, [&](Json& json) { write_info_members(json, map.snapshot()); });
    } else if (path == "/openapi.json") {
        append(body, *embedded_file("openapi.json"));
    } else if (path == "/metrics") {
        append(body, metrics_.report({cache_.bytes(), engine_.weight_cache().statistics()}));
        return {.content_type = "text/plain; version=0.0.4; charset=utf-8"};
    } else {
        serve(map, request, body);
    }
    return {};
}

void Api::serve(const Transaction& map, const HttpRequest& request, Buffer& body) {
    const bool is_cached =
        settings_.cache_bytes > 0 && request.method == "GET" && request.target.starts_with("/route/");
    const std::uint64_t generation = map.snapshot().generation;
    if (is_cached && cache_.append_reply(generation, request.target, body)) return metrics_.count_cache_hit();
    if (answer_service(map, settings_.limits, request, body) && is_cached)
        cache_.keep(generation, request.target, text_of(body));
}

}  // namespace chemin
