#include "formats/input/log_file.hpp"

#include <fmt/core.h>

#include "formats/input/place_columns.hpp"
#include "formats/input/place_file.hpp"
#include "support/numbers.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

constexpr std::size_t kRowsAtOnce = 100'000;
/// A trip is about as much work as this many points.
constexpr std::size_t kRowsOfTrip = 10;

enum LogColumn : std::size_t { kFromLon = 0, kToLon = 2, kDeparture = 4, kDuration, kArrival };

/// Such as `start_time` or `pickup_datetime`.
Schema::Name time_of(std::vector<std::string_view> events) {
    return Schema::Name{[events = std::move(events)](std::string_view key, std::size_t /*index*/) {
        return key.find("time") != std::string_view::npos &&
               std::ranges::any_of(events, [&](std::string_view event) { return key.starts_with(event); });
    }};
}

Schema schema_of_logged_trips() {
    using enum Schema::Type;
    return {{{"from_lon", measure},
             {"from_lat", measure},
             {"to_lon", measure},
             {"to_lat", measure},
             {"departure", text, {{"departat", "start"}, time_of({"depart", "start", "pickup"}), {kTimeKeys}}},
             {"duration",
              span,
              {{"seconds", "durations", "durationseconds", "traveltime"},
               {{"minutes", "durationmin", "durationminutes"}, 60}},
              0},
             {"arrival", text, {{"end"}, time_of({"arriv", "end", "dropoff"})}}},
            kDeparture};
}

/// Nothing for a number that does not count from 1970.
std::optional<WrittenTime> date_in(std::string_view cell) {
    constexpr double kYear2001 = 1e9;
    constexpr double kYear2286 = 1e10;
    if (const std::optional<WrittenTime> date = parse_time_cell(cell)) return date;
    const double seconds = parse_timestamp(cell).value_or(0);
    if (seconds < kYear2001 || seconds >= kYear2286) return std::nullopt;
    return WrittenTime{std::chrono::milliseconds{std::llround(1000 * seconds)}, false};
}

/// No trip takes `1.200` or `1,200` seconds unless the mark parts thousands.
double duration_in(const TableReader& table, const TableReader::Row& row) {
    constexpr double kFewestSeconds = 20;
    const std::string_view cell = table.text(row, kDuration);
    if (const auto spaced = parse_integer_cell(cell); spaced && !parse_decimal_cell(cell))
        return static_cast<double>(*spaced);
    const double seconds = table.needed_number(row, kDuration);
    const std::size_t mark = cell.find_first_of(".,");
    const bool has_thousands = seconds < kFewestSeconds && mark != std::string_view::npos && mark + 4 == cell.size();
    return has_thousands ? std::round(1000 * seconds) : seconds;
}

/// Throws `Refusal` with a reason that names no cell, so that rows can be counted by it.
LoggedTrip read_logged_trip(const TableReader& table, TableReader::Row& row, std::size_t file) {
    const auto reading = [](const char* reason, auto read) {
        try {
            return read();
        } catch (const Refusal&) {
            throw Refusal{Code::invalid_value, reason};
        }
    };
    LoggedTrip trip{reading("row without two places",
                            [&] {
                                return std::array{read_place(table, row, kFromLon), read_place(table, row, kToLon)};
                            }),
                    date_in(table.text(row, kDeparture)),
                    0,
                    {file, row.line}};
    if (const std::string_view cell = table.text(row, kDeparture);
        !trip.departure && !cell.empty() && !parse_clock(cell) && !parse_bound(cell, false))
        throw Refusal{Code::invalid_value, "row whose departure is no date and time such as 2026-03-04T08:00"};
    const std::optional<WrittenTime> arrival = date_in(table.text(row, kArrival));
    if (!table.text(row, kDuration).empty()) {
        trip.seconds = reading("row whose duration is no span such as 300, 5 min or 0:05:00",
                               [&] { return duration_in(table, row); });
    } else if (trip.departure && arrival && arrival->is_local == trip.departure->is_local) {
        trip.seconds = std::chrono::duration<double>{arrival->since_1970 - trip.departure->since_1970}.count();
    } else {
        throw Refusal{Code::invalid_value,
                      "row with neither a duration nor an arrival that is written like its departure"};
    }
    return trip;
}

