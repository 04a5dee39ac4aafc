#pragma once

#include "engine/fleet/vehicle_roads.hpp"
#include "planning/fleet/itinerary.hpp"

namespace chemin {

/// The problem of a request with its tables, and where its places lie. It also drives its legs on the map.
class PlacedProblem {
public:
    /// Takes the request's own matrices, and finds the others on the map. `map` may be null. The tables may take a
    /// share of `seconds`. Throws `Refusal`.
    PlacedProblem(const Transaction* map, FleetRequest& request, double seconds);
    PlacedProblem(const PlacedProblem&) = delete;
    PlacedProblem& operator=(const PlacedProblem&) = delete;

    fleet::Problem problem;

    const std::optional<FleetDate>& date() const { return date_; }
    bool has_distances(fleet::VehicleId vehicle) const;
    bool is_priced(fleet::VehicleId vehicle) const;
    /// Null if the vehicle needs no map, or the place has no road.
    const Spot* spot(fleet::VehicleId vehicle, fleet::LocationId place) const;

    /// A `fleet::Driver`.
    fleet::Leg drive(fleet::VehicleId vehicle, fleet::LocationId from, fleet::LocationId to, Duration departure) const;
    /// Along the roads. Throws `Refusal`.
    std::vector<api::Place> line(fleet::VehicleId vehicle, std::span<const fleet::Itinerary::Drive> drives) const;

private:
    /// The vehicles with one set of options.
    struct Kind {
        std::unique_ptr<VehicleRoads> roads{};  ///< Null if they need no map.
        bool has_own_times = false;
        bool has_own_lengths = false;
        fleet::TableId table{};
        std::size_t vehicle_count = 0;
    };

    void open_roads(FleetRequest& request);
    void find_date(const FleetRequest& request);
    void share_tables();
    void place_sites(const FleetRequest& request);
    void find_table(FleetRequest& request, fleet::TableId table, std::size_t most_cells);
    fleet::TravelTable table_on_map(fleet::TableId table, std::size_t most_cells);
    const Kind& kind_of(fleet::VehicleId vehicle) const { return kinds_[kind_ids_[vehicle]]; }

    const Transaction* map_;
    std::optional<FleetDate> date_;
    std::vector<FleetSite> sites_;
    std::vector<Coordinate> coordinates_;
    IdVector<fleet::TableId, Kind> kinds_;  ///< One for each of the request's `travels`.
    IdVector<fleet::VehicleId, fleet::TableId> kind_ids_;
    IdVector<fleet::TableId, fleet::TableId> owners_;  ///< For each table of the problem, the kind that finds it.
    IdVector<fleet::TableId, Spots> spots_;            ///< Likewise. Empty for one that needs no map.
};

}  // namespace chemin
