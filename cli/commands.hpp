#pragma once

#include "cli/command.hpp"

// The subcommands. Each declares its arguments, and is in the file of its name.
namespace chemin {

void define_import(Command& command);
void define_preprocess(Command& command);
void define_upgrade(Command& command);
void define_learn(Command& command);
void define_serve(Command& command);
void define_route(Command& command);
void define_batch(Command& command);
void define_table(Command& command);
void define_nearest(Command& command);
void define_trip(Command& command);
void define_match(Command& command);
void define_isochrone(Command& command);
void define_search(Command& command);
void define_geocode(Command& command);
void define_journey(Command& command);
void define_accessibility(Command& command);
void define_fleet(Command& command);
void define_agents(Command& command);
void define_crowd(Command& command);
void define_assign(Command& command);
void define_field(Command& command);
void define_compare(Command& command);
void define_info(Command& command);
void define_demo(Command& command);

}  // namespace chemin
