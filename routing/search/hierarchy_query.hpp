#pragma once

#include "routing/search/upward_search.hpp"

namespace chemin {

/// A query in a contraction hierarchy: two upward searches, which meet below the core or are joined by its table.
class HierarchyQuery {
public:
    /// What a query counts for against the limit on work, in settled vertices of Dijkstra's algorithm.
    static constexpr std::size_t kSteps = 300;

    /// Returns the least cost, or infinity if no path costs less than `Hierarchy::kMaxDistance`.
    Cost run(const Hierarchy& hierarchy, Endpoints ends);

    /// Unpacks the path of the last run, which must have found one, and appends it to `vertices`.
    void path(std::vector<VertexId>& vertices);

    /// The two upward searches of the last run.
    const BothWays<UpwardSearch>& searches() const { return searches_; }

    std::size_t settled() const;
    void list_settled(std::vector<VertexId>& vertices) const;

private:
    /// A part of the path that is being unpacked. In the end, each is one arc.
    struct Piece {
        static constexpr std::uint32_t kNone = ShortcutId::kNone;

        VertexId head;
        std::uint32_t next = kNone;
    };
    /// A piece that is still a shortcut.
    struct Pending {
        ShortcutId shortcut;
        std::uint32_t piece = 0;
    };

    [[gnu::always_inline]] inline void prefetch_core_distances() const;
    /// Appends the shortcuts of a shortest path between two ranks of the core to `shortcuts_`.
    void cross_core(Rank from, Rank to);
    /// Appends the head of each arc within `shortcuts_`.
    void unpack(std::vector<VertexId>& vertices);
    void make_room(std::size_t pieces);

    const Hierarchy* hierarchy_ = nullptr;
    BothWays<UpwardSearch> searches_;
    BothWays<Rank> peaks_;  ///< The highest rank of the best path in each search. They differ only in the core.
    std::vector<ShortcutId> shortcuts_;
    std::vector<ShortcutId> scratch_;
    std::vector<Piece> pieces_;
    std::vector<Pending> level_;
    std::vector<Pending> next_level_;
};

}  // namespace chemin
