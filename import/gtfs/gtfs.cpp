#include "import/gtfs/gtfs.hpp"

#include <fmt/core.h>

#include <set>

#include "import/gtfs/trips.hpp"
#include "import/gtfs/values.hpp"
#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "support/time_zone.hpp"

namespace chemin::transit {
namespace {

constexpr std::string_view kRepeatsAnId = "repeats an id";

/// Reads all files of a feed but those of its trips.
class FeedReader {
public:
    FeedReader(const FeedFiles& files, TimetableDraft& draft)
        : files_{files}, draft_{draft}, first_stop_{draft.stops.size()} {}

    void read(TextId name) && {
        for (const char* file : {"agency.txt", "stops.txt", "routes.txt", "trips.txt", "stop_times.txt"}) {
            if (!files_.has(file)) refuse(fmt::format("the feed has no {}", file));
        }
        if (!files_.has("calendar.txt") && !files_.has("calendar_dates.txt"))
            refuse("the feed has neither calendar.txt nor calendar_dates.txt");
        files_.read("agency.txt", {"agency_timezone"}, [&](const FeedRow& row) { add_agency(row); });
        if (!first_agency_) refuse("no agency of agency.txt has a time zone that is known, such as Europe/Lisbon");
        read_stops();
        files_.read("routes.txt", {"route_id"}, [&](const FeedRow& row) { add_line(row); });
        files_.read("calendar.txt",
                    {"service_id", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
                     "start_date", "end_date"},
                    [&](const FeedRow& row) { add_calendar(row); });
        files_.read("calendar_dates.txt", {"service_id", "date", "exception_type"},
                    [&](const FeedRow& row) { add_exception(row); });
        const std::size_t first_pattern = draft_.trips.size();
        read_trips(files_, ids_, draft_);
        files_.read("transfers.txt", {"transfer_type"}, [&](const FeedRow& row) { add_transfer(row); });
        join_platforms();
        add_feed(name, first_pattern);
    }

private:
    struct Agency {
        TextId name;
        TextId time_zone;
    };

    [[noreturn]] void refuse(std::string_view text) const {
        throw Error{fmt::format("{}: {}", files_.path().string(), text)};
    }

    void add_agency(const FeedRow& row) {
        const std::optional<TimeZone> zone = TimeZone::named(row["agency_timezone"]);
        if (!zone) return row.note("has an unknown time zone");
        const Agency agency{draft_.text(row["agency_name"]), draft_.text(zone->name())};
        if (!agencies_.add(row["agency_id"], agency)) row.note(kRepeatsAnId);
        if (!first_agency_) first_agency_ = agency;
    }

    void read_stops() {
        std::vector<std::tuple<StopId, std::string, std::size_t>> parents;
        files_.read("stops.txt", {"stop_id", "stop_lat", "stop_lon"}, [&](const FeedRow& row) {
            if (is_one_of(row["location_type"], {"2", "3", "4"})) return;  // Entrances and other parts of a station.
            const std::optional<Coordinate> location = parse_location(row["stop_lon"], row["stop_lat"]);
            if (!location) return row.note("has no valid place");
            if (!ids_.stops.add(row["stop_id"], StopId{draft_.stops.size()})) return row.note(kRepeatsAnId);
            const StopId stop = draft_.stops.add({*location,
                                                  FeedId{draft_.feeds.size()},
                                                  draft_.text(row["stop_id"]),
                                                  draft_.text(row["stop_name"]),
                                                  draft_.text(row["platform_code"]),
                                                  {}});
            if (!row["parent_station"].empty()) parents.emplace_back(stop, row["parent_station"], row.line());
        });
        for (const auto& [stop, parent, line] : parents) {
            const StopId* station = ids_.stops.find(parent);
            if (station == nullptr || *station == stop) {
                note_fault(files_.summary(), "stops.txt", "names an unknown station, and is read without", line);
                continue;
            }
            draft_.stops[stop].station = *station;
            platforms_[*station].push_back(stop);
        }
        files_.summary().stops = draft_.stops.size() - first_stop_;
    }

    void add_line(const FeedRow& row) {
        constexpr std::uint32_t kBus = 3;
        if (!ids_.lines.add(row["route_id"], LineId{draft_.lines.size()})) return row.note(kRepeatsAnId);
        const Agency* named = agencies_.find(row["agency_id"]);
        if (named == nullptr && !row["agency_id"].empty()) row.note("names an unknown agency, and gets the first");
        const Agency agency = named != nullptr ? *named : *first_agency_;
        const std::string_view long_name = row["route_long_name"];
        const std::string_view name = !row["route_short_name"].empty() ? row["route_short_name"]
                                      : long_name.empty()              ? row["route_id"]
                                                                       : long_name;
        const std::string colour = lower_case(row["route_color"]);
        const bool is_colour = colour.size() == 6 && colour.find_first_not_of("0123456789abcdef") == std::string::npos;
        draft_.lines.push_back({draft_.text(row["route_id"]), draft_.text(name), draft_.text(long_name), agency.name,
                                agency.time_zone, draft_.text(is_colour ? '#' + colour : ""),
                                parse_number<std::uint32_t>(row["route_type"]).value_or(kBus)});
    }

    ServiceId service_of(const FeedRow& row) {
        if (ids_.services.add(row["service_id"], ServiceId{draft_.calendars.size()})) {
            draft_.calendars.emplace_back();
            draft_.exceptions.emplace_back();
        }
        return *ids_.services.find(row["service_id"]);
    }

