#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "cli/program.hpp"
#include "http/limits.hpp"
#include "import/import.hpp"
#include "support/error.hpp"

// The subcommands. Each throws `Error` when it fails, and `UsageError` when its arguments make no sense.
namespace chemin {

class UsageError : public Error {
public:
    using Error::Error;
};

/// How inputs become a map.
struct BuildArguments {
    std::vector<std::filesystem::path> inputs;
    std::vector<std::string> profiles{"car"};
    std::vector<std::string> metrics{"fastest", "shortest", "cheapest"};
    std::vector<std::string> overrides;
    bool skip_preprocessing = false;
    ImportSettings settings{};
};

/// A map, and the options of a request by their names in a URL.
struct QueryArguments {
    std::filesystem::path map;
    std::string profile;
    std::map<std::string, std::string> options;
};

struct ServeArguments {
    BuildArguments build;
    std::string host = "127.0.0.1";
    std::uint16_t port = 5000;
    std::filesystem::path traffic;
    std::filesystem::path admin_token_file;
    Limits limits;
    bool logs_access = false;
    std::size_t cache_megabytes = 0;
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

void run_import(const BuildArguments& arguments, const std::filesystem::path& output, Console console);
void run_preprocess(const std::filesystem::path& path, const std::vector<std::string>& algorithms, Console console);
void run_serve(const ServeArguments& arguments, unsigned threads, Console console);
void run_route(const RouteArguments& arguments, Console console);
void run_batch(const QueryArguments& arguments, const std::filesystem::path& pairs, Console console);
void run_table(const TableArguments& arguments, Console console);
void run_field(const std::filesystem::path& path, const std::string& target_name, Console console);
void run_compare(const CompareArguments& arguments, Console console);
void run_info(const InfoArguments& arguments, Console console);
void run_demo(const std::filesystem::path& output);

}  // namespace chemin
