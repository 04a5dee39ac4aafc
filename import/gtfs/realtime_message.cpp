#include "import/gtfs/realtime_message.hpp"

#include <protozero/pbf_reader.hpp>

#include "import/gtfs/values.hpp"
#include "support/refusal.hpp"

namespace chemin::transit::message {
namespace {

using protozero::pbf_reader;

// A field counts only with its own wire type, so that other bytes are never read as it.
constexpr std::uint32_t number_field(std::uint32_t tag) {
    return protozero::tag_and_type(tag, protozero::pbf_wire_type::varint);
}
constexpr std::uint32_t bytes_field(std::uint32_t tag) {
    return protozero::tag_and_type(tag, protozero::pbf_wire_type::length_delimited);
}

std::string_view text_of(pbf_reader& reader) {
    const protozero::data_view view = reader.get_view();
    return {view.data(), view.size()};
}

/// Feeds write 0 for a time that they lack.
std::optional<Time> time_of(pbf_reader& reader) {
    constexpr std::uint64_t kYear2300 = 10'413'792'000;
    const std::uint64_t seconds = reader.get_uint64();
    return seconds == 0 || seconds > kYear2300 ? std::nullopt : std::optional{Time{std::chrono::seconds{seconds}}};
}

std::optional<Seconds> delay_of(pbf_reader& reader) {
    const Seconds delay{reader.get_int32()};
    return delay < -std::chrono::days{1} || delay > std::chrono::days{1} ? std::nullopt : std::optional{delay};
}

/// Empty for a number that has none.
std::string_view word_of(pbf_reader& reader, std::span<const std::string_view> words_from_1) {
    const std::uint32_t index = reader.get_uint32() - 1;
    return index < words_from_1.size() ? words_from_1[index] : std::string_view{};
}

void read(pbf_reader reader, TripDescriptor& trip) {
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(1): trip.trip_id = text_of(reader); break;
            case bytes_field(2): trip.start_time = parse_service_time(text_of(reader)); break;
            case bytes_field(3): trip.start_date = parse_date(text_of(reader)); break;
            case number_field(4):
                trip.relationship = static_cast<TripDescriptor::Relationship>(reader.get_enum());
                break;
            case bytes_field(5): trip.route_id = text_of(reader); break;
            case number_field(6): trip.direction_id = reader.get_uint32(); break;
            default: reader.skip();
        }
    }
}

void read(pbf_reader reader, StopTimeEvent& event) {
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case number_field(1): event.delay = delay_of(reader); break;
            case number_field(2): event.time = time_of(reader); break;
            case number_field(4): event.scheduled_time = time_of(reader); break;
            default: reader.skip();
        }
    }
}

void read_properties(pbf_reader reader, StopTimeUpdate& call) {
    constexpr int kNone = 1;
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(1): call.assigned_stop_id = text_of(reader); break;
            case number_field(3): call.may_board = reader.get_enum() != kNone; break;
            case number_field(4): call.may_alight = reader.get_enum() != kNone; break;
            default: reader.skip();
        }
    }
}

void read(pbf_reader reader, StopTimeUpdate& call) {
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case number_field(1): call.stop_sequence = reader.get_uint32(); break;
            case bytes_field(2): read(reader.get_message(), call.arrival); break;
            case bytes_field(3): read(reader.get_message(), call.departure); break;
            case bytes_field(4): call.stop_id = text_of(reader); break;
            case number_field(5):
                call.relationship = static_cast<StopTimeUpdate::Relationship>(reader.get_enum());
                break;
            case bytes_field(6): read_properties(reader.get_message(), call); break;
            default: reader.skip();
        }
    }
}

void read_properties(pbf_reader reader, TripUpdate& update) {
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(1): update.copy.trip_id = text_of(reader); break;
            case bytes_field(2): update.copy.start_date = parse_date(text_of(reader)); break;
            case bytes_field(3): update.copy.start_time = parse_service_time(text_of(reader)); break;
            case bytes_field(5): update.headsign = text_of(reader); break;
            default: reader.skip();
        }
    }
}

void read_vehicle(pbf_reader reader, TripUpdate& update) {
    while (reader.next(4, protozero::pbf_wire_type::varint)) {
        const int value = reader.get_enum();
        update.wheelchair = value == 2 ? Allowed::yes : value == 3 ? Allowed::no : Allowed::unknown;
    }
}

void read(pbf_reader reader, TripUpdate& update) {
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(1): read(reader.get_message(), update.trip); break;
            case bytes_field(2): read(reader.get_message(), update.calls.emplace_back()); break;
            case bytes_field(3): read_vehicle(reader.get_message(), update); break;
            case number_field(5): update.delay = delay_of(reader); break;
            case bytes_field(6): read_properties(reader.get_message(), update); break;
            default: reader.skip();
        }
    }
}

