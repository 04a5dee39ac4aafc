#include "formats/json/answers.hpp"

#include <cassert>

#include "engine/engine.hpp"
#include "engine/transit/journey.hpp"
#include "formats/json/geojson.hpp"
#include "formats/json/replies.hpp"
#include "formats/json/table_writer.hpp"
#include "routing/geocoding/geocoder.hpp"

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
    {Service::journey, answer_by<&Engine::journey>},
});

Answer answer_of(Service service) {
    const auto* found = std::ranges::find(kAnswers, service, &std::pair<Service, Answer>::first);
    return found == kAnswers.end() ? nullptr : found->second;
}

}  // namespace

bool has_answer(Service service) { return answer_of(service) != nullptr; }

void write_answer(Buffer& body, const Engine& engine, Service service, const Request& request) {
    assert(has_answer(service));
    write_success(body, [&](Json& json) { answer_of(service)(engine, request, json); });
}

void write_answer(Buffer& body, const Engine& engine, const SearchRequest& request) {
    const std::vector<FoundPlace> places = engine.search(request);
    write_success(body, [&](Json& json) {
        json.member("type", "FeatureCollection");
        json.key("features").array([&] {
            for (const FoundPlace& place : places) {
                const auto write_properties = [&] {
                    json.member("name", place.name);
                    json.member("kind", place.kind);
                    if (!place.town.empty()) json.member("town", place.town);
                };
                write_feature(json, write_properties, [&] { write_point(json, place.location); });
            }
        });
    });
}

}  // namespace chemin
