#include "engine/transit/alerts.hpp"

#include "support/text.hpp"

namespace chemin {
namespace {

using transit::Alert;

bool concerns(const transit::Timetable& timetable, const Alert::Subject& subject, const transit::Ride& ride) {
    const transit::Run& run = ride.run;
    const auto is_at = [&](transit::StopId stop) {
        return subject.stop == stop || subject.stop == timetable.station_of(stop);
    };
    const auto is_its_run = [&] {
        const std::string_view id =
            run.update != nullptr ? run.update->trip_id : timetable.text(timetable.trip(run.trip).id);
        return id == subject.trip_id && subject.day.value_or(run.day) == run.day &&
               (!subject.start || timetable.details_of(run.trip).has_headway == 0 ||
                transit::start_of_service_day(timetable.zone_of(run.line), run.day) + *subject.start == run.start);
    };
    // A feed with one agency need not give it an id.
    const TextId agency = timetable.details->lines[run.line].agency_id;
    const std::uint32_t direction = timetable.details_of(run.trip).direction;
    return (!subject.line.valid() || subject.line == run.line) &&
           (!subject.stop.valid() || is_at(ride.from()) || is_at(ride.to())) &&
           (subject.agency_id.empty() || !agency.valid() || subject.agency_id == timetable.text(agency)) &&
           subject.line_type.value_or(timetable.lines[run.line].type) == timetable.lines[run.line].type &&
           (direction == transit::TripDetails::kNoDirection || subject.direction.value_or(direction) == direction) &&
           (subject.trip_id.empty() || is_its_run());
}

/// In that language, or another of its regions, or that which the feed does not name, or else the first.
std::string translated(const Alert::Translations& text, std::string_view language) {
    const auto distance = [wanted = lower_case(language)](const auto& translation) {
        const std::string tag = lower_case(translation.first);
        return tag == wanted ? 0 : cut(tag, '-').first == cut(wanted, '-').first ? 1 : tag.empty() ? 2 : 3;
    };
    return text.empty() ? "" : std::ranges::min_element(text, {}, distance)->second;
}

}  // namespace

std::vector<api::JourneyAlert> alerts_for(const transit::Timetable& timetable,
                                          std::span<const std::shared_ptr<const transit::Realtime>> messages,
                                          const transit::Ride& ride, std::string_view language) {
    const auto is_active = [&](const auto& period) {
        return period.first <= ride.arrival() && ride.departure() < period.second;
    };
    const auto is_concerned = [&](const Alert::Subject& subject) { return concerns(timetable, subject, ride); };
    std::vector<api::JourneyAlert> found;
    for (const std::shared_ptr<const transit::Realtime>& message : messages) {
        if (message->feed != timetable.details->lines[ride.run.line].feed) continue;
        for (const Alert& alert : message->alerts) {
            if ((!alert.periods.empty() && std::ranges::none_of(alert.periods, is_active)) ||
                std::ranges::none_of(alert.subjects, is_concerned))
                continue;
            found.push_back({translated(alert.header, language), translated(alert.description, language),
                             translated(alert.url, language), std::string{alert.cause}, std::string{alert.effect},
                             std::string{alert.severity}});
        }
    }
    return found;
}

}  // namespace chemin
