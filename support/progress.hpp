#pragma once

#include <string>

namespace chemin {

/// Hears how long work is getting on. This base class ignores it.
class Progress {
public:
    virtual ~Progress() = default;

    /// Ends the stage under way, if any, and starts the next, unless its name is empty.
    virtual void begin(const std::string& /*stage*/) {}
    virtual void reach(double /*fraction*/) {}
};

}  // namespace chemin
