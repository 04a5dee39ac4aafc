#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "chemin/learning.hpp"
#include "chemin/request.hpp"
#include "chemin/results.hpp"
#include "chemin/travellers.hpp"

#pragma GCC visibility push(default)

/// Chemin's API for C++. Later releases keep programs that are written against it compiling and working.
namespace chemin::api {

/// A map that cannot be opened, or a request that cannot be served. The message names the cause.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The failure of a request.
class RequestFailure : public Failure {
public:
    /// `code` must be a literal.
    RequestFailure(const char* code, const std::string& message) : Failure{message}, code_{code} {}

    /// As over HTTP: `NoSegment`, `InvalidValue` and so on.
    std::string code() const { return code_; }

private:
    const char* code_;
};

struct OpenOptions {
    /// Whether the file's checksums are checked, which reads all of it. A damaged map can give wrong answers.
    bool verify = true;
    /// For hierarchies of requests' own weights. By default 640 bytes for each vertex of the map, and at least 64.
    std::optional<std::size_t> weights_megabytes{};
};

/// From the JSON of a VROOM problem that has its own matrices, to that of its solution. Throws `Failure`.
std::string plan_fleet(const std::string& problem, const FleetOptions& options = {});

/// An open map file of roads. Any number of threads may use it at once, and copies share it, with its traffic and its
/// prices. Each service is the HTTP service of its name, without the server's limits. All throw `Failure`.
class Map {
public:
    explicit Map(const std::filesystem::path& file, const OpenOptions& options = {});

    std::vector<std::string> profiles() const;
    ProfileInfo info(const std::string& profile = {}) const;

    /// Through two or more places: the totals and the whole line. Nothing if there is no route.
    std::optional<Route> route(const std::vector<Place>& places, const Request& request = {}) const;
    /// The same with alternatives, steps, annotations and waypoints.
    std::optional<Routes> routes(const std::vector<Place>& places, const Request& request = {}) const;

    /// On all cores.
    Table table(const std::vector<Place>& sources, const std::vector<Place>& destinations,
                const Request& request = {}) const;
    /// The same among one list of places, from which `Request::sources` and `destinations` choose, with waypoints.
    Matrix matrix(const std::vector<Place>& places, const Request& request = {}) const;

    /// A route from each origin to the destination with the same index, on all cores. There must be as many of both.
    /// A pair without a route, or with a place that has no road near it, gets nothing.
    /// `departures` may have a `depart_at` for each pair.
    std::vector<std::optional<Totals>> batch(const std::vector<Place>& origins, const std::vector<Place>& destinations,
                                             const Request& request = {},
                                             const std::vector<std::string>& departures = {}) const;

    /// Streets, addresses, towns and other places by name, the best first.
    std::vector<NamedPlace> search(const std::string& text, const SearchOptions& options = {}) const;
    /// The best match of each text, on all cores. Nothing where there is only a guess.
    std::vector<std::optional<NamedPlace>> geocode(const std::vector<std::string>& texts,
                                                   const SearchOptions& options = {}) const;
    /// The addresses at a place, the nearest first, and then the nearest streets and other places.
    std::vector<NamedPlace> reverse(Place place, const SearchOptions& options = {}) const;

    /// The nearest first.
    std::vector<NearbyRoad> nearest(Place place, const Request& request = {}) const;
    /// Nothing if no trip visits all places.
    std::optional<Trip> trip(const std::vector<Place>& places, const Request& request = {}) const;
    /// Nothing if no part of the trace fits a road.
    std::optional<Match> match(const std::vector<Place>& trace, const Request& request = {}) const;
    /// One for each of `Request::limits`.
    std::vector<Isochrone> isochrone(Place place, const Request& request) const;
    /// Likewise, of the area that is reached from any of the places.
    std::vector<Isochrone> isochrone_of_any(const std::vector<Place>& places, const Request& request) const;
    /// The route by each algorithm that can serve the request. Empty if there is no route.
    std::vector<AlgorithmRun> compare(Place from, Place to, const Request& request = {}) const;
    /// By public transport, between two places or else `Request::stops`: the best for each number of changes, if any.
    std::vector<Journey> journeys(const std::vector<Place>& ends, const Request& request) const;
    /// The `Request::opportunities` of the destinations that each source reaches within each of `Request::limits`.
    Accessibility accessibility(const std::vector<Place>& sources, const std::vector<Place>& destinations,
                                const Request& request) const;
    /// As `plan_fleet`, with the tables that the problem lacks from this map.
    std::string fleet(const std::string& problem, const FleetOptions& options = {}) const;
    /// The traffic at which no driver gains by another route. `request` gives the profile and the vehicle's options.
    Assignment assign(const std::vector<Trips>& trips, const AssignOptions& options = {},
                      const Request& request = {}) const;
    /// Learns speeds from files of traces and trips, and writes them to `output`, for `ImportOptions::speeds`.
    Learning learn(const std::vector<std::filesystem::path>& logs, const std::filesystem::path& output,
                   const LearnOptions& options = {}) const;
    /// A Mapbox Vector Tile.
    std::string tile(unsigned zoom, unsigned x, unsigned y, const std::string& profile = {}) const;

    // An update goes live at one instant, or throws and changes nothing. An empty profile means the map's first.

    /// Replaces a profile's traffic. Returns how many of the speeds name a segment that its vehicle may drive.
    std::size_t set_traffic(const std::vector<SegmentSpeed>& speeds, const std::string& profile = {});
    /// Adds to a profile's traffic, far sooner if the changes are few. Returns the same count.
    std::size_t patch_traffic(const std::vector<SegmentChange>& changes, const std::string& profile = {});
    /// Replaces a profile's standing prices. Those that are not given are the map file's.
    void set_prices(const Prices& prices, const std::string& profile = {});
    /// Gives a feed the bytes of a message of GTFS-Realtime, which lapses `max_age` seconds after its timestamp. An
    /// empty name means the feed that it fits best.
    RealtimeCounts set_realtime(const std::string& message, const std::string& feed = {}, double max_age = 600);
    /// Takes a feed's messages back. An empty name means all feeds.
    void clear_realtime(const std::string& feed = {});
    /// Swaps in another map file. Updates carry over to the profiles and feeds of the same name.
    void reload(const std::filesystem::path& file);

private:
    struct State;

    std::shared_ptr<State> state_;
};

/// Reads a CSV file of `from_osm_node,to_osm_node,km/h`. Throws `Failure`.
std::vector<SegmentSpeed> read_traffic(const std::filesystem::path& file);

/// Builds a map file from OpenStreetMap extracts, on all cores, and opens it. Throws `Failure`.
Map import_map(const std::vector<std::filesystem::path>& extracts, const std::filesystem::path& file,
               const ImportOptions& options = {});

/// Rewrites a map file of an earlier format in today's, which is smaller. Without `output`, it replaces `file` at one
/// instant. `Map` opens all formats. Throws `Failure`.
void upgrade_map(const std::filesystem::path& file, const std::filesystem::path& output = {});

}  // namespace chemin::api

#pragma GCC visibility pop
