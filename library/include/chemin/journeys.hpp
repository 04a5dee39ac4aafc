#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "chemin/fields.hpp"
#include "chemin/request.hpp"

#pragma GCC visibility push(default)

// Results by public transport. Times are in ISO 8601. Include <chemin/chemin.hpp>.
namespace chemin::api {

/// A stop, or a place that was asked for, which has no id.
struct JourneyStop {
    std::string id{};
    std::string name{};
    std::string platform{};
    Place location{};
    // Only among a leg's `stops`, and the last three only if it has an update.
    std::string arrival{};
    std::string departure{};
    std::string planned_arrival{};
    std::string planned_departure{};
    bool skipped = false;

    static void fields(auto& self, auto visit) {
        visit("id", self.id, field::if_any);
        visit("name", self.name);
        visit("platform", self.platform, field::if_any);
        visit("location", self.location);
        visit("departure", self.departure, field::if_any);
        visit("arrival", self.arrival, field::if_any);
        visit("planned_departure", self.planned_departure, field::if_any);
        visit("planned_arrival", self.planned_arrival, field::if_any);
        visit("skipped", self.skipped, field::if_any);
    }
};

struct JourneyAlert {
    std::string header{};
    std::string description{};
    std::string url{};
    std::string cause{};  ///< These three are GTFS-Realtime's words, in lower case.
    std::string effect{};
    std::string severity{};

    static void fields(auto& self, auto visit) {
        visit("header", self.header);
        visit("description", self.description, field::if_any);
        visit("url", self.url, field::if_any);
        visit("cause", self.cause, field::if_any);
        visit("effect", self.effect, field::if_any);
        visit("severity", self.severity, field::if_any);
    }
};

struct JourneyLeg {
    std::string mode{};
    JourneyStop from{};
    JourneyStop to{};
    std::string departure{};
    std::string arrival{};
    double duration = 0;
    double distance = 0;
    std::vector<Place> geometry{};

    // Only on a vehicle.
    std::vector<JourneyStop> stops{};
    std::string line{};
    std::string long_name{};
    std::string headsign{};
    std::string agency{};
    std::string colour{};
    std::string route_id{};
    std::string trip_id{};
    bool stays_seated = false;
    bool realtime = false;
    std::string planned_departure{};
    std::string planned_arrival{};
    std::vector<JourneyAlert> alerts{};

    // Only on the streets.
    double parking = 0;  ///< The seconds of its duration that are spent on that.
    std::string exit{};  ///< The names of the entrances by which it leaves one station and enters another.
    std::string entrance{};

    static void fields(auto& self, auto visit) {
        visit("mode", self.mode);
        visit("departure", self.departure);
        visit("arrival", self.arrival);
        visit("duration", self.duration, field::decimals<2>);
        visit("distance", self.distance, field::decimals<1>);
        visit("from", self.from);
        visit("to", self.to);
        visit("geometry", self.geometry);
        visit("parking", self.parking, field::decimals_if_any<2>);
        visit("exit", self.exit, field::if_any);
        visit("entrance", self.entrance, field::if_any);
        if (self.stops.empty()) return;
        visit("line", self.line);
        visit("headsign", self.headsign);
        visit("long_name", self.long_name, field::if_any);
        visit("agency", self.agency, field::if_any);
        visit("colour", self.colour, field::if_any);
        visit("route_id", self.route_id);
        visit("trip_id", self.trip_id);
        visit("stays_seated", self.stays_seated, field::if_any);
        visit("realtime", self.realtime, field::if_any);
        visit("planned_departure", self.planned_departure, field::if_any);
        visit("planned_arrival", self.planned_arrival, field::if_any);
        visit("alerts", self.alerts, field::if_any);
        visit("stops", self.stops);
    }
};

struct JourneyPrice {
    struct Fare {
        std::string id{};
        std::string name{};
        double amount = 0;
        std::vector<std::size_t> legs{};  ///< The indexes of those that it pays for.

        static void fields(auto& self, auto visit) {
            visit("id", self.id);
            visit("name", self.name);
            visit("amount", self.amount, field::decimals<3>);
            visit("legs", self.legs);
        }
    };

    double total = 0;
    std::string currency{};
    std::vector<Fare> fares{};
    double streets = 0;
    double time = 0;

    static void fields(auto& self, auto visit) {
        visit("total", self.total, field::decimals<4>);
        visit("currency", self.currency);
        visit("fares", self.fares);
        visit("streets", self.streets, field::decimals<4>);
        visit("time", self.time, field::decimals<4>);
    }
};

struct Journey {
    std::string departure{};
    std::string arrival{};
    double duration = 0;
    std::size_t transfers = 0;
    std::vector<JourneyLeg> legs{};
    std::optional<JourneyPrice> price{};  ///< Nothing if a fare is unknown.

    static void fields(auto& self, auto visit) {
        visit("departure", self.departure);
        visit("arrival", self.arrival);
        visit("duration", self.duration, field::decimals<2>);
        visit("transfers", self.transfers);
        visit("price", self.price);
        visit("legs", self.legs);
    }
};

/// What a message of GTFS-Realtime held.
struct RealtimeCounts {
    std::size_t trips = 0;
    std::size_t alerts = 0;
    std::size_t unknown = 0;  ///< Trip updates that fit nothing in the timetable.
};

}  // namespace chemin::api

#pragma GCC visibility pop
