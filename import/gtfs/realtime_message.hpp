#pragma once

#include "graph/realtime.hpp"

// The messages of gtfs-realtime.proto, as far as they are read, with its names. Texts are views of the bytes.
namespace chemin::transit::message {

struct TripDescriptor {
    enum class Relationship : std::uint8_t {
        scheduled = 0,
        added = 1,
        unscheduled = 2,
        canceled = 3,
        replacement = 5,
        duplicated = 6,
        deleted = 7,
        is_new = 8
    };

    std::string_view trip_id{};
    std::string_view route_id{};
    std::optional<std::uint32_t> direction_id{};
    std::optional<Seconds> start_time{};
    std::optional<Date> start_date{};
    Relationship relationship{};
};

struct StopTimeEvent {
    std::optional<Seconds> delay{};
    std::optional<Time> time{};
    std::optional<Time> scheduled_time{};
};

struct StopTimeUpdate {
    enum class Relationship : std::uint8_t { scheduled, skipped, no_data, unscheduled };

    std::optional<std::uint32_t> stop_sequence{};
    std::string_view stop_id{};
    StopTimeEvent arrival{};
    StopTimeEvent departure{};
    Relationship relationship{};
    std::string_view assigned_stop_id{};
    std::optional<bool> may_board{};
    std::optional<bool> may_alight{};
};

struct TripUpdate {
    TripDescriptor trip{};
    TripDescriptor copy{};  ///< The id and the start of its `trip_properties`.
    std::string_view headsign{};
    Allowed wheelchair{};
    std::optional<Seconds> delay{};
    std::vector<StopTimeUpdate> calls{};
};

struct EntitySelector {
    std::string_view agency_id{};
    std::string_view route_id{};
    std::string_view stop_id{};
    std::optional<std::uint32_t> route_type{};
    std::optional<std::uint32_t> direction_id{};
    TripDescriptor trip{};
};

struct FeedMessage {
    std::optional<Time> timestamp{};
    std::vector<TripUpdate> trips{};
    std::vector<std::pair<Alert, std::vector<EntitySelector>>> alerts{};  ///< They have no subjects yet.
};

/// Throws `Refusal` if it is no such message, or a differential one.
FeedMessage parse(std::string_view bytes);

}  // namespace chemin::transit::message
