#pragma once

#include <map>

#include "tests/helpers/random_town.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {

/// A random town with a speed for each hour on most segments, so low that trips last for hours. Times are in hundredths
/// of a second after the midnight that starts Monday, 2 March 2026.
class RushHourTown : public RandomTown {
public:
    static constexpr std::int64_t kHour = 360'000;

    struct Settings {
        Kind kind = Kind::plain;
        double share_closing = 0;  ///< Of the streets, each for half an hour in the morning.
        std::size_t days = 1;      ///< With 7, all hours of the week differ.
        double speed_factor = 1;
    };

    RushHourTown(std::uint64_t seed, Settings settings);

    /// With that, the share of the segments gets rows of traffic with dates: slow ones, and closures.
    std::unique_ptr<TestMap> import(double share_with_traffic = 0);

    static std::string spell(std::int64_t time);
    static std::int64_t parse(const std::string& time);
    /// In the morning.
    std::int64_t any_time();
    std::vector<Coordinate> any_junctions(const Roads& roads, std::size_t count);

    /// The seconds to each junction that can be reached, by a plain Dijkstra in time. It shares only the graph of turns
    /// and the stored speeds with the engine.
    std::map<std::pair<std::int32_t, std::int32_t>, double> durations(const Network& network, Coordinate from,
                                                                      std::int64_t departure) const;

private:
    using Segment = std::pair<std::int64_t, std::int64_t>;

    struct DatedSpeed {
        std::int64_t from;
        std::int64_t until;
        double km_per_hour;
    };

    void add_curve(Segment segment);
    bool is_closed(const Shape& shape, std::int64_t time) const;
    std::optional<std::int64_t> drive(const Roads& roads, DirectedEdge directed, std::int64_t start) const;

    Settings settings_;
    std::map<Segment, std::vector<double>> speeds_;
    std::map<Segment, DatedSpeed> traffic_;
    std::map<std::int64_t, std::int64_t> closed_hours_;  ///< By the node of a street's bend.
    std::string csv_ = "from_osm_node,to_osm_node,hour,kmh,day\n";
};

}  // namespace chemin::test
