#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/place_command.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

struct MatchArguments : PlacesArguments {
    bool lists_points = false;
    bool lists_stops = false;
};

struct FileTrace {
    std::string file;
    Track track;                          ///< Without its faulty points.
    std::vector<std::int64_t> numbers{};  ///< Of the points, among all of the track, from 1.
    std::vector<double> timestamps{};
    std::optional<Refusal> fault{};  ///< Set if it stands for a file that cannot be read.
};

/// Empty unless all points have a time, and none has an earlier one than the point before it.
std::vector<double> timestamps_of(const FileTrace& trace, RowReport& report) {
    const std::vector<ListedPlace>& points = trace.track.points;
    if (std::ranges::all_of(points, &std::string::empty, &ListedPlace::time)) return {};
    std::vector<double> timestamps;
    for (const ListedPlace& point : points) {
        const std::optional<double> time = parse_timestamp(point.time);
        if (time && (timestamps.empty() || *time >= timestamps.back())) {
            timestamps.push_back(*time);
            continue;
        }
        const std::string cause = point.time.empty() ? "A point has no time"
                                  : time             ? fmt::format("The time {} is before the last", quote(point.time))
                                         : fmt::format("{} is no time such as 2026-03-04T08:00:00", quote(point.time));
        report.complain(trace.file, point.line,
                        fmt::format("{}, so track {} is matched without times", cause, quote(trace.track.name)));
        return {};
    }
    return timestamps;
}

std::vector<FileTrace> read_traces(const std::filesystem::path& file, const Transaction& map, RowReport& report) {
    std::vector<FileTrace> traces;
    for (Track& track : PlaceFile::read(file, map).traces()) {
        FileTrace trace{file.string(), {track.name, track.segment}};
        for (std::size_t i = 0; i < track.points.size(); ++i) {
            if (track.points[i].fault) {
                report.check(trace.file, track.points[i]);
            } else {
                trace.track.points.push_back(std::move(track.points[i]));
                trace.numbers.push_back(static_cast<std::int64_t>(i + 1));
            }
        }
        trace.timestamps = timestamps_of(trace, report);
        traces.push_back(std::move(trace));
    }
    return traces;
}

PlaceJob job_of(const FileTrace& trace) {
    const std::vector<ListedPlace>& points = trace.track.points;
    PlaceJob job{
        trace.file, {trace.track.name}, {trace.file, trace.track.name, static_cast<std::int64_t>(trace.track.segment)}};
    if (points.size() < 2) {
        job.subject.fault = trace.fault.value_or(Refusal{Code::no_match, "A trace needs at least two points"});
        return job;
    }
    job.subject.line = points.front().line;
    job.subject.location = points.front().location;
    job.places = locations_of(points);
    job.timestamps = trace.timestamps;
    job.point_numbers = trace.numbers;
    if (const std::optional<WrittenTime> start = parse_time_cell(points.front().time);
        start && start->is_local && !trace.timestamps.empty())
        job.local_start = spell(*start);
    return job;
}

/// In ISO 8601 if the file has dates, or seconds since 1970. Otherwise in seconds, as the file has them.
Feature::Property time_of(const PlaceJob& job, std::size_t point) {
    constexpr double kYear2001 = 1e9;
    if (job.timestamps.empty()) return {};
    const double seconds = job.timestamps[point];
    if (job.timestamps.front() < kYear2001 && job.local_start.empty()) return seconds;
    return spell(WrittenTime{std::chrono::milliseconds{std::llround(1000 * seconds)}, !job.local_start.empty()});
}

std::vector<Feature> matchings_of(const PlaceJob& job, const api::Match& result) {
    std::vector<std::int64_t> point_counts(result.matchings.size());
    for (const std::optional<api::Match::Tracepoint>& point : result.tracepoints) {
        if (point) ++point_counts[point->matchings_index];
    }
    std::vector<Feature> features;
    for (std::size_t i = 0; i < result.matchings.size(); ++i) {
        const api::Match::Matching& route = result.matchings[i];
        features.push_back(
            {properties_of(job.keys,
                           {static_cast<std::int64_t>(i + 1), point_counts[i], route.confidence, route.totals.distance,
                            route.totals.duration, route.totals.price,
                            route.observed_duration ? Feature::Property{*route.observed_duration} : std::monostate{},
                            std::round(10 * route.off_road_distance) / 10}),
             geometry_of(route.line)});
    }
    return features;
}

