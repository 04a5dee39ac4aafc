#include "tests/fuzz/targets.hpp"

#include <rapidjson/document.h>

#include "engine/engine.hpp"
#include "engine/fleet/fleet.hpp"
#include "engine/map_builder.hpp"
#include "formats/fleet/stop_file.hpp"
#include "formats/fleet/vrplib.hpp"
#include "formats/input/place_file.hpp"
#include "formats/input/scenario_file.hpp"
#include "formats/input/speed_file.hpp"
#include "formats/input/tntp.hpp"
#include "formats/svg/flow_picture.hpp"
#include "formats/svg/motion_picture.hpp"
#include "http/api.hpp"
#include "import/demo_town.hpp"
#include "import/dimacs.hpp"
#include "import/speeds/learnt_speeds.hpp"
#include "import/speeds/speed_history.hpp"
#include "import/tags/node_rules.hpp"
#include "import/tags/time_conditions.hpp"
#include "import/tags/way_rules.hpp"
#include "store/map_file.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "support/time_zone.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

std::string as_file(const std::string& name, std::string_view content) {
    static const Scratch scratch;
    return scratch.write(name, content);
}

bool ask(const HttpRequest& request) {
    static Engine engine{Snapshot::of(build_map(std::array{std::filesystem::path{as_file("town.osm", demo_town())}},
                                                {.profiles{"car", "foot"}, .gtfs{CHEMIN_SOURCE_DIR "/data/demo-gtfs"}},
                                                Progress::unseen())
                                          .map),
                         {.limits = RequestLimits::of_server()}};
    static Api api{engine, {.admin_token = "secret"}};
    Buffer body;
    const WorkLimit work_limit = WorkLimit::within(std::chrono::seconds{2});
    const HttpReply reply = api.handle(request, body);
    rapidjson::Document document;
    document.Parse<rapidjson::kParseValidateEncodingFlag>(body.GetString(), body.GetSize());
    if (reply.status == 500 || (reply.content_type.starts_with("application/json") && document.HasParseError()))
        throw std::logic_error{std::string{text_of(body)}};
    return reply.status == 200;
}

/// Gives the server a message, asks for a journey that it may change, and takes it back.
bool update_timetable(std::string_view message) {
    const auto send = [](std::string_view method, std::string_view target, std::string_view body) {
        return ask({.method = method, .target = target, .body = body, .authorization = "Bearer secret"});
    };
    const bool is_accepted = send("PUT", "/realtime/v1?max_age=unlimited", message);
    ask({"GET", "/journey/v1/foot?stops=north;hill&depart_at=2026-03-04T08:00"});
    send("DELETE", "/realtime/v1", {});
    return is_accepted;
}

/// Keys and values in turn, each on its own line.
void read_tags(std::string text) {
    static const std::array profiles{load_profile("car"), load_profile("truck"), load_profile("bike"),
                                     load_profile("foot")};
    std::ranges::replace(text, '\n', '\0');
    for (const Profile& profile : profiles) {
        read_way({text, {}}, {"de"}, profile);
        read_node({text, {}}, {"de"}, profile);
    }
}

void read_csv(std::string_view text) {
    parse_integer_cell(text);
    try {
        parse_speeds(text, "speeds");
    } catch (const Error&) {
        PlaceFile::parse(text, "places");
    }
}

/// Files of a feed, each after a `#` and its name.
bool read_feed(std::string_view input) {
    const Scratch feed;
    for (const std::string_view file : split(input, '#')) {
        const auto [name, content] = cut(file, '\n');
        if (!name.empty() && name.find('/') == std::string_view::npos) feed.write(std::string{name}, content);
    }
    Progress silent;
    std::vector<transit::FeedSummary> summaries;
    const transit::Timetable timetable =
        transit::read_gtfs(std::array{std::filesystem::path{feed.path("")}}, summaries, silent);
    return summaries.front().trips > 0;
}

/// A grid, and after a `|` its tasks.
bool move_travellers(std::string_view input) {
    const auto [grid, tasks] = cut(input, '|');
    const Scenario scenario = read_scenario(as_file("grid.map", grid), as_file("tasks.scen", tasks), {});
    Progress silent;
    MotionPicture picture;
    const auto take_frame = [&](double /*seconds*/, std::span<const AgentPlace> frame) { picture.add(frame); };
    picture.svg(move_crowd(scenario, {}, take_frame, silent).grid, crowd_style({}));
    return !draw_agents(plan_agents(scenario, {.seconds = 1, .iterations = 50}, silent)).empty();
}

