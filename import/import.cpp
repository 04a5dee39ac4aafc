#include "import/import.hpp"

#include <fmt/core.h>

#include "import/background/background_builder.hpp"
#include "import/countries/time_zones.hpp"
#include "import/dimacs.hpp"
#include "import/osm/completion.hpp"
#include "import/osm/extract_reader.hpp"
#include "import/places/gazetteer_builder.hpp"
#include "import/roads/road_network.hpp"
#include "import/speeds/learnt_network.hpp"
#include "import/speeds/town_traffic.hpp"
#include "import/speeds/usual_speeds.hpp"
#include "import/tags/way_rules.hpp"
#include "import/terrain/elevation.hpp"
#include "import/terrain/raster_files.hpp"
#include "store/map_writer.hpp"
#include "support/file.hpp"

namespace chemin {
namespace {

using Paths = std::span<const std::filesystem::path>;

/// The input whose name ends in `suffix`, compressed or not.
std::optional<std::filesystem::path> find_input(Paths inputs, const std::string& suffix) {
    const auto found = std::ranges::find_if(inputs, [&](const std::filesystem::path& path) {
        const std::string name = lower_case(path.string());
        return name.ends_with(suffix) || name.ends_with(suffix + ".gz");
    });
    return found == inputs.end() ? std::nullopt : std::optional{*found};
}

/// Gives `map` its gazetteer and its background, and returns the roads and the low-emission zones.
std::pair<Extract, Boundaries> read_for_map(Paths inputs, const ExtractFilters& filters, Map& map, Notes& notes,
                                            Progress& progress) {
    using enum Boundary::Kind;
    PlaceReader places;
    Extracts extracts = read_extracts(inputs, filters, places, notes, progress);
    progress.begin("places");
    const Gazetteer& gazetteer = map.gazetteer.emplace(
        build_gazetteer(std::move(places).finish(), {extracts.boundaries, {administrative, postal_code}},
                        extracts.roads, map.timetable ? &*map.timetable : nullptr));
    if (filters.is_background) {
        progress.begin("background");
        map.background = build_background(find_features(std::move(extracts.background), extracts.roads, gazetteer));
    }
    return {std::move(extracts.roads), Boundaries{extracts.boundaries, low_emission_zone}};
}

std::vector<RoadPlan> plan_profiles(Paths inputs, std::span<const Profile> profiles, const ImportOptions& options,
                                    Map& map, ImportSummary& summary, Progress& progress, MapWriter* writer) {
    const auto is_road = [&](const Tags& tags) {
        return std::ranges::any_of(profiles, [&](const Profile& profile) { return may_be_road(tags, profile); });
    };
    const auto crosses_squares = [&](const Profile& profile) {
        return options.squares && profile.vehicle.mode == TravelMode::walking;
    };
    const std::vector<std::filesystem::path> rasters = find_rasters(options.elevation);
    const ExtractFilters filters{is_road, std::ranges::any_of(profiles, crosses_squares),
                                 options.background ? is_background : TagFilter{}};
    std::pair<Extract, Boundaries> read = read_for_map(inputs, filters, map, summary.notes[""], progress);
    Extract& extract = read.first;
    complete(extract, summary.notes[""]);
    if (!rasters.empty()) {
        progress.begin("heights");
        add_heights(extract, rasters, summary.notes[""]);
    }
    summary.ways = extract.ways.size();
    summary.nodes = extract.locations.known_count();
    summary.restrictions = extract.restrictions.size();

    SharedTables shared{PointTable{extract}, std::move(read.second)};
    std::vector<RoadPlan> plans;
    for (const Profile& profile : profiles) {
        if (summary.notes.contains(profile.name)) {
            throw Error{fmt::format("two profiles are named '{}'; change the name in one file", profile.name)};
        }
        progress.begin(profile.name + ": roads");
        const auto after_tags = [&] {
            if (&profile == &profiles.back()) extract.forget_tags_of_ways();
        };
        plans.push_back(
            plan_roads(extract, profile, crosses_squares(profile), shared, summary.notes[profile.name], after_tags));
        if (plans.back().roads.edges.empty()) {
            throw Error{
                fmt::format("{}: the extract has no roads for the {} profile{}", inputs.front().string(), profile.name,
                            summary.ways > 0 && summary.nodes == 0 ? ": the nodes of its ways are missing" : "")};
        }
    }
    for (auto& [profile, notes] : summary.notes)
        notes.locate([&](OsmObject object) { return extract.place_of(object); });
    Roads tables;
    shared.points.move_into(tables);
    shared.roads.move_into(tables);
    if (writer != nullptr) writer->spill_shared(map, tables);
    const std::string& version = options.data_version.empty() ? extract.timestamp : options.data_version;
    for (RoadPlan& plan : plans) {
        if (!version.empty()) plan.roads.data_version = StoredText{version};
        plan.roads.points = tables.points;
        plan.roads.osm_nodes = tables.osm_nodes;
        plan.roads.roads = tables.roads;
        plan.roads.texts = tables.texts;
        plan.roads.heights = tables.heights;
        plan.roads.ways = tables.ways;
    }
    return plans;
}

/// What a file of `--speeds` holds: one or the other.
struct GivenSpeeds {
    std::optional<SpeedHistory> history{};
    std::optional<LearntSpeeds> learnt{};
};

GivenSpeeds read_given_speeds(const std::filesystem::path& file, std::span<const Profile> profiles) {
    const std::string text = read_text(file);
    if (!LearntSpeeds::recognises(text)) return {SpeedHistory::parse(text, file.string())};
    LearntSpeeds learnt = LearntSpeeds::parse(text, file.string());
    if (std::ranges::none_of(profiles, [&](const Profile& profile) { return profile.vehicle.mode == learnt.mode; }))
        throw Error{fmt::format("{}: these speeds were learnt for {}, and no profile travels that way", file.string(),
                                quote(printable(learnt.profile)))};
    return {.learnt = std::move(learnt)};
}

/// Connects a profile's roads, and gives them their durations at each hour.
Network timed_network(RoadPlan plan, const Profile& profile, const GivenSpeeds& given, ImportSummary& summary) {
    const bool takes_learnt = given.learnt && given.learnt->mode == profile.vehicle.mode;
    std::vector<Edge> empty_roads;
    if (takes_learnt && given.learnt->profile != profile.name)
        empty_roads.assign(plan.roads.edges.begin(), plan.roads.edges.end());
    HourlyPaces paces = profile.town ? add_town_traffic(plan, *profile.town) : HourlyPaces{};
    Network network = connect_roads(std::move(plan), profile);
    if (takes_learnt) {
        summary.speeds_used[profile.name] = add_learnt_speeds(network, std::move(paces), *given.learnt, empty_roads);
    } else if (given.history && profile.vehicle.mode == TravelMode::driving) {
        const double top_speed = profile.is("hgv") ? profile.top_speed() : std::numeric_limits<double>::infinity();
        summary.speeds_used[profile.name] = add_usual_speeds(*network.roads, paces, *given.history, top_speed);
    } else if (profile.town) {
        add_usual_speeds(*network.roads, paces);
    }
    return network;
}

Map import_roads(Paths inputs, std::span<const Profile> profiles, const ImportOptions& options, ImportSummary& summary,
                 Progress& progress, MapWriter* writer) {
    GivenSpeeds given;
    if (!options.speeds.empty()) {
        progress.begin("read speeds");
        given = read_given_speeds(options.speeds, profiles);
        summary.are_speeds_learnt = given.learnt.has_value();
        summary.segments_with_speeds =
            given.learnt ? given.learnt->stretches.size() : given.history.value().segments.size();
    }
    Map map;
    if (!options.gtfs.empty()) map.timetable = transit::read_gtfs(options.gtfs, summary.feeds, progress);
    std::vector<RoadPlan> plans = plan_profiles(inputs, profiles, options, map, summary, progress, writer);
    for (std::size_t i = 0; i < plans.size(); ++i) {
        progress.begin(profiles[i].name + ": turns");
        Roads& roads = plans[i].roads;
        profiles[i].time_zone.empty() ? add_time_zones(roads)
                                      : void(roads.time_zone = StoredText{profiles[i].time_zone});
        roads.top_speed = TopSpeed{profiles[i].top_speed()};
        if (profiles[i].is("wheelchair")) roads.wheelchair.emplace();
        map.networks.push_back(timed_network(std::move(plans[i]), profiles[i], given, summary));
    }
    return map;
}

}  // namespace

Map import_map(Paths inputs, std::span<const Profile> profiles, const ImportOptions& options, ImportSummary& summary,
               Progress& progress, MapWriter* writer) {
    if (options.neighbours != 4 && options.neighbours != 8) throw Error{"a cell has 4 or 8 neighbours"};
    const GridSettings of_grid{static_cast<int>(options.neighbours), options.integer_costs, options.teleport};
    for (const std::filesystem::path& input : inputs) {
        require_content(input);
        if (SectionFile::recognises(input)) throw Error{fmt::format("{}: this is a map file already", input.string())};
    }
    if ((find_input(inputs, ".map") || find_input(inputs, ".gr")) &&
        !(options.speeds.empty() && options.elevation.empty() && options.gtfs.empty()))
        throw Error{
            fmt::format("{}: usual speeds, heights and timetables need a map of roads", inputs.front().string())};
    if (const auto grid = find_input(inputs, ".map")) {
        if (inputs.size() > 1) throw Error{fmt::format("{}: a grid is one .map file", grid->string())};
        progress.begin("read grid");
        return {{read_grid(*grid, of_grid)}};
    }
    if (of_grid != GridSettings{})
        throw Error{fmt::format("{}: this is no grid, so it has no neighbours, integer costs or teleports to set",
                                inputs.front().string())};
    const auto arcs = find_input(inputs, ".gr");
    const auto coordinates = find_input(inputs, ".co");
    if (!arcs && !coordinates) return import_roads(inputs, profiles, options, summary, progress, writer);
    if (!arcs || inputs.size() != (coordinates ? 2 : 1)) {
        throw Error{fmt::format("{}: a DIMACS input is one .gr file and at most one .co file", inputs.back().string())};
    }
    progress.begin("read graph");
    return {{read_dimacs(*arcs, coordinates)}};
}

}  // namespace chemin
