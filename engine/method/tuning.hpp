#pragma once

#include <chrono>
#include <cstddef>

namespace chemin {

/// The numbers that decide how a request is searched. Work is counted in settled vertices.
struct Tuning {
    // Which algorithm.

    /// A customization costs about as much as this many searches of the whole graph.
    std::size_t searches_per_customization = 2;
    /// The first of a profile also contracts its graph, which costs this many more.
    std::size_t searches_per_contraction = 5;
    /// A search with a bound settles this part of what one without would.
    double share_of_guided_search = 0.03;
    /// The same in time, where there is no bound at first.
    double share_of_timed_search = 0.3;
    /// The same for a cell of a table, if the bound has lanes. The cells of a row or a column share most of their work.
    double share_of_cell_with_lanes = 0.01;
    /// Summing a table's quantities along this many shortcuts takes as long as one query with its path.
    std::size_t shortcuts_per_pair_query = 1000;
    /// Hub labels take longer for each cell than a sweep does, and far less for each place. They win up to here.
    std::size_t cells_per_place_for_hub_labels = 100;
    /// Lanes are mixed shortcut by shortcut, which raises their bound above what their usual distances sum to. They are
    /// also quicker than several hierarchies. So they are taken even if that sum is only this part of the others'.
    double least_bound_for_lanes = 0.9;

    // Which weights earn a hierarchy in the cache. They do once their searches have settled as many vertices as the
    // graph has, which takes about as long as a customization.

    /// A bound serves so many more requests that it is made this many times sooner.
    std::size_t bound_discount = 6;
    /// What A* settles even with a perfect bound. No better bound would save this.
    std::size_t unavoidable_work = 300;
    /// However dear their searches were, weights that were asked for less often than this may never come again.
    /// Those of a period do: their second request is enough.
    std::size_t least_uses = 3;
    /// However cheap their searches are, weights that are asked for this often will be asked for again.
    std::size_t enough_uses = 400;
    /// Up to here a customization takes a few tenths of a second at most. The request that starts it waits, since the
    /// searches that its client would send meanwhile cost as much again. On a larger map it goes on without.
    std::size_t most_vertices_to_wait_for = 400'000;
    std::chrono::milliseconds longest_wait{500};

    // What the cache keeps.

    /// The usual budget. On roads, that is room for about five hierarchies of each profile.
    std::size_t bytes_per_vertex = 640;
    /// What a profile gets beside that for each period beyond the usual ones of a town, up to so many.
    std::size_t bytes_per_vertex_and_period = 60;
    std::size_t usual_periods = 4;
    std::size_t most_periods = 16;
    std::size_t least_bytes = 64 << 20;
    /// Bounds have a right to one of this many parts of the budget.
    std::size_t parts_of_budget = 3;
    /// Weights push others out if they have twice their uses, and this many more. So equals do not take turns.
    std::size_t margin_of_uses = 8;
    /// After this many requests, counts are halved, so that what was popular long ago gives way.
    std::size_t aging_period = 512;
};

inline constexpr Tuning kTuning;

}  // namespace chemin
