#pragma once

#include <map>
#include <string>

#include "graph/ids.hpp"

namespace chemin {

enum class OsmType : char { node = 'n', way = 'w', relation = 'r' };

struct OsmObject {
    OsmType type;
    OsmId id;

    auto operator<=>(const OsmObject&) const = default;
};

/// Warnings about data that an import ignored or repaired, counted by reason. A reason never quotes the data, so the
/// number of reasons stays small.
class Notes {
public:
    struct Tally {
        std::size_t count = 0;
        OsmObject example{};
        OsmObject latest{};
    };

    /// An object that gives the same reason twice in a row, such as once for each direction, is counted once.
    void add(const std::string& reason, OsmObject object) {
        Tally& tally = tallies_[reason];
        if (tally.count == 0) tally.example = object;
        if (tally.count == 0 || tally.latest != object) ++tally.count;
        tally.latest = object;
    }

    const std::map<std::string, Tally>& tallies() const { return tallies_; }

private:
    std::map<std::string, Tally> tallies_;
};

}  // namespace chemin