std::vector<Feature> tracepoints_of(const PlaceJob& job, const api::Match& result) {
    std::vector<Feature> features;
    for (std::size_t i = 0; i < result.tracepoints.size(); ++i) {
        Feature& feature = features.emplace_back(Feature{properties_of(job.keys, {job.point_numbers[i]})});
        const std::optional<api::Match::Tracepoint>& point = result.tracepoints[i];
        if (!point) {
            feature.properties[job.keys.size()] = std::string{name_of(Code::no_match)};
            continue;
        }
        feature.properties.insert(feature.properties.end(), {static_cast<std::int64_t>(point->matchings_index + 1),
                                                             rounded_offset(point->distance), point->name,
                                                             time_of(job, i), std::int64_t{point->off_road ? 1 : 0}});
        feature.geometry = point->location;
    }
    return features;
}

std::vector<Feature> stop_rows_of(const PlaceJob& job, const api::Match& result) {
    std::vector<Feature> features;
    features.reserve(result.stops.size());
    for (const api::Match::Stop& stop : result.stops) {
        features.push_back({properties_of(job.keys, {job.point_numbers[stop.first_point],
                                                     time_of(job, stop.first_point), stop.duration}),
                            stop.location});
    }
    return features;
}

void run_match(MatchArguments& arguments, Console console) {
    const ResultLayout of_points{
        {"file", "track", "segment", "status", "point", "part", "offset", "name", "time", "off_road"}, true};
    const ResultLayout of_stops{{"file", "track", "segment", "status", "point", "time", "duration"}, true};
    const ResultLayout of_lines{{"file", "track", "segment", "status", "part", "points", "confidence", "distance",
                                 "duration", "price", "observed_duration", "off_road_distance"}};
    PlaceCommand command{arguments,
                         arguments.lists_points  ? of_points
                         : arguments.lists_stops ? of_stops
                                                 : of_lines,
                         console};
    const auto answer = [&](const PlaceJob& job, Request request) {
        if (overview_of(request) == Overview::by_legs) request.overview = "full";
        return (arguments.lists_points  ? tracepoints_of
                : arguments.lists_stops ? stop_rows_of
                                        : matchings_of)(job, command.map().match(job.places, request));
    };
    // Files are taken some at a time: enough to keep all cores busy, and not a year's recordings at once.
    constexpr std::size_t kEnoughTraces = 64;
    std::vector<FileTrace> traces;
    for (const std::filesystem::path& file : arguments.files) {
        try {
            std::vector<FileTrace> own = read_traces(file, command.map(), command.report());
            if (own.empty()) throw Error{fmt::format("{}: it has no points", file.string())};
            std::ranges::move(own, std::back_inserter(traces));
        } catch (const Error& error) {
            if (arguments.files.size() == 1) throw;
            std::string_view cause = error.what();
            if (cause.starts_with(file.string() + ": ")) cause.remove_prefix(file.string().size() + 2);
            traces.push_back({.file = file.string(), .fault = Refusal{Code::invalid_value, std::string{cause}}});
        }
        if (traces.size() < kEnoughTraces && &file != &arguments.files.back()) continue;
        command.answer_each(
            traces.size(), [&](std::size_t i) { return job_of(traces[i]); }, answer);
        traces.clear();
    }
    command.finish();
}

}  // namespace

void define_match(Command& command) {
    MatchArguments& arguments = command.runs(run_match);
    arguments.add_to(command, Service::match);
    const Flag points = command.flag("--points", arguments.lists_points, "A row for each point, in place of the lines");
    command.flag("--stops", arguments.lists_stops, "A row for each stop, in place of the lines").excludes(points);
}

}  // namespace chemin
