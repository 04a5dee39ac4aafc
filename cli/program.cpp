#include "cli/program.hpp"

#include "cli/commands.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr auto kCommands = std::to_array<Command::Definition>({
    {"import", "Turn extracts, a graph or a grid into a map file", define_import},
    {"preprocess", "Add hierarchies or hub labels to a map file", define_preprocess},
    {"upgrade", "Rewrite a map file of an earlier format in today's", define_upgrade},
    {"learn", "Learn speeds from GPS traces and trips", define_learn},
    {"serve", "Answer requests over HTTP", define_serve},
    {"route", "Find one route", define_route},
    {"batch", "Find the routes of a CSV file", define_batch},
    {"table", "Find the routes from each place of a file to each other", define_table},
    {"nearest", "Find the nearest road to each place", define_nearest},
    {"trip", "Find the best order in which to visit places", define_trip},
    {"match", "Find the roads that GPS traces have followed", define_match},
    {"isochrone", "Find the area that is reached from each place", define_isochrone},
    {"search", "Find streets, addresses, towns and places by name", define_search},
    {"geocode", "Add a place to each row with an address, or an address to each with a place", define_geocode},
    {"journey", "Find journeys by public transport", define_journey},
    {"accessibility", "Sum the opportunities that are reached from each place", define_accessibility},
    {"fleet", "Plan which vehicle serves which stops", define_fleet},
    {"agents", "Plan paths on a grid on which no two agents collide", define_agents},
    {"crowd", "Move a crowd of discs over a grid", define_crowd},
    {"assign", "Find the traffic at which no driver gains by another route", define_assign},
    {"field", "Print each vertex's distance and next step towards one target", define_field},
    {"compare", "Time the algorithms, and check them against each other", define_compare},
    {"info", "Describe a map file", define_info},
    {"demo", "Write the demo town as an OpenStreetMap file", define_demo},
});

}  // namespace

int run_program(std::vector<std::string> arguments, Console console) {
    const auto complain = [&](std::string_view message, std::string_view advice = {}) {
        console.err << "chemin: " << printable(message) << advice << '\n';
    };
    try {
        return Command::run(kCommands, std::move(arguments), console);
    } catch (const UsageError& error) {
        complain(error.what(), " (see chemin --help)");
        return 2;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return 1;
}

}  // namespace chemin