/// Gathers small files into one part, and cuts large ones into several.
class LogReader {
public:
    LogReader(SkipTally& skipped, const std::function<void(const LogPart&)>& take) : skipped_{skipped}, take_{take} {}

    void read(std::span<const std::filesystem::path> files) {
        for (const std::filesystem::path& file : files) {
            if (file != "-" && !exists(file)) throw system_failure(file, "read", ENOENT);
            skipped_.files.push_back(file.string());
        }
        for (; file_ < files.size(); ++file_) {
            try {
                read_file(files[file_]);
            } catch (const Error& error) {
                if (files.size() == 1 || is_handing_over_) throw;
                skipped_.add("file that cannot be read to its end", error.what());
            }
        }
        hand_over(0);
    }

private:
    void read_file(const std::filesystem::path& path) {
        TextStream stream{path};
        const TableReader::Source rest = std::bind_front(&TextStream::read, &stream);
        const auto count = [&](std::size_t rows) {
            if ((rows_ += rows) >= kRowsAtOnce) hand_over(stream.fraction().value_or(0));
        };
        std::string head;
        stream.read(head, 1 << 16);
        if (!has_columns(head, schema_of_logged_trips())) {
            // A trace that is cut where a part ends loses nothing but one step.
            return PlaceFile::read_in_parts(std::move(head), rest, path.string(), kRowsAtOnce, [&](PlaceFile places) {
                for (const Track& track : std::move(places).traces()) {
                    add_trace(track);
                    count(track.points.size());
                }
            });
        }
        TableReader table{joined(std::move(head), rest), path.string(), schema_of_logged_trips()};
        if (!table.index_of(kDuration) && !(table.index_of(kDeparture) && table.index_of(kArrival)))
            throw Error{fmt::format("{}: trips need a column duration, or both departure and arrival", path.string())};
        for (TableReader::Row row; table.next(row); count(kRowsOfTrip)) {
            try {
                part_.trips.push_back(read_logged_trip(table, row, file_));
            } catch (const Refusal& refusal) {
                skipped_.add(refusal.what(), LogOrigin{file_, row.line});
            }
        }
    }

    /// Where the time goes back, another trace begins.
    void add_trace(const Track& track) {
        double start = 0;
        double last = std::numeric_limits<double>::infinity();
        for (const ListedPlace& point : track.points) {
            const LogOrigin origin{file_, point.line};
            const std::optional<double> time = parse_timestamp(point.time);
            if (point.fault || !time) {
                skipped_.add(point.fault ? "point without a place" : "point without a time such as 2026-03-04T08:00:00",
                             origin);
                continue;
            }
            if (*time < std::exchange(last, *time)) {
                start = *time;
                part_.traces.push_back({.start = date_in(point.time), .origin = origin});
            }
            part_.traces.back().places.push_back(point.location);
            part_.traces.back().seconds.push_back(*time - start);
        }
    }

    void hand_over(double fraction_of_file) {
        part_.fraction = (static_cast<double>(file_) + fraction_of_file) / static_cast<double>(skipped_.files.size());
        is_handing_over_ = true;
        take_(std::exchange(part_, {}));
        is_handing_over_ = false;
        rows_ = 0;
    }

    SkipTally& skipped_;
    const std::function<void(const LogPart&)>& take_;
    LogPart part_;
    std::size_t file_ = 0;
    std::size_t rows_ = 0;
    bool is_handing_over_ = false;  ///< Then a failure is not the file's.
};

}  // namespace

LogSource logs_in(std::vector<std::filesystem::path> files) {
    return [files = std::move(files)](SkipTally& skipped, const std::function<void(const LogPart&)>& take) {
        LogReader{skipped, take}.read(files);
    };
}

}  // namespace chemin
