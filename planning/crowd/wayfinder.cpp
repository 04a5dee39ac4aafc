#include "planning/crowd/wayfinder.hpp"

namespace chemin::crowd {
namespace {

/// The share of the density that outlasts an update. Without a memory, a crowd would swing between two doors.
constexpr float kMemory = 0.7F;

}  // namespace

Wayfinder::Wayfinder(const Floor& floor)
    : floor_{floor},
      density_(floor.graph().vertex_count()),
      slowness_(density_.size(), kFree),
      is_wanted_(density_.size()) {}

/// The walker is spread over the open cells round it, so that a queue has no gaps for a route to slip through.
void Wayfinder::count(Vector place, double hold_up) {
    if (hold_up < 0.1) return;
    const double reach = std::max(1.5, 3 * floor_.radius());
    // The weights below sum to about reach^2. So the density is 1 where discs stand side by side.
    const double share = hold_up * std::pow(2 * floor_.radius() / reach, 2) * (1 - kMemory);
    for (std::int64_t y = Floor::whole(place.y - reach); y <= Floor::whole(place.y + reach); ++y) {
        for (std::int64_t x = Floor::whole(place.x - reach); x <= Floor::whole(place.x + reach); ++x) {
            const VertexId cell = floor_.grid().vertex_at(x, y);
            const double weight = cell.valid() ? 1 - length(floor_.middle(cell) - place) / reach : 0;
            if (weight < 0.01) continue;
            if (density_[cell] == 0) dense_cells_.push_back(cell);
            density_[cell] += static_cast<float>(share * weight);
        }
    }
}

void Wayfinder::update_costs() {
    constexpr float kSlownessOfJam = 25;
    std::erase_if(dense_cells_, [&](VertexId cell) {
        float& density = density_[cell];
        slowness_[cell] = static_cast<std::int32_t>(kFree * (1 + kSlownessOfJam * density));
        density = slowness_[cell] > kFree ? density * kMemory : 0;
        return density == 0;
    });
}

/// Dijkstra's algorithm from the goal, or A* if only one cell is wanted.
void Wayfinder::grow_field(VertexId goal, std::span<const VertexId> cells) {
    std::size_t wanted = 0;
    for (const VertexId cell : cells) {
        wanted += is_wanted_[cell] ? 0 : 1;
        is_wanted_[cell] = true;
    }
    const bool is_aimed = wanted == 1;
    field_.reset(density_.size());
    field_.relax(goal, 0, {});
    while (wanted > 0 && field_.min_key() < kInfinity) {
        const VertexId cell = field_.settle();
        wanted -= is_wanted_[cell] ? 1 : 0;
        for (const Arc arc : floor_.graph().in[cell]) {
            const Cost cost = field_.cost(cell) + step_cost(arc.cost, cell);
            if (cost < field_.cost(arc.other))
                field_.improve(arc.other, cost, cell, cost + (is_aimed ? open_distance(arc.other, cells.front()) : 0));
        }
    }
    for (const VertexId cell : cells) is_wanted_[cell] = false;
}

Route Wayfinder::route_from(VertexId cell) const {
    Route route;
    if (field_.cost(cell) < kInfinity) field_.trace(cell, route);
    std::ranges::reverse(route);
    return route;
}

double Wayfinder::field_cost(VertexId cell) const { return in_cells(field_.cost(cell)); }

double Wayfinder::cost(std::span<const VertexId> route) const {
    Cost sum = 0;
    for (std::size_t i = 1; i < route.size(); ++i)
        sum += step_cost(open_distance(route[i], route[i - 1]), route[i - 1]);
    return in_cells(sum);
}

double Wayfinder::cost_of_line(Vector from, Vector to) const {
    const int parts = static_cast<int>(length(to - from)) + 1;
    double slowness = 0;
    for (int part = 1; part <= parts; ++part) {
        const VertexId cell = floor_.cell_at(from + (to - from) * (1.0 * part / parts));
        slowness += cell.valid() ? slowness_[cell] : kFree;
    }
    return length(to - from) * slowness / parts / kFree;
}

double Wayfinder::plain_length(std::span<const VertexId> route) const {
    Cost sum = 0;
    for (std::size_t i = 1; i < route.size(); ++i) sum += open_distance(route[i], route[i - 1]);
    return in_cells(sum);
}

}  // namespace chemin::crowd
