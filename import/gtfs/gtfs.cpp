#include "import/gtfs/gtfs.hpp"

#include <fmt/core.h>

#include <set>

#include "import/gtfs/fare_tables.hpp"
#include "import/gtfs/stops.hpp"
#include "import/gtfs/transfers.hpp"
#include "import/gtfs/trips.hpp"
#include "import/gtfs/values.hpp"
#include "support/text.hpp"
#include "support/time_zone.hpp"

namespace chemin::transit {
namespace {

/// Reads a feed's agencies, lines and calendars, and has the other files read.
class FeedReader {
public:
    FeedReader(const FeedFiles& files, TimetableDraft& draft) : files_{files}, draft_{draft} {}

    void read(TextId name) && {
        for (const char* file : {"agency.txt", "stops.txt", "routes.txt", "trips.txt", "stop_times.txt"}) {
            if (!files_.has(file)) files_.refuse(fmt::format("the feed has no {}", file));
        }
        files_.read_required("agency.txt", {"agency_timezone"}, [&](const FeedRow& row) { add_agency(row); });
        if (!first_agency_)
            files_.refuse("no agency of agency.txt has a time zone that is known, such as Europe/Lisbon");
        StationParts station_parts = read_stops(files_, ids_, draft_);
        files_.read_required("routes.txt", {"route_id"}, [&](const FeedRow& row) { add_line(row); });
        read_calendars();
        const PatternId first_pattern{draft_.trips.size()};
        read_trips(files_, ids_, draft_);
        join_stations(files_, std::move(station_parts), first_pattern, draft_);
        read_transfers(files_, ids_, draft_);
        draft_.fares.push_back(read_fares(files_, ids_, draft_));
        add_feed(name, first_pattern);
    }

private:
    struct Agency {
        TextId id;
        TextId name;
        TextId time_zone;
    };

    void read_calendars() {
        if (!files_.has("calendar.txt") && !files_.has("calendar_dates.txt"))
            files_.refuse("the feed has neither calendar.txt nor calendar_dates.txt");
        std::size_t rows = files_.read("calendar.txt",
                                       {"service_id", "monday", "tuesday", "wednesday", "thursday", "friday",
                                        "saturday", "sunday", "start_date", "end_date"},
                                       [&](const FeedRow& row) { add_calendar(row); });
        rows += files_.read("calendar_dates.txt", {"service_id", "date", "exception_type"},
                            [&](const FeedRow& row) { add_exception(row); });
        if (rows == 0)
            files_.refuse(files_.has("calendar.txt") ? "calendar.txt is empty" : "calendar_dates.txt is empty");
    }

    void add_agency(const FeedRow& row) {
        const std::optional<TimeZone> zone = TimeZone::named(row["agency_timezone"]);
        if (!zone) return row.note("has an unknown time zone");
        const Agency agency{draft_.text_if_any(row["agency_id"]), draft_.text(row["agency_name"]),
                            draft_.text(zone->name())};
        if (!agencies_.add(row["agency_id"], agency)) row.note(kRepeatsAnId);
        if (!first_agency_) first_agency_ = agency;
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
                                parse_code(row["route_type"]).value_or(kBus)});
        draft_.line_details.push_back({FeedId{draft_.feeds.size()}, agency.id, draft_.text_if_any(row["network_id"])});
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
        for (const char* day : {"sunday", "saturday", "friday", "thursday", "wednesday", "tuesday", "monday"}) {
            const std::optional<std::uint32_t> runs = row[day].empty() ? 0 : parse_code(row[day], 1);
            if (!runs) return row.note("has a weekday that is neither 0 nor 1");
            calendar.weekdays = 2 * calendar.weekdays + *runs;
        }
        const ServiceId service = service_of(row);
        draft_.calendars[service] = calendar;
    }

    void add_exception(const FeedRow& row) {
        const std::optional<Date> day = parse_date(row["date"]);
        const std::uint32_t type = parse_code(row["exception_type"], 2).value_or(0);
        if (!day || type == 0) return row.note("has no valid date or type");
        const ServiceId service = service_of(row);
        draft_.exceptions[service][*day] = type == 1;
    }

    void add_feed(TextId name, PatternId first_pattern) {
        std::set<ServiceId> used;
        for (const PatternId pattern : IdRange<PatternId>{first_pattern.value, draft_.trips.size()}) {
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
        if (!used.empty()) files_.refuse("no trip runs on any day: the calendars of their services have none");
        // The rows of a file fail in turn when what they name has failed, so the file that is read first has the cause.
        constexpr auto kFiles = std::to_array<std::string_view>(
            {"calendar.txt", "calendar_dates.txt", "stops.txt", "routes.txt", "trips.txt", "frequencies.txt"});
        const auto& faults = files_.summary().faults;
        const auto cause = std::ranges::min_element(faults, {}, [&](const auto& fault) {
            const auto& [file, reason] = fault.first;
            return std::tuple{reason == kTooFewCalls, std::ranges::find(kFiles, file), ~fault.second.count};
        });
        files_.refuse(cause == faults.end()
                          ? "no trip runs on any day"
                          : fmt::format("no trip runs on any day; {}, line {}, {}", cause->first.first,
                                        cause->second.first_line, cause->first.second));
    }

    const FeedFiles& files_;
    TimetableDraft& draft_;
    FeedReferences ids_;
    FeedIds<Agency> agencies_;
    std::optional<Agency> first_agency_;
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
