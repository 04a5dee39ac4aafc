#include "engine/query.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/method/tuning.hpp"
#include "engine/options/options.hpp"
#include "support/digest.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

const Request& checked(Service service, Places places, const Request& request, const RequestLimits& limits) {
    option::check(service, request, places.size());
    const auto add_corners = [](std::size_t& corners, const api::Area& area) {
        corners += area.outline.size();
        for (const std::vector<api::Place>& hole : area.holes) corners += hole.size();
    };
    std::size_t of_avoid = 0;
    std::size_t of_areas = 0;
    for (const api::Area& area : request.avoid) add_corners(of_avoid, area);
    for (const api::AreaFactor& district : request.areas) {
        add_corners(of_areas, district.area);
        for (const api::Area& part : district.more_parts) add_corners(of_areas, part);
    }
    for (const auto& [name, corners] : {std::pair{"avoid", of_avoid}, {"areas", of_areas}}) {
        if (corners <= limits.polygon_corners) continue;
        throw Refusal{Code::too_big,
                      fmt::format("{} has {} corners; the limit is {}", name, corners, limits.polygon_corners)};
    }
    return request;
}

const LiveProfile& fit_for(Query::Needs needs, const LiveProfile& profile) {
    if (needs == Query::Needs::any_map || profile.network().roads) return profile;
    throw Refusal{Code::invalid_service,
                  "This map is a plain graph with no roads; use 'chemin route' or 'chemin batch'"};
}

/// By public transport, the usual profile is the first on foot, or the first bicycle if one comes along.
const LiveProfile& profile_of(const Transaction& transaction, Service service, const Request& request) {
    const bool is_transit = transaction.snapshot().timetable && (service == Service::journey || request.transit);
    if (!is_transit || !request.profile.empty()) return transaction.profile(request.profile);
    for (const LiveProfile& profile : transaction.snapshot().profiles) {
        if (request.carry_bike && !profile.is_on_foot() && !profile.is_motorised()) return profile;
    }
    return transaction.snapshot().on_foot(request.wheelchair);
}

}  // namespace

Query::Query(const Transaction& transaction, Service service, Places places, const Request& request, Needs needs)
    : transaction_{transaction},
      service_{service},
      places_{places},
      request_{request},
      profile_{fit_for(needs, profile_of(transaction, service, request))},
      costing_{profile_.network(), checked(service, places, request, transaction.limits())},
      method_choice_{profile_, costing_, transaction.weight_cache()},
      workspace_{transaction.workspaces()} {
    if (!profile_.network().roads) {
        if (!request.radiuses.empty() || !request.bearings.empty() || !request.approaches.empty())
            throw Refusal{Code::invalid_options, "radiuses, bearings and approaches need a map of roads"};
    } else if (annotations_of(request).has(Annotation::elevation) && !costing_.roads().heights) {
        throw Refusal{Code::invalid_options, "This map has no heights; import it with --elevation"};
    }
}

Query::~Query() {
    if (!WorkLimit::is_given_up()) method_choice_.finish(table_work_ + workspace_.graph_work());
}

std::string Query::traffic_version() const {
    const TrafficRows& rows = costing_.roads().rows;
    return rows.count == 0 ? "" : fmt::format("{:016x}", digest_of(rows.digest_of_current, rows.digest_of_lasting));
}

void Query::expect_coordinates(std::size_t least, std::size_t most) const {
    const std::size_t count = places_.size();
    if (count < least || (count > most && least == most)) {
        throw Refusal{Code::invalid_options,
                      fmt::format("The {} service needs {} {} coordinate{}, not {}", name_of(service_),
                                  least == most ? "exactly" : "at least", least, least == 1 ? "" : "s", count)};
    }
    if (count > most) {
        throw Refusal{Code::too_big, fmt::format("The {} service takes at most {} coordinates, not {}",
                                                 name_of(service_), most, count)};
    }
}

Waypoint Query::waypoint(std::size_t index) const {
    constexpr double kRoundTheWorld = 4.1e7;
    const auto own = [&](const auto& list) { return list.empty() ? std::nullopt : list[list.size() > 1 ? index : 0]; };
    Waypoint waypoint{.location = places_[index],
                      .radius = std::min(own(request_.radiuses).value_or(Waypoint::kDefaultRadius), kRoundTheWorld),
                      .snaps_to_any = is_word(request_.snapping, "any"),
                      .number = index};
    if (const auto word = own(request_.approaches)) waypoint.approach = approach_named(*word);
    if (const auto given = own(request_.bearings))
        waypoint.heading = {static_cast<Bearing>(std::lrint(given->bearing) % 360),
                            static_cast<int>(std::lrint(given->range))};
    return waypoint;
}

