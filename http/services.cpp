#include "http/services.hpp"

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "formats/json/replies.hpp"
#include "formats/json/table_writer.hpp"
#include "formats/tiles/road_tile.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using Answer = void (*)(const Engine&, const Request&, Json&);

template <auto Function>
void answer_by(const Engine& engine, const Request& request, Json& json) {
    const auto result = (engine.*Function)(request);
    write_members(json, result, request.options);
    write_data_version(json, result.costing.roads());
}

void answer_table(const Engine& engine, const Request& request, Json& json) {
    TableWriter writer{json, request};
    const TableResult result = engine.table(request, [&](std::span<Cell> row) { writer.add_row(row); });
    writer.finish(result);
    write_data_version(json, result.costing.roads());
}

constexpr auto kAnswers = std::to_array<std::pair<Service, Answer>>({
    {Service::route, answer_by<&Engine::route>},
    {Service::nearest, answer_by<&Engine::nearest>},
    {Service::table, answer_table},
    {Service::trip, answer_by<&Engine::trip>},
    {Service::match, answer_by<&Engine::match>},
    {Service::isochrone, answer_by<&Engine::isochrone>},
    {Service::compare, answer_by<&Engine::compare>},
});

}  // namespace

void answer_service(const Engine& engine, ServiceUrl url, Buffer& body) {
    const auto* found =
        std::ranges::find(kAnswers, url.service, [](const auto& entry) { return name_of(entry.first); });
    if (found == kAnswers.end())
        throw Refusal{Code::invalid_service, fmt::format("Service {} not found", quote(url.service))};
    const Request request = std::move(url.request).read(found->first);
    write_success(body, [&](Json& json) { found->second(engine, request, json); });
}

void answer_tile(const Engine& engine, std::string_view target, Buffer& body) {
    const auto [path, options] = cut(target, '?');
    RequestText request;
    add_url_options(options, request);
    request.expect_only({"profile"});
    const std::string profile = request.options.empty() ? "" : request.options.front().value;
    const TileFrame frame = parse_tile_path(path);
    append(body, write_road_tile(engine.tile(profile, frame.box(), frame.zoom()), frame));
}

}  // namespace chemin
