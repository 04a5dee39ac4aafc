#pragma once

#include <unordered_map>

#include "routing/table/lane_table.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// `TimedSearch` from a source in each lane, on the graph itself. It serves the costs that change with the time without
/// being the time, which no hierarchy can follow.
///
/// Each vertex takes the cheapest of its predecessors' labels, and does so again whenever one of them changes (after
/// Yanagisawa, "A multi-source label-correcting algorithm for the all-pairs shortest paths problem", 2010). Dijkstra's
/// labels are the only ones that no longer change. Vertices with close ids lie close together. A block of
/// them is worked on until it no longer changes, which keeps its labels in the processor's cache.
class LaneSearch {
public:
    LaneSearch(const Costing& costing, LaneMemory& memory, const TablePart& part, WantedValues wanted);

    /// Fills the unsettled cells, apart from routes within one road. Returns how many vertices it labelled.
    std::size_t run();

    // For the kernel.
    const Costing& costing() const { return stepper_.costing(); }
    const Graph& graph() const { return graph_; }
    LaneTable& table() { return table_; }
    LaneMemory& exits() { return exits_; }  ///< The labels of the vertices' ends.

    void push(VertexId vertex, Weight key) {
        const std::size_t index = vertex.value >> kBlockBits;
        Block& block = blocks_[index];
        if (!std::exchange(nodes_[vertex].is_queued, true)) block.queue.push_back(vertex);
        if (key < block.key && &block != current_) blocks_by_key_.push({block.key = key, index});
    }

    /// Invalid once all that is queued has at least this key.
    VertexId pop_below(Weight key) {
        if ((current_ == nullptr || next_ == current_->queue.size() || visits_ >= most_visits_) && !next_block(key))
            return {};
        const VertexId vertex = current_->queue[next_++];
        nodes_[vertex].is_queued = false;
        ++visits_;
        return vertex;
    }

    /// Gives `entry` the vertex's seeds. If the vertex has conditions, it works out all of the label, and returns true.
    bool enter_irregular(VertexId vertex, Lanes* entry) {
        return nodes_[vertex].kind != Kind::regular && enter_slowly(vertex, entry);
    }

    /// What passing a vertex adds within a phase. Null if it has conditions.
    const std::uint32_t* passing(VertexId vertex, std::size_t phase) {
        const std::size_t index = index_of(vertex) * table_.width();
        if (phase < passing_.size() && passing_[phase][index] != kUnknown) return &passing_[phase][index];
        return find_passing(vertex, phase);
    }

    void pass_one_by_one(VertexId vertex, const Lanes* entry, LaneSet lanes, Lanes* exit);

private:
    static constexpr std::size_t kBlockBits = 6;
    static constexpr std::uint32_t kUnknown = std::numeric_limits<std::uint32_t>::max();

    enum class Kind : std::uint8_t { unknown, regular, seeded, conditional };

    struct Node {
        bool is_queued = false;
        Kind kind = Kind::unknown;
    };

    struct Block {
        std::vector<VertexId> queue;
        Weight key = Hierarchy::kMaxDistance;  ///< The least cost that has been offered to any of those.
    };

    struct QueuedBlock {
        Weight key;
        std::size_t index;
    };

    bool next_block(Weight key);
    void empty(Block& block);
    bool enter_slowly(VertexId vertex, Lanes* entry);
    const std::uint32_t* find_passing(VertexId vertex, std::size_t phase);
    void search(std::span<const std::size_t> batch);
    /// Writes a far place's cells if none of them can change any more.
    bool finish(std::span<const std::size_t> batch, std::size_t place, Weight key);

    Stepper stepper_;
    const Graph& graph_;
    const TablePart& part_;
    LaneTable table_;
    LaneMemory& exits_;
    IdVector<VertexId, Node> nodes_;
    std::vector<std::vector<std::uint32_t>> passing_;
    std::unordered_multimap<std::uint32_t, std::pair<std::size_t, LaneTable::Values>>
        seeds_;  ///< By vertex, with lanes.
    std::vector<Block> blocks_;
    MinHeap<QueuedBlock> blocks_by_key_;
    Block* current_ = nullptr;
    std::size_t next_ = 0;                                           ///< In its queue.
    std::array<std::optional<bool>, Lanes::kCount> may_overflow_{};  ///< Worked out for a lane that lacks a route.
    std::size_t visits_ = 0;
    std::size_t most_visits_ = 0;
};

}  // namespace chemin
