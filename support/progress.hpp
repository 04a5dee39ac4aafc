#pragma once

#include <string>

namespace chemin {

/// Receives progress reports from long-running work. This base class ignores them.
class Progress {
public:
    virtual ~Progress() = default;

    /// For work that nobody watches.
    static Progress& unseen() {
        static Progress ignored;
        return ignored;
    }

    /// Ends the current stage, if any, and starts `stage`. An empty name starts none.
    virtual void begin(const std::string& /*stage*/) {}
    /// Reports how much of the current stage is done, from 0 to 1.
    virtual void reach(double /*fraction*/) {}
};

}  // namespace chemin
