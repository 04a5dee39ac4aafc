#pragma once

#include <functional>

#include "cli/opened_map.hpp"
#include "cli/result_file.hpp"
#include "cli/row_report.hpp"

namespace chemin {

inline constexpr const char* kPlacesHelp =
    "CSV with lon,lat or addresses, and perhaps id or name; GPX; GeoJSON; or WKT. - is standard input";

/// Of the commands that work through files of places.
struct PlacesArguments : MapArguments {
    void add_to(Command& command, Service service);

    std::vector<std::filesystem::path> files;
    OutputArguments output;
};

/// Of the commands that go from each of some places to each of others.
struct SidesArguments : MapArguments {
    void add_map_and_sides(Command& command);
    /// Throws `UsageError`.
    void check_sides() const;

    std::filesystem::path sources;
    std::filesystem::path destinations;  ///< Empty: the sources.
};

/// One request of a command that works through files of places.
struct PlaceJob {
    std::string file;
    ListedPlace subject;                  ///< What a complaint names. If it has a fault, the job fails with that.
    std::vector<Feature::Property> keys;  ///< The columns before `status`.
    std::vector<Coordinate> places{};
    std::vector<double> timestamps{};           ///< For a trace, if its file has them.
    std::vector<std::int64_t> point_numbers{};  ///< For a trace: which of its points the coordinates are.
    std::string local_start{};  ///< For a trace whose times have no offset: the first, as `depart_at` takes it.
};

/// What `nearest`, `trip`, `match` and `isochrone` share: the map, the result, and a status for each bad row.
class PlaceCommand {
public:
    /// The features of a job. It is called by many threads at once, and throws `Refusal`.
    using Answer = std::function<std::vector<Feature>(const PlaceJob&, const Request&)>;

    /// `arguments` must outlive it.
    PlaceCommand(const PlacesArguments& arguments, ResultLayout layout, Console console);

    const Transaction& map() const { return *map_; }
    RowReport& report() { return report_; }

    /// The places of all files, each as a job of its own whose key is its label.
    void answer_each_place(const Answer& answer);
    /// Takes the places of all files that have a road, for one request. Each of the others gets a feature with its
    /// status, unless `may_leave_out(index, count)` is false: that throws `Error`.
    std::vector<ListedPlace> places_with_roads(const std::function<bool(std::size_t, std::size_t)>& may_leave_out);

    /// Answers `count` jobs on all cores, and writes their features in order. A job without an answer gets one feature
    /// with its status. A refusal of the options, which would come for all, ends the command.
    void answer_each(std::size_t count, const std::function<PlaceJob(std::size_t)>& job_at, const Answer& answer);
    /// Likewise for one job of all these places, whose key is `all`. Any refusal of it ends the command.
    void answer_together(std::span<const ListedPlace> places, const Answer& answer);
    void finish();

private:
    std::vector<std::string> records_of(const PlaceJob& job, const Answer& answer) const;
    std::string record_of_failure(std::vector<Feature::Property> keys, const Refusal& refusal) const;

    const PlacesArguments& arguments_;
    Service service_;
    Console console_;
    OpenedMap map_;
    ResultFile result_;
    RowReport report_;
    std::vector<std::string> last_records_;  ///< Of the places that were left out.
};

/// The keys of a job, then `Ok`, and then `values`.
std::vector<Feature::Property> properties_of(std::vector<Feature::Property> keys,
                                             std::initializer_list<Feature::Property> values);

std::vector<Coordinate> locations_of(std::span<const ListedPlace> places);

/// Nothing for an empty line.
decltype(Feature::geometry) geometry_of(std::vector<api::Place> line);

}  // namespace chemin