void read(pbf_reader reader, EntitySelector& selector) {
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(1): selector.agency_id = text_of(reader); break;
            case bytes_field(2): selector.route_id = text_of(reader); break;
            case number_field(3): selector.route_type = reader.get_uint32(); break;
            case bytes_field(4): read(reader.get_message(), selector.trip); break;
            case bytes_field(5): selector.stop_id = text_of(reader); break;
            case number_field(6): selector.direction_id = reader.get_uint32(); break;
            default: reader.skip();
        }
    }
}

void read(pbf_reader reader, Alert::Translations& translations) {
    while (reader.next(1, protozero::pbf_wire_type::length_delimited)) {
        auto& [language, words] = translations.emplace_back();
        for (pbf_reader translation = reader.get_message(); translation.next();) {
            switch (translation.tag_and_type()) {
                case bytes_field(1): words = text_of(translation); break;
                case bytes_field(2): language = text_of(translation); break;
                default: translation.skip();
            }
        }
    }
}

std::pair<Time, Time> read_period(pbf_reader reader) {
    std::pair period{Time::min(), Time::max()};
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case number_field(1): period.first = time_of(reader).value_or(period.first); break;
            case number_field(2): period.second = time_of(reader).value_or(period.second); break;
            default: reader.skip();
        }
    }
    return period;
}

void read(pbf_reader reader, std::pair<Alert, std::vector<EntitySelector>>& entity) {
    static constexpr auto kCauses = std::to_array<std::string_view>(
        {"unknown_cause", "other_cause", "technical_problem", "strike", "demonstration", "accident", "holiday",
         "weather", "maintenance", "construction", "police_activity", "medical_emergency", "special_event"});
    static constexpr auto kEffects = std::to_array<std::string_view>(
        {"no_service", "reduced_service", "significant_delays", "detour", "additional_service", "modified_service",
         "other_effect", "unknown_effect", "stop_moved", "no_effect", "accessibility_issue"});
    static constexpr auto kSeverities =
        std::to_array<std::string_view>({"unknown_severity", "info", "warning", "severe"});
    auto& [alert, selectors] = entity;
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(1): alert.periods.push_back(read_period(reader.get_message())); break;
            case bytes_field(5): read(reader.get_message(), selectors.emplace_back()); break;
            case number_field(6): alert.cause = word_of(reader, kCauses); break;
            case number_field(7): alert.effect = word_of(reader, kEffects); break;
            case bytes_field(8): read(reader.get_message(), alert.url); break;
            case bytes_field(10): read(reader.get_message(), alert.header); break;
            case bytes_field(11): read(reader.get_message(), alert.description); break;
            case number_field(14): alert.severity = word_of(reader, kSeverities); break;
            default: reader.skip();
        }
    }
}

void read_entity(pbf_reader reader, FeedMessage& message) {
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(3): read(reader.get_message(), message.trips.emplace_back()); break;
            case bytes_field(5): read(reader.get_message(), message.alerts.emplace_back()); break;
            default: reader.skip();
        }
    }
}

/// Returns whether it has the version, which every message must.
bool read_header(pbf_reader reader, FeedMessage& message) {
    bool has_version = false;
    while (reader.next()) {
        switch (reader.tag_and_type()) {
            case bytes_field(1): has_version = !text_of(reader).empty(); break;
            case number_field(2):
                if (reader.get_enum() == 0) break;
                throw Refusal{Code::invalid_value, "The message is differential; only full datasets are read"};
            case number_field(3): {
                const bool is_given = pbf_reader{reader}.get_uint64() != 0;
                if ((message.timestamp = time_of(reader)) || !is_given) break;
                throw Refusal{Code::invalid_value, "The message's timestamp is not in seconds since 1970"};
            }
            default: reader.skip();
        }
    }
    return has_version;
}

}  // namespace

FeedMessage parse(std::string_view bytes) {
    FeedMessage message;
    bool is_sound = false;
    try {
        for (pbf_reader reader{bytes.data(), bytes.size()}; reader.next();) {
            switch (reader.tag_and_type()) {
                case bytes_field(1): is_sound = read_header(reader.get_message(), message); break;
                case bytes_field(2): read_entity(reader.get_message(), message); break;
                default: reader.skip();
            }
        }
    } catch (const protozero::exception&) {
        is_sound = false;
    }
    if (!is_sound)
        throw Refusal{Code::invalid_value, "This is no whole message of GTFS-Realtime, in binary protocol buffers"};
    return message;
}

}  // namespace chemin::transit::message
