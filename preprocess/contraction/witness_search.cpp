#include "preprocess/contraction/witness_search.hpp"

#include "graph/hierarchy.hpp"

namespace chemin {
namespace {

/// Giving up early costs a needless bridge, never a wrong answer.
constexpr int kMostSettled = 400;

constexpr std::uint32_t kMostHops = 1 << 20;

}  // namespace

void WitnessSearch::find_bridges(VertexId vertex, std::vector<NewBridge>& bridges) {
    const auto& [outgoing, incoming] = overlay_[vertex];
    targets_.clear();
    for (const Bridge& out : outgoing) {
        Cost last_step = kInfinity;
        for (const Bridge& last : overlay_[out.other].backward) {
            if (last.other != vertex) last_step = std::min(last_step, 2 * Cost{last.weight});
        }
        targets_.push_back({out.other, last_step});
    }

    for (const Bridge& in : incoming) {
        stamp_ += 2;
        if (stamp_ == 0) {
            labels_.assign(labels_.size(), {});
            stamp_ = 2;
        }
        for (const Bridge& out : outgoing) {
            const Weight through = in.weight + out.weight;
            if (through < Hierarchy::kBeyond) labels_[out.other] = {2 * through + 1, stamp_ + 1};
        }
        search(in.other, vertex);
        for (const Bridge& out : outgoing) {
            if (!lacks_witness(out.other)) continue;
            bridges.push_back(
                {in.other, {out.other, in.weight + out.weight, vertex, std::min(in.hops + out.hops, kMostHops)}});
        }
    }
}

void WitnessSearch::search(VertexId source, VertexId avoided) {
    labels_[avoided] = labels_[source] = {0, stamp_};
    queue_.clear();
    queue_.push({0, source});
    Cost radius = useful_radius();
    for (int settled = 0; !queue_.empty() && queue_.top().key <= radius && settled < kMostSettled;) {
        const auto [key, vertex] = queue_.pop();
        if (key != labels_[vertex].key) continue;
        ++settled;
        const Cost base = key | going_[vertex];
        for (const Bridge& bridge : overlay_[vertex].forward) {
            const Cost offered = base + 2 * Cost{bridge.weight};
            Label& label = labels_[bridge.other];
            if (offered > (label.stamp >= stamp_ ? Cost{label.key} - 1 : radius)) continue;
            const bool is_witness = label.stamp > stamp_;
            label = {static_cast<Key>(offered), stamp_};
            if (is_witness) radius = useful_radius();
            if (offered <= radius) queue_.push({label.key, bridge.other});
        }
    }
}

/// The highest key from which one more bridge could still complete a witness. Negative when none can.
Cost WitnessSearch::useful_radius() const {
    Cost radius = -1;
    for (const Target& target : targets_) {
        if (lacks_witness(target.vertex)) radius = std::max(radius, labels_[target.vertex].key - 1 - target.last_step);
    }
    return radius;
}

}  // namespace chemin
