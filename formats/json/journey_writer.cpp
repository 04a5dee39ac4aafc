#include "engine/transit/journey.hpp"
#include "formats/json/replies.hpp"
#include "formats/json/route_writer.hpp"

namespace chemin {
namespace {

void write_if_any(Json& json, std::string_view name, std::string_view text) {
    if (!text.empty()) json.member(name, text);
}

void write_point_members(Json& json, const JourneyResult::Point& point) {
    write_if_any(json, "id", point.id);
    json.member("name", point.name);
    write_if_any(json, "platform", point.platform);
    json.member("location", point.location);
}

void write_both_times(Json& json, const Clock& clock, const auto& holder) {
    json.member("departure", clock.spell(holder.departure));
    json.member("arrival", clock.spell(holder.arrival));
}

void write_journey_leg(Json& json, const Clock& clock, const JourneyResult::Leg& leg, Geometries geometries) {
    json.member("mode", leg.mode);
    write_both_times(json, clock, leg);
    json.member("duration", leg.arrival - leg.departure);
    json.member("distance", Rounded<1>{leg.distance});
    json.key("from").object([&] { write_point_members(json, leg.from); });
    json.key("to").object([&] { write_point_members(json, leg.to); });
    write_line(json.key("geometry"), leg.line, geometries);
    if (leg.calls.empty()) return;
    json.member("line", leg.line_name);
    json.member("headsign", leg.headsign);
    write_if_any(json, "long_name", leg.long_name);
    write_if_any(json, "agency", leg.agency);
    write_if_any(json, "colour", leg.colour);
    json.member("route_id", leg.route_id);
    json.member("trip_id", leg.trip_id);
    json.key("stops").array([&] {
        for (const JourneyResult::Call& call : leg.calls) {
            json.object([&] {
                write_point_members(json, call);
                write_both_times(json, clock, call);
            });
        }
    });
}

}  // namespace

void write_members(Json& json, const JourneyResult& result, const RequestOptions& options) {
    const Clock& clock = *result.costing.clock();
    json.key("journeys").array([&] {
        for (const JourneyResult::Journey& journey : result.journeys) {
            json.object([&] {
                write_both_times(json, clock, journey);
                json.member("duration", journey.arrival - journey.departure);
                json.member("transfers", journey.transfers);
                json.key("legs").array([&] {
                    for (const JourneyResult::Leg& leg : journey.legs)
                        json.object([&] { write_journey_leg(json, clock, leg, options.geometries); });
                });
            });
        }
    });
    json.key("waypoints").array([&] {
        for (const JourneyResult::Meeting& meeting : result.waypoints) {
            json.object([&] {
                json.member("location", meeting.location);
                json.member("name", meeting.name);
                json.member("distance", Rounded<2>{meeting.distance});
            });
        }
    });
}

}  // namespace chemin
