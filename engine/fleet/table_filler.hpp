#pragma once

#include "engine/fleet/vehicle_roads.hpp"

namespace chemin {

/// Finds matrices between the spots of one kind of vehicle. The arguments must outlive it.
class TableFiller {
public:
    /// With `cells`, the matrices hold only the legs between near places.
    TableFiller(const Transaction& map, const Spots& spots, std::shared_ptr<const fleet::Cells> cells,
                bool goes_by_clock);

    std::size_t cell_count() const;

    /// It always has `seconds`. Its `costs` leave out the price of the time. The method must not vary in time.
    fleet::TravelTable table(const Method& method, WantedValues wanted) const;
    /// A dense one between only these places, which are numbered from 0.
    fleet::TravelTable table_between(const Method& method, WantedValues wanted,
                                     std::span<const fleet::LocationId> places) const;

    /// Some small groups of places that lie together, from all over the problem.
    std::vector<fleet::LocationId> sample() const;

private:
    using Taker = std::function<void(std::size_t row, std::size_t column, const Cell& cell)>;

    void find(const Method& method, WantedValues wanted, WorkspacePool::Lease& workspace,
              std::span<const fleet::LocationId> sources, std::span<const fleet::LocationId> targets,
              const Taker& take) const;
    fleet::TravelTable table_by_cells(const Method& method, WantedValues wanted) const;
    IdVector<fleet::CellId, fleet::LocationId> centres(fleet::Matrix& seconds) const;

    const Transaction& map_;
    const Spots& spots_;
    std::shared_ptr<const fleet::Cells> cells_;
    std::vector<SnapCandidates> snaps_;
};

}  // namespace chemin
