#include "import/gtfs/transfers.hpp"

#include <set>

#include "import/gtfs/values.hpp"
#include "support/numbers.hpp"

namespace chemin::transit {
namespace {

enum class TransferType : std::uint8_t { recommended, timed, least_time, forbidden, in_seat, not_in_seat };

/// Within a block, nobody sits through a longer rest, or a drive to another place.
constexpr Seconds kLongestWaitInSeat{15 * 60};
constexpr double kMostMetresBetweenTrips = 200;
constexpr std::size_t kMostPlatforms = 300;

class TransferReader {
public:
    TransferReader(FeedReferences& ids, TimetableDraft& draft) : ids_{ids}, draft_{draft} {}

    void add(const FeedRow& row) {
        const std::optional<std::uint32_t> code =
            row["transfer_type"].empty() ? 0 : parse_code(row["transfer_type"], 5);
        const std::optional<double> least = parse_decimal_cell(row["min_transfer_time"]);
        if (!code || least.value_or(0) < 0 || least > 86'400) return row.note("has no valid type or time");
        const auto type = static_cast<TransferType>(*code);
        if (type >= TransferType::in_seat) return add_link(row, type == TransferType::in_seat);

        const StopId* from = ids_.stops.find(row["from_stop_id"]);
        const StopId* to = ids_.stops.find(row["to_stop_id"]);
        if (from == nullptr || to == nullptr) return row.note("names an unknown stop");
        const std::optional<Vehicles> arriving = vehicles_of(row["from_route_id"], row["from_trip_id"]);
        const std::optional<Vehicles> leaving = vehicles_of(row["to_route_id"], row["to_trip_id"]);
        if (!arriving || !leaving) return row.note("names an unknown route or trip");
        const bool has_time =
            type == TransferType::timed || least > 0 || (type == TransferType::least_time && least.has_value());
        const Seconds time = type == TransferType::forbidden ? kNever
                             : has_time                      ? Seconds{std::lrint(least.value_or(0))}
                                                             : Transfer::kAsWalked;
        const int rank = 3 * (rank_of(*arriving) + rank_of(*leaving)) + (ids_.platforms.contains(*from) ? 0 : 1) +
                         (ids_.platforms.contains(*to) ? 0 : 1);
        const std::vector<StopId> starts = ids_.meant_by(*from);
        const std::vector<StopId> ends = ids_.meant_by(*to);
        if (starts.size() * ends.size() > kMostPlatforms * kMostPlatforms) return row.note("joins too many platforms");
        for (const StopId start : starts) {
            for (const StopId end : ends) add_rule({start, end, *arriving, *leaving, time, rank});
        }
    }

    /// One can walk between the platforms of a station, also where the map has no way.
    void join_platforms() {
        for (const auto& [station, platforms] : ids_.platforms) {
            if (platforms.size() > kMostPlatforms) continue;
            for (const StopId start : platforms) {
                for (const StopId end : platforms) {
                    if (start != end) draft_.transfers.try_emplace({start, end}, Transfer::kAsWalked);
                }
            }
        }
    }

    /// Which trip comes next in a block depends on the day. So each gets all that may, up to one that surely does.
    void link_blocks() {
        std::vector<const KnownTrip*> trips;
        for (const KnownTrip& trip : ids_.trips) {
            if (trip.block.valid() && trip.slot.pattern.valid()) trips.push_back(&trip);
        }
        std::ranges::stable_sort(trips, {}, [](const KnownTrip* trip) { return std::pair{trip->block, trip->start}; });
        for (auto own = trips.begin(); own != trips.end(); ++own) {
            const KnownTrip& trip = **own;
            if (linked_by_name_.contains(&trip)) continue;
            const std::size_t first_link = draft_.links.size();
            std::set<ServiceId> services;
            for (auto later = own + 1; later != trips.end() && !services.contains(service_of(trip)); ++later) {
                const KnownTrip& next = **later;
                if (next.block != trip.block || next.start > trip.end + kLongestWaitInSeat) break;
                if (next.start >= trip.end && services.insert(service_of(next)).second)
                    draft_.links.push_back({trip.slot, next.slot, goes_on(trip, next), false});
            }
            while (draft_.links.size() > first_link && !draft_.links.back().stays_seated) draft_.links.pop_back();
        }
    }

private:
    /// GTFS ranks one trip above two routes.
    static int rank_of(Vehicles vehicles) { return vehicles.trip.valid() ? 3 : vehicles.line.valid() ? 1 : 0; }

    const KnownTrip* trip_named(std::string_view id) const {
        const std::size_t* index = ids_.trip_indexes.find(id);
        return index != nullptr ? &ids_.trips[*index] : nullptr;
    }

    ServiceId service_of(const KnownTrip& trip) const {
        return draft_.trips[trip.slot.pattern][trip.slot.index].service;
    }

    /// Nothing for an unknown id.
    std::optional<Vehicles> vehicles_of(std::string_view route, std::string_view trip) const {
        if (!trip.empty())
            return trip_named(trip) != nullptr ? std::optional{trip_named(trip)->vehicles} : std::nullopt;
        if (route.empty()) return Vehicles{};
        const LineId* line = ids_.lines.find(route);
        return line != nullptr ? std::optional{Vehicles{*line}} : std::nullopt;
    }

    void add_rule(const TimetableDraft::Rule& rule) {
        if (rule.from != rule.to) {
            draft_.transfers.try_emplace({rule.from, rule.to}, Transfer::kAsWalked);
            draft_.transfers.try_emplace({rule.to, rule.from}, Transfer::kAsWalked);
        }
        if (rule.from_vehicles.line.valid() || rule.to_vehicles.line.valid())
            return draft_.specific_transfers.push_back(rule);
        int& known = ranks_[{rule.from, rule.to}];
        if (rule.rank < known) return;
        known = rule.rank;
        if (rule.from == rule.to) {
            draft_.stops[rule.from].change_time = std::max(rule.time, Seconds{});
        } else {
            draft_.transfers[{rule.from, rule.to}] = rule.time;
        }
    }

    void add_link(const FeedRow& row, bool stays_seated) {
        const KnownTrip* from = trip_named(row["from_trip_id"]);
        const KnownTrip* to = trip_named(row["to_trip_id"]);
        if (from == nullptr || to == nullptr) return row.note("names an unknown route or trip");
        if (!from->slot.pattern.valid() || !to->slot.pattern.valid())
            return row.note("links a trip that has a headway or does not run");
        if (!stays_seated) return void(banned_.emplace(from, to));
        draft_.links.push_back({from->slot, to->slot, true, true});
        linked_by_name_.insert(from);
    }

    bool goes_on(const KnownTrip& trip, const KnownTrip& next) const {
        const std::vector<Call>& before = draft_.calls[trip.slot.pattern];
        const std::vector<Call>& after = draft_.calls[next.slot.pattern];
        const auto are_near = [&](const Call& a, const Call& b) {
            return metres_between(draft_.stops[a.stop].location, draft_.stops[b.stop].location) <=
                   kMostMetresBetweenTrips;
        };
        const bool turns_back = are_near(before[before.size() - 2], after[1]);
        return are_near(before.back(), after.front()) && !turns_back && !banned_.contains({&trip, &next});
    }

    FeedReferences& ids_;
    TimetableDraft& draft_;
    std::map<std::pair<StopId, StopId>, int> ranks_;  ///< Of the rules for all vehicles that are in force.
    std::set<const KnownTrip*> linked_by_name_;
    std::set<std::pair<const KnownTrip*, const KnownTrip*>> banned_;
};

}  // namespace

void read_transfers(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft) {
    TransferReader reader{ids, draft};
    files.read("transfers.txt", {"transfer_type"}, [&](const FeedRow& row) { reader.add(row); });
    reader.join_platforms();
    reader.link_blocks();
}

}  // namespace chemin::transit