std::vector<Waypoint> Query::waypoints() const {
    std::vector<Waypoint> all;
    all.reserve(places_.size());
    while (all.size() < places_.size()) all.push_back(waypoint(all.size()));
    return all;
}

std::vector<std::size_t> Query::selected(const std::vector<std::size_t>& indexes) const {
    if (!indexes.empty()) return indexes;
    std::vector<std::size_t> all(places_.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<std::size_t> Query::leg_ends() const {
    std::vector<std::size_t> ends = selected(request_.waypoints);
    if (ends.empty() || ends.front() != 0 || ends.back() != places_.size() - 1 ||
        std::ranges::adjacent_find(ends, std::greater_equal{}) != ends.end()) {
        throw Refusal{Code::invalid_value, "waypoints must rise from the first coordinate to the last"};
    }
    return ends;
}

Method Query::method(Work work) {
    const Algorithm wanted = algorithm_of(request_);
    if (is_baseline(wanted) && !transaction_.limits().allows_baselines) {
        throw Refusal{Code::invalid_options,
                      fmt::format("Algorithm {} is a baseline for the command line; use dijkstra", name_of(wanted))};
    }
    return method_choice_.choose(wanted, request_.inflate, work);
}

Method Query::method_for_pairs(std::size_t pairs, bool needs_only_costs) {
    const double share = costing_.varies() ? kTuning.share_of_timed_search : kTuning.share_of_guided_search;
    return method({settled_by(static_cast<double>(pairs) * share), needs_only_costs});
}

Method Query::method_for_table(std::size_t rows, std::size_t columns, WantedValues wanted) {
    const std::size_t searches = std::min(rows, columns);
    const bool needs_hierarchy = searches > transaction_.limits().table_searches;
    if (!needs_hierarchy && !costing_.varies()) table_work_ = settled_by(static_cast<double>(searches));
    const bool has_few_cells = rows * columns <= kTuning.cells_per_place_for_hub_labels * (rows + columns);
    const auto work_in_time = [&] {
        const std::size_t near = costing_.clock()->direction() == Direction::forward ? rows : columns;
        return settled_by(
            std::min(static_cast<double>(near), static_cast<double>(rows * columns) * kTuning.share_of_timed_search));
    };
    Work work{needs_hierarchy     ? SIZE_MAX
              : costing_.varies() ? work_in_time()
                                  : table_work_,
              has_few_cells && cost_tells_all(costing_, wanted)};
    const std::size_t unguided_work = table_work_ / std::max<std::size_t>(searches, 1);
    if (unguided_work > 0) {
        work.settled_with_lanes = static_cast<std::size_t>(static_cast<double>(rows * columns * unguided_work) *
                                                           kTuning.share_of_cell_with_lanes);
    }
    Method chosen = method(work);
    chosen.unguided_work = unguided_work;
    if (needs_hierarchy && !chosen.hierarchy && chosen.periods == nullptr) {
        throw Refusal{Code::too_big, fmt::format("No hierarchy serves this request's weights, so it may have at most "
                                                 "{0} sources or at most {0} destinations",
                                                 transaction_.limits().table_searches)};
    }
    return chosen;
}

// A search spreads in all directions, so the box of the places is widened on each side.
std::size_t Query::settled_by(double searches) {
    const Algorithm wanted = algorithm_of(request_);
    if (!depends_on_work(wanted, method_choice_.situation(wanted))) return 0;
    const SegmentTree& tree = *profile_.network().stored.segments;
    Box box = places_.empty() ? tree.bounds() : Box{};
    for (const Coordinate place : places_) box.extend(place);
    const double margin = std::max(box.max.lon() - box.min.lon(), box.max.lat() - box.min.lat()) / 4;
    box = {Coordinate::degrees(std::max(box.min.lon() - margin, -180.0), std::max(box.min.lat() - margin, -90.0)),
           Coordinate::degrees(std::min(box.max.lon() + margin, 180.0), std::min(box.max.lat() + margin, 90.0))};
    const auto leaves = static_cast<double>(tree.estimate_leaves(box));
    return static_cast<std::size_t>(searches * leaves / tree.leaf_count *
                                    static_cast<double>(costing_.graph().vertex_count()));
}

}  // namespace chemin
