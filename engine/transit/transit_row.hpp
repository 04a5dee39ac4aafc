#pragma once

#include "engine/transit/transit_query.hpp"

namespace chemin {

/// Works out one row of a table by public transport after another. The arguments must outlive it.
class TransitRow {
public:
    /// `columns` has that of each of the destinations.
    TransitRow(const TransitQuery& query, TransitQuery::Workspace& workspace, const transit::Destinations& destinations,
               std::span<const std::size_t> columns);

    /// `direct` has the destinations that are reached without a ride.
    void find(std::span<const transit::Walk> first_stops, std::span<const transit::SnapIndex::Found> direct);

    std::span<Cell> cells() { return cells_; }
    /// For each cell, the values of `details_of_table`.
    std::span<const double> details() const { return details_; }

private:
    /// Of a journey up to where it gets off its last ride.
    struct Summary {
        transit::Seconds access;
        transit::Seconds ride{};
        transit::Seconds change{};
        std::size_t transfers = 0;
        double fare = 0;
    };

    const Summary& summary_of(transit::AlightingId last, std::span<const transit::Walk> first_stops);
    void describe(std::size_t place, transit::Seconds time, bool is_direct, std::span<const transit::Walk> first_stops);

    const TransitQuery& query_;
    TransitQuery::Workspace& workspace_;
    std::span<const std::size_t> columns_;
    bool wants_price_;
    bool wants_parts_;
    std::size_t details_per_cell_;
    std::shared_ptr<const transit::Runs> runs_;
    transit::Departures departures_;
    transit::TravelTimes times_;
    std::unordered_map<std::uint32_t, Summary> summaries_;
    std::vector<Cell> cells_;
    std::vector<double> details_;
};

}  // namespace chemin
