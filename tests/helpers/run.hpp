#pragma once

#include <sstream>

#include "cli/program.hpp"

namespace chemin::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;

    /// The last line of `err`. The lines of progress come before it.
    std::string complaint() const { return err.substr(err.rfind('\n', err.size() - 2) + 1); }
};

inline Outcome run(std::vector<std::string> arguments) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = run_program(std::move(arguments), {out, err});
    return {status, out.str(), err.str()};
}

}  // namespace chemin::test
