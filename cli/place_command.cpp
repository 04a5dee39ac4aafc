#include "cli/place_command.hpp"

#include <fmt/core.h>

#include "cli/progress_bar.hpp"
#include "formats/json/answers.hpp"
#include "formats/json/replies.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace chemin {
namespace {

bool concerns_only_its_places(const Refusal& refusal) {
    return refusal.code() >= Code::no_segment && refusal.code() <= Code::no_trips;
}

}  // namespace

void SidesArguments::add_map_and_sides(Command& command) {
    add_map(command);
    command.input("SOURCES", sources, kPlacesHelp).required();
    command.input("DESTINATIONS", destinations, "Likewise; default: the sources");
}

void SidesArguments::check_sides() const {
    if (sources == "-" && destinations == "-") throw UsageError{"only one of the files can be standard input"};
}

void PlacesArguments::add_to(Command& command, Service service) {
    add_map(command);
    command.input("PLACES", files, kPlacesHelp).required();
    output.add_to(command);
    if (kWithRoutes.has(service)) request.geometries = "geojson";
    add_options(command, service);
}

PlaceCommand::PlaceCommand(const PlacesArguments& arguments, ResultLayout layout, Console console)
    : arguments_{arguments},
      service_{arguments.given->target().service.value()},
      console_{console},
      map_{arguments, console},
      result_{arguments.output, std::move(layout), console.out},
      report_{map_.network(), console.err} {
    map_.expect_roads(name_of(service_));
}

void PlaceCommand::answer_each_place(const Answer& answer) {
    as_usage([&] { option::check(service_, arguments_.request, 1); });
    for (const std::filesystem::path& file : arguments_.files) {
        const std::vector<ListedPlace> places = PlaceFile::read(file, map()).places();
        const auto job_at = [&](std::size_t i) {
            return PlaceJob{file.string(), places[i], {places[i].label}, {places[i].location}};
        };
        answer_each(places.size(), job_at, answer);
    }
}

std::vector<ListedPlace> PlaceCommand::places_with_roads(
    const std::function<bool(std::size_t, std::size_t)>& may_leave_out) {
    std::vector<ListedPlace> all;
    std::vector<std::string> files;
    for (const std::filesystem::path& file : arguments_.files) {
        std::ranges::move(PlaceFile::read(file, map()).places(), std::back_inserter(all));
        files.resize(all.size(), file.string());
    }
    const std::vector<std::optional<Refusal>> refusals =
        map().check_places(service_, locations_of(all), arguments_.request);
    std::vector<ListedPlace> good;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::optional<Refusal>& refusal = all[i].fault ? all[i].fault : refusals[i];
        report_.check(files[i], all[i], refusal);
        if (!refusal) {
            good.push_back(std::move(all[i]));
        } else if (may_leave_out(i, all.size())) {
            last_records_.push_back(record_of_failure({all[i].label}, *refusal));
        } else {
            throw Error{
                fmt::format("{}: the {} cannot do without {}", files[i], name_of(service_), quote(all[i].label))};
        }
    }
    return good;
}

void PlaceCommand::answer_each(std::size_t count, const std::function<PlaceJob(std::size_t)>& job_at,
                               const Answer& answer) {
    struct Done {
        PlaceJob job;
        std::vector<std::string> records;
        std::optional<Refusal> refusal;
    };
    ProgressBar bar{console_.err};
    // A round grows until it takes some tenths of a second, whether its jobs take microseconds or seconds.
    std::size_t round_size = 2 * thread_count();
    for (std::size_t first = 0; first < count;) {
        const Stopwatch watch;
        std::vector<Done> round(std::min(round_size, count - first));
        for_each_in_parallel(round.size(), [&](std::size_t i) {
            Done& done = round[i];
            done.job = job_at(first + i);
            done.refusal = done.job.subject.fault;
            try {
                if (!done.refusal) done.records = records_of(done.job, answer);
            } catch (const Refusal& refusal) {
                if (!concerns_only_its_places(refusal)) throw;
                done.refusal = refusal;
            }
        });
        bar.erase();
        for (const Done& done : round) {
            report_.check(done.job.file, done.job.subject, done.refusal);
            if (done.refusal) result_.add(record_of_failure(done.job.keys, *done.refusal));
            for (const std::string& record : done.records) result_.add(record);
        }
        result_.flush();
        first += round.size();
        if (watch.seconds() < 0.25) round_size = std::min<std::size_t>(2 * round_size, 8192);
        bar.show(fmt::format("{} of {}", first, count), static_cast<double>(first) / static_cast<double>(count));
    }
}

void PlaceCommand::answer_together(std::span<const ListedPlace> places, const Answer& answer) {
    PlaceJob job;
    job.keys.emplace_back("all");
    job.places = locations_of(places);
    for (const std::string& record : records_of(job, answer)) result_.add(record);
}

void PlaceCommand::finish() {
    for (const std::string& record : last_records_) result_.add(record);
    map().confirm();
    result_.finish();
    report_.finish();
}

std::vector<std::string> PlaceCommand::records_of(const PlaceJob& job, const Answer& answer) const {
    Request request = arguments_.request;
    if (request.timestamps.empty()) request.timestamps = job.timestamps;
    if (request.depart_at.empty() && algorithm_of(request) == Algorithm::automatic) request.depart_at = job.local_start;
    if (!result_.writer()) {
        Buffer body;
        write_answer(body, map(), service_, job.places, request);
        return {std::string{text_of(body)}};
    }
    request.skip_waypoints = false;
    std::vector<std::string> records;
    for (const Feature& feature : answer(job, request)) records.push_back(result_.writer()->spell(feature));
    return records;
}

std::string PlaceCommand::record_of_failure(std::vector<Feature::Property> keys, const Refusal& refusal) const {
    keys.emplace_back(std::string{name_of(refusal.code())});
    if (result_.writer()) return result_.writer()->spell({std::move(keys)});
    Buffer body;
    write_failure(body, name_of(refusal.code()), refusal.what());
    return std::string{text_of(body)};
}

std::vector<Feature::Property> properties_of(std::vector<Feature::Property> keys,
                                             std::initializer_list<Feature::Property> values) {
    keys.emplace_back(std::string{"Ok"});
    keys.insert(keys.end(), values);
    return keys;
}

std::vector<Coordinate> locations_of(std::span<const ListedPlace> places) {
    std::vector<Coordinate> locations(places.size());
    std::ranges::transform(places, locations.begin(), &ListedPlace::location);
    return locations;
}

decltype(Feature::geometry) geometry_of(std::vector<api::Place> line) {
    if (line.empty()) return {};
    if (line.size() == 1) line.push_back(line.front());
    return line;
}

}  // namespace chemin