/// A network, and after a `|` its trips.
bool assign_tntp(std::string_view input) {
    const auto [network, trips] = cut(input, '|');
    Progress silent;
    return !draw_flows(assign_traffic(read_tntp(as_file("net", network), as_file("trips", trips)), {}, silent)).empty();
}

bool plan_instance(std::string_view input) {
    FleetRequest request = read_vrplib(input, "instance");
    request.options.iterations = 200;
    return !spell_vrplib_solution(plan_fleet(nullptr, std::move(request), {}, Progress::unseen())).empty();
}

bool read_condition(std::string_view text) {
    parse_time(text);
    const std::optional<TimeCondition> condition = parse_time_condition(text);
    constexpr std::int64_t kMinutesTo2026 = 29'453'760;
    for (std::int64_t step = 0; condition && step < 50; ++step)
        holds(condition->view(), {kMinutesTo2026 + step * 10'517});
    return condition.has_value();
}

/// If the bytes pass as an encoding, reads all items, and checks that they survive being packed again.
template <class Packed>
bool decode(std::string_view input) {
    const auto bytes = as_bytes(std::span{input});
    const std::optional<Packed> array = Packed::from_encoding(std::vector<std::byte>{bytes.begin(), bytes.end()});
    if constexpr (requires { array->is_sound(); }) {
        if (array && !array->is_sound()) return false;
    }
    if (!array) return false;
    const auto items = array->plain();
    if constexpr (!std::is_same_v<typename Packed::Item, Halves>) {  // Only halves that point back can be packed.
        if (!std::ranges::equal(as_bytes(Packed{items}.packed().plain().span()), as_bytes(items.span())))
            throw std::logic_error{"packing has changed the items"};
    }
    return true;
}

bool decode_in_all_forms(std::string_view input) {
    const std::array passes{decode<PackedArray<std::uint8_t>>(input), decode<PackedArray<Coordinate>>(input),
                            decode<PackedArray<Halves>>(input), decode<PackedArray<SegmentTree::Node>>(input),
                            decode<PairArray<Arc>>(input)};
    return std::ranges::count(passes, true) > 0;
}

}  // namespace

bool feed(std::string_view target, std::string_view input) try {
    if (target == "url") return ask({"GET", input});
    if (target == "body") return ask({"POST", cut(input, '\n').first, cut(input, '\n').second});
    if (target == "fleet") return ask({"POST", "/fleet/v1?iterations=200", input});
    if (target == "scenario") return move_travellers(input);
    if (target == "tntp") return assign_tntp(input);
    if (target == "gtfs") return read_feed(input);
    if (target == "realtime") return update_timetable(input);
    if (target == "stops") return !parse_stops(input, "stops", usual_vehicles(1, {}), {}).tasks.empty();
    if (target == "vehicles") return !parse_vehicles(input, "vehicles", {}, nullptr).request.vehicles.empty();
    if (target == "vrplib") return plan_instance(input);
    if (target == "conditions") return read_condition(input);
    if (target == "usual_speeds") return !SpeedHistory::parse(input, "speeds").segments.empty();
    if (target == "learnt_speeds")
        return LearntSpeeds::recognises(input) && !LearntSpeeds::parse(input, "speeds").spell().empty();
    if (target == "places") return !PlaceFile::parse(input, "places").traces().empty();
    if (target == "tags") {
        read_tags(std::string{input});
    } else if (target == "dimacs") {
        read_dimacs(as_file("graph.gr", input), std::nullopt);
    } else if (target == "grid") {
        read_grid(as_file("grid.map", input), {});
    } else if (target == "csv") {
        read_csv(input);
    } else if (target == "map") {
        const SectionFile file{as_file("map", input)};
        read_map(file);
        verify_map(file);
    } else if (target == "packed") {
        return decode_in_all_forms(input);
    } else {
        throw std::logic_error{"there is no such target"};
    }
    return true;
} catch (const Error&) {
    return false;
}

}  // namespace chemin::test
