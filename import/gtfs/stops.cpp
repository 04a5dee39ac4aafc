#include "import/gtfs/stops.hpp"

#include "import/gtfs/values.hpp"

namespace chemin::transit {
namespace {

class StopReader {
public:
    StopReader(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft)
        : files_{files}, ids_{ids}, draft_{draft} {}

    StationParts read() && {
        const std::size_t first_stop = draft_.stops.size();
        files_.read_required("stops.txt", {"stop_id", "stop_lat", "stop_lon"}, [&](const FeedRow& row) { add(row); });
        for (const Child& child : children_) find_parent(child);
        files_.summary().stops = draft_.stops.size() - first_stop;
        return std::move(station_);
    }

private:
    using Kind = StationPart::Kind;

    struct Child {
        PartId part;
        std::string parent;
        std::size_t line;
    };

    void add(const FeedRow& row) {
        const auto kind = static_cast<Kind>(parse_code(row["location_type"], 4).value_or(0));
        const std::optional<Coordinate> location = parse_location(row["stop_lon"], row["stop_lat"]);
        if (!location && kind <= Kind::entrance) return row.note("has no valid place");
        if (!station_.ids.add(row["stop_id"], PartId{station_.parts.size()})) return row.note(kRepeatsAnId);
        StationPart part{.kind = kind,
                         // Exports write 0,0 for a place that they lack.
                         .location = location == Coordinate{} ? std::nullopt : location,
                         .wheelchair = parse_allowed(row["wheelchair_boarding"]),
                         .access = parse_code(row["stop_access"], 1)};
        if (kind <= Kind::station) part.stop = add_stop(row, part);
        if (kind == Kind::entrance && part.location)
            part.entrance = draft_.entrances.add({*part.location, draft_.text(row["stop_name"])});
        const PartId id = station_.parts.add(part);
        if (!row["parent_station"].empty()) children_.push_back({id, std::string{row["parent_station"]}, row.line()});
    }

    StopId add_stop(const FeedRow& row, const StationPart& part) {
        if (!part.location) row.note("lies at 0,0, and is put between its neighbours");
        ids_.stops.add(row["stop_id"], StopId{draft_.stops.size()});
        draft_.stop_details.push_back({.zone = draft_.text_if_any(row["zone_id"]),
                                       .wheelchair = part.wheelchair,
                                       .has_own_place = part.location.has_value()});
        return draft_.stops.add({part.location.value_or(Coordinate{}),
                                 FeedId{draft_.feeds.size()},
                                 draft_.text(row["stop_id"]),
                                 draft_.text(row["stop_name"]),
                                 draft_.text(row["platform_code"]),
                                 {}});
    }

    void find_parent(const Child& child) {
        StationPart& part = station_.parts[child.part];
        const PartId* found = station_.ids.find(child.parent);
        if (found == nullptr || *found == child.part || !station_.parts[*found].stop.valid())
            return note_fault(files_.summary(), "stops.txt", "names an unknown station, and is read without",
                              child.line);
        const StationPart& parent = station_.parts[*found];
        part.parent = parent.stop;
        if (part.wheelchair == Allowed::unknown && part.kind != Kind::node) part.wheelchair = parent.wheelchair;
        if (!part.stop.valid()) return;
        draft_.stops[part.stop].station = parent.stop;
        draft_.stop_details[part.stop].wheelchair = part.wheelchair;
        if (!part.location) draft_.stops[part.stop].location = parent.location.value_or(Coordinate{});
        ids_.platforms[parent.stop].push_back(part.stop);
    }

    const FeedFiles& files_;
    FeedReferences& ids_;
    TimetableDraft& draft_;
    StationParts station_;
    std::vector<Child> children_;
};

}  // namespace

StationParts read_stops(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft) {
    return StopReader{files, ids, draft}.read();
}

void place_stops(std::span<const Call> calls, TimetableDraft& draft) {
    const auto is_placed = [&](const Call& call) { return draft.stops[call.stop].location != Coordinate{}; };
    for (auto call = calls.begin(); call != calls.end(); ++call) {
        if (is_placed(*call)) continue;
        const auto next = std::find_if(call, calls.end(), is_placed);
        if (next == calls.end() && call == calls.begin()) return;
        const Coordinate before = draft.stops[(call == calls.begin() ? next : call - 1)->stop].location;
        const Coordinate after = next == calls.end() ? before : draft.stops[next->stop].location;
        draft.stops[call->stop].location = interpolate(before, after, 1.0 / static_cast<double>(next - call + 1));
    }
}

}  // namespace chemin::transit
