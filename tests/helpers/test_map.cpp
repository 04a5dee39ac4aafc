#include "tests/helpers/test_map.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cli/import_summary.hpp"
#include "engine/engine.hpp"
#include "http/api.hpp"
#include "support/text.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {

TestMap::TestMap(const std::vector<std::string>& files, const std::string& profile,
                 const std::vector<std::string>& overrides, const Extras& extras) {
    const Scratch scratch;
    ImportOptions options{.profiles{profile}, .set = overrides};
    std::vector<std::filesystem::path> inputs;
    inputs.reserve(files.size());
    for (const std::string& xml : files)
        inputs.emplace_back(scratch.write(std::to_string(inputs.size()) + ".osm", xml));
    if (!extras.speeds.empty()) options.speeds = scratch.write("speeds.csv", extras.speeds);
    options.elevation.assign(extras.elevation.begin(), extras.elevation.end());
    std::ostringstream summary;
    const BuiltMap built = build_map(inputs, options, Progress::unseen());
    print_import_summary(built, summary);
    map_ = built.map;
    summary_ = summary.str();
    engine_ = std::make_unique<Engine>(
        Snapshot::of(map_), EngineSettings{.limits = RequestLimits::of_server(), .answers_to_any_profile = true});
    api_ = std::make_unique<Api>(*engine_, ApiSettings{.admin_token = "secret"});
}

TestMap::~TestMap() = default;

Reply TestMap::send(const std::string& method, const std::string& target, const std::string& body) const {
    Buffer buffer;
    api_->handle({method, target, body, "Bearer secret"}, buffer);
    return Reply{text_of(buffer)};
}

Reply TestMap::ask(const std::string& service, const std::vector<Coordinate>& places,
                   const std::string& options) const {
    return get(fmt::format("/{}/v1/driving/{}?{}", service, spell(places), options));
}

std::string spell(const std::vector<Coordinate>& places, char separator) {
    std::string text;
    for (const Coordinate place : places) text += fmt::format("{}{:.7f},{:.7f}", separator, place.lon(), place.lat());
    return text.substr(1);
}

std::map<char, Coordinate> Drawing::marks() const {
    std::map<char, Coordinate> found;
    Vector pen;
    for (const char mark : picture) {
        if (std::isalnum(mark) != 0) found[mark] = Plane{origin}.unproject(pen);
        pen = mark == '\n' ? Vector{0, pen.y - step} : pen + Vector{step / 2, 0};
    }
    return found;
}

std::string Drawing::xml() const {
    std::string elements;
    for (const auto& [mark, place] : marks()) {
        if (std::isalpha(mark) != 0) elements += osm_node(mark, place, nodes.contains(mark) ? nodes.at(mark) : "");
    }
    std::map<std::string, long, std::less<>> way_ids;
    for (const auto& [letters, tags] : ways) {
        way_ids[letters] = std::ssize(way_ids) + 1;
        elements += osm_way(way_ids[letters], {letters.begin(), letters.end()}, tags);
    }
    long relation_id = 0;
    for (const auto& [list, tags] : relations) {
        std::vector<OsmMember> members;
        for (const std::string_view member : split(list, ' ')) {
            const auto [role, name] = cut(member, '=');
            const bool is_node = name.size() == 1;
            members.push_back(
                {is_node ? "node" : "way", is_node ? name.front() : way_ids.at(std::string{name}), std::string{role}});
        }
        elements += osm_relation(++relation_id, members, tags);
    }
    return osm_file(elements);
}

DrawnMap::DrawnMap(const Drawing& drawing)
    : TestMap{{drawing.xml()}, drawing.profile, drawing.overrides, drawing.extras}, marks_{drawing.marks()} {}

std::vector<Coordinate> DrawnMap::places(std::string_view marks) const {
    std::vector<Coordinate> found;
    for (const char mark : marks) found.push_back(marks_.at(mark));
    return found;
}

std::string DrawnMap::path(const char* marks, const std::string& options) const {
    const Reply reply = ask("route", marks, "overview=full&geometries=geojson&" + options);
    return reply.has("routes") ? marks_along(reply["routes"][0]["geometry"]) : reply["code"].text();
}

std::string DrawnMap::marks_along(const Reply& geojson_line) const {
    std::string along;
    for (const Reply& point : geojson_line["coordinates"].items()) {
        const auto found = std::ranges::find_if(
            marks_, [&](const auto& mark) { return metres_between(mark.second, point.place()) < 1; });
        const char mark = found == marks_.end() ? '?' : found->first;
        if (!along.ends_with(mark)) along += mark;
    }
    return along;
}

}  // namespace chemin::test
