#include "http/services.hpp"

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/fleet/problem_reader.hpp"
#include "formats/json/answers.hpp"
#include "formats/tiles/vector_tile.hpp"
#include "support/text.hpp"

namespace chemin {

void answer_service(const Engine& engine, ServiceUrl url, Buffer& body) {
    const std::optional<Service> service = named<Service>(kServiceNames, url.service);
    if (!service || !has_answer(*service))
        throw Refusal{Code::invalid_service, fmt::format("Service {} not found", quote(url.service))};
    write_answer(body, engine, *service, std::move(url.request).read(*service));
}

void answer_tile(const Engine& engine, std::string_view target, Buffer& body) {
    const auto [path, options] = cut(target, '?');
    RequestText request;
    add_url_options(options, request);
    request.expect_only({"profile"});
    const std::string profile = request.options.empty() ? "" : request.options.front().value;
    const TileFrame frame = parse_tile_path(path);
    append(body, write_vector_tile(engine.tile(profile, frame.box(), frame.zoom()), frame));
}

unsigned answer_fleet(const Engine& engine, std::string_view target, std::string_view problem, Buffer& body) try {
    RequestText options;
    add_url_options(cut(target, '?').second, options);
    Progress unseen;
    write_fleet_answer(body, &engine, problem, read_fleet_options(options), {unseen});
    return 200;
} catch (const Refusal& refusal) {
    write_fleet_refusal(body, refusal);
    return 400;
}

}  // namespace chemin
