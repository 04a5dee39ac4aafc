#pragma once

#include <filesystem>
#include <map>

#include "cli/program.hpp"
#include "engine/map_builder.hpp"
#include "support/error.hpp"

// The subcommands. Each throws `Error` when it fails, and `UsageError` when its arguments make no sense.
namespace chemin {

class UsageError : public Error {
public:
    using Error::Error;
};

/// A map, and the options of a request by their names in a URL.
struct QueryArguments {
    std::filesystem::path map;
    bool skips_verifying = false;
    std::string profile;
    std::map<std::string, std::string> options;
    std::filesystem::path areas;  ///< A file with the value of the option of that name.
    std::filesystem::path traffic;
};

struct RouteArguments {
    QueryArguments query;
    std::vector<std::string> places;
    std::filesystem::path geojson;
    std::filesystem::path gpx;
    std::filesystem::path svg;
    bool json = false;
};

struct TableArguments {
    QueryArguments query;
    std::filesystem::path sources;
    std::filesystem::path destinations;  ///< Empty: the sources.
    std::size_t nearest = 0;             ///< 0: all destinations.
    bool offsets = false;
};

struct BatchArguments {
    QueryArguments query;
    std::filesystem::path pairs;
    bool offsets = false;
};

struct OutputArguments {
    std::filesystem::path file;  ///< Empty: standard output.
    std::string format;          ///< `csv`, `geojson` or `json`. Empty: by the file's name, or the command's own.
};

/// Of the commands that work through files of places.
struct PlacesArguments {
    QueryArguments query;
    std::vector<std::filesystem::path> files;
    OutputArguments output;
    bool merges = false;
    bool lists_points = false;
};

struct SearchArguments {
    QueryArguments query;
    std::vector<std::string> words;
    OutputArguments output;
};

struct JourneyArguments {
    QueryArguments query;
    std::vector<std::string> places;
    OutputArguments output;
};

struct FleetArguments {
    QueryArguments query;  ///< Its map may be empty.
    std::filesystem::path problem;
    std::map<std::string, std::string> options;  ///< Of the search, by their names in a URL.
    OutputArguments output;

    // In the place of a problem.
    std::filesystem::path stops;
    std::size_t vehicles = 1;
    std::optional<double> capacity;
    std::string depot;
    std::string shift;
    unsigned service = 0;
};

struct CompareArguments {
    QueryArguments query;
    std::vector<std::string> algorithms;
    std::size_t queries = 0;  ///< 0: as many as take a few seconds.
    std::filesystem::path pairs;
    std::uint64_t seed = 1;
    std::filesystem::path plot;
    bool json = false;
};

struct InfoArguments {
    std::filesystem::path map;
    bool json = false;
    bool verify = false;
};

void run_import(const BuildRequest& request, const std::filesystem::path& output, Console console);
void run_preprocess(const std::filesystem::path& path, const std::vector<std::string>& algorithms, Console console);
/// An empty `output` means the map itself.
void run_upgrade(const std::filesystem::path& path, const std::filesystem::path& output, Console console);
void run_route(const RouteArguments& arguments, Console console);
void run_batch(const BatchArguments& arguments, Console console);
void run_table(const TableArguments& arguments, Console console);
void run_nearest(const PlacesArguments& arguments, Console console);
void run_trip(const PlacesArguments& arguments, Console console);
void run_match(const PlacesArguments& arguments, Console console);
void run_isochrone(const PlacesArguments& arguments, Console console);
void run_search(const SearchArguments& arguments, Console console);
void run_journey(const JourneyArguments& arguments, Console console);
void run_fleet(const FleetArguments& arguments, unsigned threads, Console console);
void run_field(const QueryArguments& arguments, const std::string& target_name, Console console);
void run_compare(const CompareArguments& arguments, Console console);
void run_info(const InfoArguments& arguments, Console console);
void run_demo(const std::filesystem::path& output);

}  // namespace chemin
