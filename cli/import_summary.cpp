#include "cli/import_summary.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace chemin {
namespace {

void print_notes(const ImportSummary& summary, const std::string& profile, std::ostream& out) {
    const auto notes = summary.notes.find(profile);
    if (notes == summary.notes.end()) return;
    for (const bool is_fault : {false, true}) {
        bool needs_heading = is_fault;
        for (const auto& [reason, tally] : notes->second.tallies()) {
            if (tally.is_fault != is_fault) continue;
            if (std::exchange(needs_heading, false))
                out << "  broken or not understood; --report FILE.csv lists each:\n";
            out << fmt::format("  {:>7}  {} (such as {} {})\n", tally.count, reason, name_of(tally.example.type),
                               static_cast<std::int64_t>(tally.example.id));
        }
    }
}

void print_feeds(const transit::Timetable& timetable, std::span<const transit::FeedSummary> summaries,
                 std::ostream& out) {
    for (const transit::FeedId id : timetable.feeds.ids()) {
        const transit::Feed& feed = timetable.feeds[id];
        const transit::FeedSummary& summary = summaries[id.value];
        out << fmt::format("{}: {} stops, {} trips, from {} to {}\n", printable(timetable.text(feed.name)),
                           summary.stops, summary.trips, transit::spell(feed.first_day), transit::spell(feed.last_day));
        for (const auto& [fault, tally] : summary.faults)
            out << fmt::format("  {:>7}  {}: {} (such as line {})\n", tally.count, fault.first, fault.second,
                               tally.first_line);
    }
}

}  // namespace

void print_import_summary(const BuiltMap& built, std::ostream& out) {
    const auto& [map, summary] = built;
    if (map.networks.front().roads) {
        out << fmt::format("read {} ways, {} of their nodes and {} turn restrictions, in the time zone {}\n",
                           summary.ways, summary.nodes, summary.restrictions,
                           map.networks.front().roads->time_zone->text);
        print_notes(summary, "", out);
    }
    for (const Network& network : map.networks) {
        out << fmt::format("{}: {}{} vertices, {} arcs\n", network.name,
                           network.roads ? fmt::format("{} edges, ", network.roads->edges.size()) : "",
                           network.graph.vertex_count(), network.graph.arc_count());
        if (summary.segments_with_speeds > 0) {
            const auto used = summary.speeds_used.find(network.name);
            out << (used == summary.speeds_used.end()
                        ? fmt::format("  no usual speeds, which are for {}\n",
                                      summary.are_speeds_learnt ? "another way to travel" : "motor vehicles")
                        : fmt::format("  {:>7}  of the {} {} speeds are on its roads\n", used->second,
                                      summary.segments_with_speeds,
                                      summary.are_speeds_learnt ? "stretches with learnt" : "segments with usual"));
        }
        print_notes(summary, network.name, out);
    }
    if (map.timetable) print_feeds(*map.timetable, summary.feeds, out);
}

}  // namespace chemin
