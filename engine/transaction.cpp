#include "engine/transaction.hpp"

#include "engine/engine.hpp"

namespace chemin {

Transaction::Transaction(const Engine& engine) : engine_{engine}, snapshot_{engine.snapshot()} {}

void Transaction::confirm() const {
    if (snapshot_->file) snapshot_->file->expect_unchanged();
}

const LiveProfile& Transaction::profile(std::string_view name) const {
    return snapshot_->profiles[engine_.find_profile(*snapshot_, name)];
}

const RequestLimits& Transaction::limits() const { return engine_.settings_.limits; }

WeightCache& Transaction::weight_cache() const { return engine_.weight_cache(); }

WorkspacePool& Transaction::workspaces() const { return engine_.workspaces(); }

}  // namespace chemin
