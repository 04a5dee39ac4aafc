#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "graph/geo.hpp"
#include "support/refusal.hpp"
#include "support/table_reader.hpp"

namespace chemin {

class Transaction;

/// A row, a waypoint or a feature.
struct ListedPlace {
    std::string label{};   ///< Its id or its name. `PlaceFile::places` numbers those without.
    std::size_t line = 0;  ///< 0 in GeoJSON.
    Coordinate location{};
    std::optional<Refusal> fault{};  ///< Why it has no location.
    std::string time{};              ///< As it was written.
    std::string track{};             ///< In CSV and GeoJSON, the points with the same value form a trace.
    std::string id{};                ///< Where most points share theirs, it parts traces too.
    std::string address{};           ///< If that gives the location.
};

struct Track {
    std::string name{};
    std::size_t segment = 1;  ///< Which part of its track it is.
    std::vector<ListedPlace> points{};
};

/// What a CSV, GPX, GeoJSON or WKT file holds.
struct PlaceFile {
    /// Its content tells the format, and `-` is standard input. Throws `Error`, but not for one bad place.
    /// The map finds the addresses of CSV, on all threads.
    static PlaceFile read(const std::filesystem::path& path, const Transaction& map);
    static PlaceFile parse(std::string_view text, std::string_view source, const Transaction* map = nullptr);
    /// The same for a text that starts with `head`, and goes on in `rest`. Each part has at most so many rows of CSV.
    static void read_in_parts(std::string head, const TableReader::Source& rest, std::string_view source,
                              std::size_t rows, const std::function<void(PlaceFile)>& take,
                              const Transaction* map = nullptr);

    /// The points or, if there are none, those of the tracks.
    std::vector<ListedPlace> places() &&;
    /// The tracks or, if there are none, the points by their `track` or a shared `id`, in the order of their times.
    /// Tracks without a name are numbered.
    std::vector<Track> traces() &&;

    std::vector<ListedPlace> points{};
    std::vector<Track> tracks{};
};

// The parts of `PlaceFile::parse`. They throw `std::runtime_error`.
PlaceFile parse_gpx(std::string_view text);
PlaceFile parse_geojson_places(std::string_view text);
/// Adds the points and lines of a text in WKT. They get what else `like` has, and an M value is a time.
void add_wkt(std::string_view text, const ListedPlace& like, PlaceFile& file);

/// Whether a text that starts with `head` has the columns that the schema needs.
bool has_columns(std::string_view head, const Schema& schema);
/// Gives `head`, and then what `rest` does.
TableReader::Source joined(std::string head, TableReader::Source rest);

/// What a column or a property means, by its `column_key`.
inline const std::initializer_list<std::string_view> kLabelKeys{"id", "name"};
inline const std::initializer_list<std::string_view> kTimeKeys{"time", "timestamp", "datetime"};
inline const std::initializer_list<std::string_view> kTrackKeys{
    "track",     "trackid", "trackfid", "trace",   "traceid", "trip",    "tripid", "vehicle",
    "vehicleid", "device",  "deviceid", "taxiid",  "carid",   "truckid", "busid",  "bikeid",
    "driverid",  "userid",  "unitid",   "assetid", "rideid",  "imei"};

}  // namespace chemin
