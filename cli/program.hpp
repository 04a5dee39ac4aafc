#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace chemin {

/// Results go to `out`; progress and errors to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
};

/// Runs `chemin` with these arguments. Returns its exit status: 0 done, 1 failed, 2 wrong usage.
int run_program(std::vector<std::string> arguments, Console console);

}  // namespace chemin
