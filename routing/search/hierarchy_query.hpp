#pragma once

#include "routing/search/upward_search.hpp"

namespace chemin {

/// Two upward searches, which meet below the core or are joined by its table.
class HierarchyQuery {
public:
    /// Infinity if there is no path below `Hierarchy::kBeyond`.
    Cost run(const Hierarchy& hierarchy, Endpoints ends);

    /// Of the last run, which must have found one.
    void path(std::vector<VertexId>& vertices);

    /// The two upward searches of the last run.
    const BothWays<UpwardSearch>& searches() const { return searches_; }

    std::size_t settled() const;
    void list_settled(std::vector<VertexId>& vertices) const;

private:
    [[gnu::always_inline]] inline void prefetch_core_distances() const;
    void cross_core(Rank from, Rank to);

    const Hierarchy* hierarchy_ = nullptr;
    BothWays<UpwardSearch> searches_;
    BothWays<Rank> tops_;  ///< Where the best path leaves each search.
    std::vector<ShortcutId> shortcuts_;
    std::vector<ShortcutId> scratch_;
};

}  // namespace chemin
