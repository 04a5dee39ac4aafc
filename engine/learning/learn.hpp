#pragma once

#include "engine/learning/logs.hpp"
#include "engine/transaction.hpp"
#include "import/speeds/learnt_speeds.hpp"

namespace chemin {

struct LearningResult : api::Learning {
    /// The seconds of a trip that was kept back.
    struct Sample {
        double observed;
        double before;
        double after;
    };

    LearntSpeeds speeds{};
    std::vector<Sample> samples{};  ///< Of the first few thousand.
};

/// Learns the speeds of one profile's roads, starting from those in the map file. A tenth of the logs is kept back to
/// judge by. Memory grows with the roads that the logs cover, and not with the logs. Throws `Error` if none is of use.
LearningResult learn_speeds(const Transaction& map, const std::string& profile, const LogSource& logs,
                            Progress& progress);

}  // namespace chemin
