#pragma once

#include <map>

#include "routing/live/traffic.hpp"

namespace chemin {

/// Throws `Refusal` for a speed out of range, or for one that ends before it starts.
void check_speed(const SegmentSpeed& speed);

/// From ISO 8601. Either may be empty. Throws `Refusal`.
void set_dates(SegmentSpeed& speed, std::string_view from, std::string_view until);

/// The rows of traffic that a profile has been given, by their OSM nodes. So they outlast the map.
class TrafficBook {
public:
    /// As `apply_speeds` does.
    void add(std::span<const SegmentSpeed> speeds);

    std::vector<SegmentSpeed> all() const;
    std::vector<SegmentSpeed> dated() const;

private:
    using Key = std::tuple<OsmId, OsmId, std::optional<WrittenTime>, std::optional<WrittenTime>>;

    std::map<Key, SegmentSpeed> rows_;
};

}  // namespace chemin
