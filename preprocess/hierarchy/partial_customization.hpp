#pragma once

#include <span>

#include "graph/revisions.hpp"
#include "graph/weights.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Carries one customized hierarchy through changes of a few weights. It weighs again only the shortcuts that a
/// change can reach (Dibbelt, Strasser and Wagner, "Customizable Contraction Hierarchies", 2016). One thread at a time
/// may use it.
class PartialCustomizer {
public:
    /// Exactly what `customize` would give for `weights`. `before` must have been customized from `topology`, for
    /// weights that differ only at the `changed` vertices of `graph`.
    Hierarchy customize(const CchTopology& topology, const Graph& graph, const Hierarchy& before,
                        const StoredWeights& weights, std::span<const VertexId> changed);

    /// Makes the first call with this hierarchy as quick as the later ones.
    void prepare(const Hierarchy& before) {
        shortcuts_.prepare(before.shortcuts.items.plain());
        halves_.prepare(before.halves.plain());
    }

private:
    Revisions<Shortcut> shortcuts_;
    Revisions<Halves, ShortcutId> halves_;
};

}  // namespace chemin
