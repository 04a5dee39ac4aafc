#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "graph/geo.hpp"
#include "graph/ids.hpp"

namespace chemin {

enum class OsmType : char { node = 'n', way = 'w', relation = 'r' };

struct OsmObject {
    OsmType type;
    OsmId id;

    auto operator<=>(const OsmObject&) const = default;
};

constexpr std::string_view name_of(OsmType type) {
    return type == OsmType::node ? "node" : type == OsmType::way ? "way" : "relation";
}

/// What an import ignored or repaired, counted by reason. A reason never quotes the data, so the number of reasons
/// stays small. An object that gives the same reason twice in a row, such as once for each direction, counts once.
class Notes {
public:
    struct Tally {
        std::size_t count = 0;
        bool is_fault = false;
        OsmObject example{};
        OsmObject latest{};
    };

    struct Fault {
        OsmObject object;
        std::string reason;
        std::string tag;  ///< The `key=value` that is at fault, if one is.
        std::optional<Coordinate> place{};
    };

    /// For an object that is mapped well, but does not concern the profile or is read with caution.
    void add_remark(const std::string& reason, OsmObject object) { count(reason, object, false); }

    /// For an object that is broken or not understood, and that a mapper could mend.
    void add_fault(const std::string& reason, OsmObject object, std::string tag = {}) {
        if (count(reason, object, true)) faults_.push_back({object, reason, std::move(tag)});
    }

    /// Sets the place of each fault to `place_of(object)`.
    void locate(auto place_of) {
        for (Fault& fault : faults_) fault.place = place_of(fault.object);
    }

    const std::map<std::string, Tally>& tallies() const { return tallies_; }
    const std::vector<Fault>& faults() const { return faults_; }

private:
    bool count(const std::string& reason, OsmObject object, bool is_fault) {
        Tally& tally = tallies_.try_emplace(reason, Tally{0, is_fault, object}).first->second;
        const bool is_new = std::exchange(tally.latest, object) != object || tally.count == 0;
        tally.count += is_new ? 1 : 0;
        return is_new;
    }

    std::map<std::string, Tally> tallies_;
    std::vector<Fault> faults_;
};

}  // namespace chemin
