#include "formats/input/log_file.hpp"

#include <fmt/core.h>

#include "formats/input/pair_file.hpp"
#include "formats/input/place_file.hpp"
#include "support/numbers.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

constexpr std::size_t kRowsAtOnce = 100'000;

enum LogColumn : std::size_t { kFromLon = 0, kToLon = 2, kDeparture = 4, kDuration, kArrival };

Schema schema_of_logged_trips() {
    using enum Schema::Type;
    return {{{"from_lon", measure},
             {"from_lat", measure},
             {"to_lon", measure},
             {"to_lat", measure},
             {"departure", text, {{"departat", "departuretime", "start", "starttime"}, {kTimeKeys}}},
             {"duration",
              span,
              {{"seconds", "durations", "durationseconds", "traveltime"},
               {{"minutes", "durationmin", "durationminutes"}, 60}},
              0},
             {"arrival", text, {{"arrivaltime", "end", "endtime"}}}},
            kDeparture};
}

/// Nothing for a number that does not count from 1970.
std::optional<WrittenTime> date_in(std::string_view cell) {
    constexpr double kYear2001 = 1e9;
    constexpr double kYear2286 = 1e10;
    if (!parse_decimal_cell(cell)) return parse_time_cell(cell);
    const double seconds = parse_timestamp(cell).value_or(0);
    if (seconds < kYear2001 || seconds >= kYear2286) return std::nullopt;
    return WrittenTime{std::chrono::milliseconds{std::llround(1000 * seconds)}, false};
}

/// Throws `Refusal` with a reason that names no cell, so that rows can be counted by it.
LoggedTrip read_logged_trip(const TableReader& table, TableReader::Row& row) {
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
                    date_in(table.text(row, kDeparture)), 0, row.line};
    if (!trip.departure && !table.text(row, kDeparture).empty())
        throw Refusal{Code::invalid_value, "row whose departure is no date and time such as 2026-03-04T08:00"};
    const std::optional<WrittenTime> arrival = date_in(table.text(row, kArrival));
    if (!table.text(row, kDuration).empty()) {
        trip.seconds = reading("row whose duration is no span such as 300, 5 min or 0:05:00",
                               [&] { return table.needed_number(row, kDuration); });
    } else if (trip.departure && arrival && arrival->is_local == trip.departure->is_local) {
        trip.seconds = std::chrono::duration<double>{arrival->since_1970 - trip.departure->since_1970}.count();
    } else {
        throw Refusal{Code::invalid_value,
                      "row with neither a duration nor an arrival that is written like its departure"};
    }
    return trip;
}

void read_logged_trips(TableReader& table, LogPart part, SkipTally& skipped,
                       const std::function<void(LogPart&)>& take) {
    if (!table.index_of(kDuration) && !(table.index_of(kDeparture) && table.index_of(kArrival)))
        throw Error{fmt::format("{}: trips need a column duration, or both departure and arrival", part.file)};
    for (TableReader::Row row; table.next(row);) {
        try {
            part.trips.push_back(read_logged_trip(table, row));
        } catch (const Refusal& refusal) {
            skipped.add(refusal.what(), part.file, row.line);
        }
        if (part.trips.size() < kRowsAtOnce / 10) continue;
        take(part);
        part.trips.clear();
    }
    take(part);
}

void add_logged_trace(const Track& track, LogPart& part, SkipTally& skipped) {
    LoggedTrace trace;
    double start = 0;
    for (const ListedPlace& point : track.points) {
        const std::optional<double> time = parse_timestamp(point.time);
        const std::string_view fault = point.fault ? "point without a place"
                                       : !time     ? "point without a time such as 2026-03-04T08:00:00"
                                       : !trace.places.empty() && *time - start < trace.seconds.back()
                                           ? "point whose time is before the last"
                                           : "";
        if (!fault.empty()) {
            skipped.add(fault, part.file, point.line);
            continue;
        }
        if (trace.places.empty())
            std::tie(start, trace.start, trace.line) = std::tuple{*time, date_in(point.time), point.line};
        trace.places.push_back(point.location);
        trace.seconds.push_back(*time - start);
    }
    if (!trace.places.empty()) part.traces.push_back(std::move(trace));
}

}  // namespace

LogSource logs_in(std::vector<std::filesystem::path> files) {
    return [files = std::move(files)](SkipTally& skipped, const std::function<void(const LogPart&)>& take) {
        for (std::size_t i = 0; i < files.size(); ++i) {
            const std::string name = files[i].string();
            TextStream stream{files[i]};
            const TableReader::Source rest = std::bind_front(&TextStream::read, &stream);
            const auto hand_over = [&](LogPart& part) {
                part.fraction =
                    (static_cast<double>(i) + stream.fraction().value_or(0)) / static_cast<double>(files.size());
                take(part);
            };
            std::string head;
            stream.read(head, 1 << 16);
            if (has_columns(head, schema_of_logged_trips())) {
                TableReader table{joined(std::move(head), rest), name, schema_of_logged_trips()};
                read_logged_trips(table, {name}, skipped, hand_over);
                continue;
            }
            // A trace that is cut where a part ends loses nothing but one step.
            PlaceFile::read_in_parts(std::move(head), rest, name, kRowsAtOnce, [&](PlaceFile places) {
                LogPart part{name};
                for (const Track& track : std::move(places).traces()) add_logged_trace(track, part, skipped);
                hand_over(part);
            });
        }
    };
}

}  // namespace chemin
