#pragma once

#include "cli/commands.hpp"
#include "planning/crowd/settings.hpp"

// The commands for many travellers who get in each other's way.
namespace chemin {

struct ScenarioArguments {
    std::filesystem::path grid;
    std::filesystem::path tasks;
    std::optional<std::size_t> count;
    std::filesystem::path output;
    std::filesystem::path svg;

    // Of agents.
    std::optional<double> seconds;
    std::optional<std::size_t> iterations;
    std::uint64_t seed = 1;

    crowd::Settings crowd;
};

struct AssignArguments {
    QueryArguments query;  ///< Its map may be a TNTP network.
    std::filesystem::path trips;
    std::optional<double> gap;
    double distance_factor = 0;
    double toll_factor = 0;
    std::filesystem::path output;
    std::filesystem::path svg;
    std::filesystem::path nodes;
    std::filesystem::path speeds;
};

void run_agents(const ScenarioArguments& arguments, unsigned threads, Console console);
void run_crowd(const ScenarioArguments& arguments, Console console);
void run_assign(const AssignArguments& arguments, unsigned threads, Console console);

}  // namespace chemin
