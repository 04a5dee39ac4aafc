#pragma once

#include <unordered_map>

#include "routing/table/lane_table.hpp"

namespace chemin {

/// `TimedSearch` from a source in each lane, on the graph itself. It serves the costs that change with the time without
/// being the time, which no hierarchy can follow.
///
/// Each vertex takes the cheapest of its predecessors' labels, and does so again whenever one of them changes (after
/// Yanagisawa, "A multi-source label-correcting algorithm for the all-pairs shortest paths problem", 2010). Dijkstra's
/// labels are the only ones that no longer change. Vertices are queued by their cheapest lane, so with sources that lie
/// close together, each is labelled only a few times.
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
        const auto bucket = static_cast<Bucket>(std::min<std::size_t>(key >> shift_, kLastBucket));
        if (bucket >= nodes_[vertex].bucket) return;
        nodes_[vertex].bucket = bucket;
        buckets_[bucket].vertices.push_back(vertex);
        lowest_ = std::min<std::size_t>(lowest_, bucket);
    }

    VertexId pop_below(Weight key) {
        for (const std::size_t end = end_bucket(key); lowest_ < end && visits_ < most_visits_; ++lowest_) {
            auto& [vertices, next] = buckets_[lowest_];
            while (next < vertices.size()) {
                const VertexId vertex = vertices[next++];
                if (nodes_[vertex].bucket != lowest_) continue;
                nodes_[vertex].bucket = kNotQueued;
                ++visits_;
                return vertex;
            }
            vertices.clear();
            next = 0;
        }
        return {};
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
    using Bucket = std::uint16_t;
    static constexpr Bucket kNotQueued = std::numeric_limits<Bucket>::max();
    static constexpr std::size_t kLastBucket = (1 << 13) - 1;
    static constexpr std::uint32_t kUnknown = std::numeric_limits<std::uint32_t>::max();

    enum class Kind : std::uint8_t { unknown, regular, seeded, conditional };

    struct Node {
        Bucket bucket = kNotQueued;
        Kind kind = Kind::unknown;
    };

    struct Queue {
        std::vector<VertexId> vertices;
        std::size_t next = 0;
    };

    std::size_t end_bucket(Weight key) const {
        return key >> shift_ >= kLastBucket || key == Hierarchy::kMaxDistance ? kLastBucket + 1 : key >> shift_;
    }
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
    std::vector<Queue> buckets_{kLastBucket + 1};
    std::size_t lowest_ = 0;
    int shift_ = 0;                                                  ///< From a key to its bucket.
    std::array<std::optional<bool>, Lanes::kCount> may_overflow_{};  ///< Worked out for a lane that lacks a route.
    std::size_t visits_ = 0;
    std::size_t most_visits_ = 0;
};

}  // namespace chemin
