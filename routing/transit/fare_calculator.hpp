#pragma once

#include "routing/transit/itinerary.hpp"

namespace chemin::transit {

/// One thing to pay.
struct Ticket {
    Amount price;
    TextId id;
    TextId name;
    TextId currency;
    std::size_t first_ride;
    std::size_t last_ride;
    TextId group{};  ///< In version 2, that of its last leg.
};

Amount total_of(std::span<const Ticket> tickets);

/// Who pays, and with what. Either is empty for the usual.
struct Payer {
    std::string_view category{};
    std::string_view medium{};
};

/// The cheapest way to pay for rides, in their order. Nothing if a fare is unknown, or if they are in several
/// currencies.
std::optional<std::vector<Ticket>> tickets_for(const Timetable& timetable, std::span<const Ride> rides, Payer payer);

// The same for rides of one feed, by the tables of one version. Each is empty if a fare is unknown.
std::vector<Ticket> tickets_by_version_1(const Timetable& timetable, const Fares& fares, std::span<const Ride> rides);
std::vector<Ticket> tickets_by_version_2(const Timetable& timetable, const Fares& fares, std::span<const Ride> rides,
                                         Payer payer);

}  // namespace chemin::transit
