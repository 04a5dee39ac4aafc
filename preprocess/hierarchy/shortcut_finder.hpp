#pragma once

#include <vector>

#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Lists the shortcuts of each rank, from the lowest rank up. A rank has a shortcut to each higher rank that it reaches
/// by an arc, or by two shortcuts through a lower rank.
///
/// Those lower ranks are found as in left-looking Cholesky factorization: each finished list is chained to the upper
/// end of its first shortcut, and moves on to that of its next shortcut once that rank is done.
class ShortcutFinder {
public:
    /// `ranked` comes from `rank_vertices`. Both must outlive the finder. It takes the ranks from `first` up to, but
    /// not including, `last`: whole subtrees, or all.
    ShortcutFinder(const Graph& graph, const CchTopology& ranked, Rank first, Rank last);

    /// Finds the shortcuts of the next rank. The result holds until the next call.
    const BothWays<ShortcutList>& add_rank();
    /// While so many more ranks are added, `upper_ends` and `upper_depths` stay where they are.
    void make_room(std::size_t ranks);

    std::size_t shortcut_count() const { return uppers_.size(); }
    const Rank* upper_ends() const { return uppers_.data(); }
    const std::uint16_t* upper_depths() const { return upper_depths_.data(); }

    /// Gives `topology` its lists of shortcuts, with their upper ends and depths. All ranks must have been added.
    void move_into(CchTopology& topology) &&;

private:
    /// The index of a list of shortcuts: twice its rank, counted from the first, plus its direction.
    using List = std::uint32_t;
    static constexpr List kNoList = Rank::kNone;

    struct ChainLink {
        List next = kNoList;
        std::uint32_t shortcut = 0;
    };

    [[gnu::always_inline]] inline void prefetch_after(Rank rank) const;
    void add_list(ShortcutList& found);
    /// Chains `list` to the upper end of `shortcut`, unless that lies past the end of the list, or of the ranks.
    void enqueue(List list, std::uint32_t shortcut);

    const Graph& graph_;
    const Hierarchy& shape_;
    const Array<std::uint16_t, Rank>& depths_;
    Rank first_rank_;
    Rank last_rank_;
    BothWays<ShortcutList> found_;
    std::vector<std::uint32_t> first_{0};
    std::vector<Rank> uppers_;
    std::vector<std::uint16_t> upper_depths_;
    /// For a list that is yet to come, `next` starts the chain of the lists that wait for it. Afterwards it is that
    /// list's own link in another chain.
    std::vector<ChainLink> links_;
    /// For each depth, the last list that got a shortcut to it. The upper ends of one list all differ in depth.
    std::vector<List> listed_in_ = std::vector<List>(CchTopology::kDepthLimit, kNoList);
};

}  // namespace chemin
