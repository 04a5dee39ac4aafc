#include "http/api.hpp"

#include <spdlog/spdlog.h>

#include "support/embedded.hpp"

namespace chemin {
namespace {

using Service = void (*)(const Call&);

constexpr auto kServices = std::to_array<std::pair<std::string_view, Service>>({{"route", serve_route},
                                                                                {"nearest", serve_nearest},
                                                                                {"table", serve_table},
                                                                                {"trip", serve_trip},
                                                                                {"match", serve_match},
                                                                                {"isochrone", serve_isochrone}});

Service find_service(std::string_view wanted) {
    for (const auto& [name, service] : kServices) {
        if (name == wanted) return service;
    }
    throw Refusal{Code::invalid_service, fmt::format("Service {} not found", quote(wanted))};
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
    return {status};
}

HttpReply Api::handle(const HttpRequest& request, Buffer& body) {
    body.Clear();
    try {
        return dispatch(request, body);
    } catch (const Refusal& refusal) {
        return write_refusal(body, 400, name_of(refusal.code()), refusal.what());
    } catch (const std::exception& error) {
        spdlog::error("a request failed: {}", error.what());
        return write_refusal(body, 500, "InternalError", error.what());
    }
}

HttpReply Api::dispatch(const HttpRequest& request, Buffer& body) {
    if (!is_one_of(request.method, {"GET", "HEAD", "POST"})) {
        return write_refusal(body, 405, name_of(Code::invalid_url),
                             fmt::format("Method {} is not allowed here", quote(request.method)));
    }
    const std::string_view path = cut(request.target, '?').first;
    if (path == "/health") {
        write_success(body, [](Json& json) { json.member("status", "ok"); });
    } else if (path == "/info" || path == "/") {
        write_success(body, [&](Json& json) { write_info_members(json, map_); });
    } else if (path == "/openapi.json") {
        append(body, *embedded_file("openapi.json"));
    } else {
        Query query = parse_url(request.target);
        if (request.method == "POST") parse_body(request.body, query);
        answer(query, body);
    }
    return {};
}

void Api::answer(Query& query, Buffer& body) {
    const Service service = find_service(query.service);
    // As in OSRM, a map with one profile answers to any name.
    const std::size_t index = map_.networks.size() == 1 ? 0 : find_network(map_, query.profile);
    const Network& network = map_.networks[index];
    if (!network.roads)
        throw Refusal{Code::invalid_service,
                      "This map is a plain graph with no roads; use 'chemin route' or 'chemin batch'"};
    const Costing costing{network, take_wishes(query)};
    workspaces_[index].router.take_settled();
    write_success(body, [&](Json& json) { service({query, costing, limits_, workspaces_[index], json}); });
}

}  // namespace chemin