    void add_calendar(const FeedRow& row) {
        const std::optional<Date> first = parse_date(row["start_date"]);
        const std::optional<Date> last = parse_date(row["end_date"]);
        if (!first || !last || *last < *first) return row.note("has no valid dates");
        if (ids_.services.find(row["service_id"]) != nullptr) return row.note(kRepeatsAnId);
        Calendar calendar{*first, *last};
        for (const char* day : {"sunday", "saturday", "friday", "thursday", "wednesday", "tuesday", "monday"})
            calendar.weekdays = 2 * calendar.weekdays + (row[day] == "1" ? 1 : 0);
        const ServiceId service = service_of(row);
        draft_.calendars[service] = calendar;
    }

    void add_exception(const FeedRow& row) {
        const std::optional<Date> day = parse_date(row["date"]);
        if (!day || !is_one_of(row["exception_type"], {"1", "2"})) return row.note("has no valid date or type");
        const ServiceId service = service_of(row);
        draft_.exceptions[service][*day] = row["exception_type"] == "1";
    }

    /// A rule for a station holds for its platforms, unless they have their own.
    void add_transfer(const FeedRow& row) {
        for (const char* column : {"from_route_id", "to_route_id", "from_trip_id", "to_trip_id"}) {
            if (!row[column].empty()) return row.note("is only for some routes or trips, which is not read");
        }
        const StopId* from = ids_.stops.find(row["from_stop_id"]);
        const StopId* to = ids_.stops.find(row["to_stop_id"]);
        if (from == nullptr || to == nullptr) return row.note("names an unknown stop");
        const std::string_view type = row["transfer_type"];
        const std::optional<double> least = parse_decimal_cell(row["min_transfer_time"]);
        if (!is_one_of(type, {"", "0", "1", "2", "3"}) || least.value_or(0) < 0 || least > 86'400)
            return row.note("has no valid type or time");
        // Type 1 is a connection for which the second vehicle waits.
        const Seconds time = type == "3"   ? kNever
                             : least       ? Seconds{std::lrint(*least)}
                             : type == "1" ? Seconds{}
                                           : Transfer::kAsWalked;
        const auto meant_by = [&](StopId stop) {
            return platforms_.contains(stop) ? platforms_[stop] : std::vector{stop};
        };
        const int precision = (platforms_.contains(*from) ? 0 : 1) + (platforms_.contains(*to) ? 0 : 1);
        for (const StopId start : meant_by(*from)) {
            for (const StopId end : meant_by(*to)) {
                int& known = precisions_[{start, end}];
                if (precision < known) continue;
                known = precision;
                (start == end ? draft_.stops[start].change_time : draft_.transfers[{start, end}]) =
                    start == end ? std::max(time, Seconds{}) : time;
            }
        }
    }

    /// One can walk between the platforms of a station, also where the map has no way.
    void join_platforms() {
        constexpr std::size_t kMostPlatforms = 300;
        for (const auto& [station, platforms] : platforms_) {
            if (platforms.size() > kMostPlatforms) continue;
            for (const StopId start : platforms) {
                for (const StopId end : platforms) {
                    if (start != end) draft_.transfers.try_emplace({start, end}, Transfer::kAsWalked);
                }
            }
        }
    }

    void add_feed(TextId name, std::size_t first_pattern) {
        std::set<ServiceId> used;
        for (const PatternId pattern : IdRange<PatternId>{first_pattern, draft_.trips.size()}) {
            for (const Trip& trip : draft_.trips[pattern]) used.insert(trip.service);
        }
        std::set<Date> days;
        for (const ServiceId service : used) {
            if (const Calendar& calendar = draft_.calendars[service]; calendar.weekdays != 0)
                days.insert({calendar.first_day, calendar.last_day});
            for (const auto& [day, runs] : draft_.exceptions[service]) {
                if (runs) days.insert(day);
            }
        }
        if (!days.empty()) return draft_.feeds.push_back({name, *days.begin(), *days.rbegin()});
        const auto& faults = files_.summary().faults;
        // Rows of stop_times.txt fail in turn when what they name has failed, so another file's fault is the cause.
        const auto most = std::ranges::max_element(faults, {}, [](const auto& fault) {
            return std::pair{fault.first.first != "stop_times.txt", fault.second.count};
        });
        refuse(most == faults.end() ? "no trip runs on any day"
                                    : fmt::format("no trip runs on any day; {}, line {}, {}", most->first.first,
                                                  most->second.first_line, most->first.second));
    }

    const FeedFiles& files_;
    TimetableDraft& draft_;
    std::size_t first_stop_;
    FeedReferences ids_;
    FeedIds<Agency> agencies_;
    std::optional<Agency> first_agency_;
    std::map<StopId, std::vector<StopId>> platforms_;
    std::map<std::pair<StopId, StopId>, int>
        precisions_;  ///< Of the rule in force: how many of its ends are no stations.
};

/// The name of the zip or the folder. One that has come before gets a number.
std::vector<std::string> feed_names(std::span<const std::filesystem::path> feeds) {
    std::vector<std::string> names;
    for (const std::filesystem::path& path : feeds) {
        names.push_back(weakly_canonical(path).stem().string());
        std::ranges::replace(names.back(), ':', '-');
    }
    return distinct_names(std::move(names));
}

}  // namespace

Timetable read_gtfs(std::span<const std::filesystem::path> feeds, std::vector<FeedSummary>& summaries,
                    Progress& progress) {
    TimetableDraft draft;
    const std::vector<std::string> names = feed_names(feeds);
    for (std::size_t i = 0; i < feeds.size(); ++i) {
        progress.begin(printable(names[i]) + ": timetable");
        const FeedFiles files{feeds[i], summaries.emplace_back()};
        FeedReader{files, draft}.read(draft.text(names[i]));
    }
    return std::move(draft).finish();
}

}  // namespace chemin::transit
