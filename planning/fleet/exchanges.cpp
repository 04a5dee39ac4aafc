#include "planning/fleet/exchanges.hpp"

namespace chemin::fleet {
namespace {

constexpr std::size_t kNearForCrossing = 10;
/// How often an idle vehicle takes over a tour's tail.
constexpr double kSplittingRate = 0.05;

}  // namespace

bool Exchanges::cross_legs(TaskId seed, double worst_cost) {
    Tour* const own = draft_.tour_of(seed);
    if (own == nullptr) return false;
    const std::size_t position = draft_.position_of(seed);
    if (!draft_.idle_tours().empty() && random_.chance(kSplittingRate))
        return swap_tails({own, position}, {random_.pick(draft_.idle_tours()), 0}, worst_cost);
    const std::vector<Neighbour>& near = model_.neighbours[seed];
    for (const auto [separation, neighbour] :
         std::span{near}.first(std::min(kNearForCrossing, near.size())).subspan(1)) {
        Tour* const other = draft_.tour_of(neighbour);
        if (other == nullptr) continue;
        const std::size_t beside = draft_.position_of(neighbour);
        if (other != own && swap_tails({own, position}, {other, beside - 1}, worst_cost)) return true;
        if (!draft_.touched().empty()) draft_.undo();
        // Turning a stretch round seldom keeps windows, and never a shipment's order.
        if (model_.has_shipments || (model_.has_deadlines && other != own)) continue;
        const std::size_t back = random_.below(2);
        if (join_heads({own, position - back}, {other, beside - back}, worst_cost)) return true;
        if (!draft_.touched().empty()) draft_.undo();
    }
    return false;
}

bool Exchanges::swap_tails(Cut own, Cut other, double worst_cost) {
    const double estimate = own.tour->type().costs(own.head().place, other.tail().place) +
                            other.tour->type().costs(other.head().place, own.tail().place) - own.tail().cost -
                            other.tail().cost;
    if (draft_.score().cost + estimate > worst_cost + own.tour->rating.cost + other.tour->rating.cost) return false;
    const auto is_late = [](Cut head, Cut tail) {
        return head.tour->slacks()[head.visit].leave > tail.tour->slacks()[tail.visit + 1].latest[1];
    };
    if (model_.has_deadlines && (is_late(own, other) || is_late(other, own))) return false;
    for (const auto& [stops, head, tail] : {std::tuple{&stops_[0], own, other}, {&stops_[1], other, own}}) {
        stops->clear();
        append(*stops, *head.tour, 1, head.visit + 1);
        append(*stops, *tail.tour, tail.visit + 1, tail.tour->stop_count() + 1);
    }
    return assign_all(std::array{own.tour, other.tour}, worst_cost);
}

/// The estimate takes a stretch to cost the same in both directions.
bool Exchanges::join_heads(Cut own, Cut other, double worst_cost) {
    const LegCosts& costs = own.tour->type().costs;
    const double estimate = costs(own.head().place, other.head().place) + costs(own.tail().place, other.tail().place) -
                            own.tail().cost - other.tail().cost;
    if (draft_.score().cost + estimate > worst_cost) return false;
    const Tour& tour = *own.tour;
    stops_[0].clear();
    stops_[1].clear();
    if (own.tour == other.tour) {
        const auto [first, last] = std::minmax(own.visit, other.visit);
        if (last - first < 2) return false;
        append(stops_[0], tour, 1, first + 1);
        append(stops_[0], tour, first + 1, last + 1, true);
        append(stops_[0], tour, last + 1, tour.stop_count() + 1);
        return assign_all(std::array{own.tour}, worst_cost);
    }
    append(stops_[0], tour, 1, own.visit + 1);
    append(stops_[0], *other.tour, 1, other.visit + 1, true);
    append(stops_[1], tour, own.visit + 1, tour.stop_count() + 1, true);
    append(stops_[1], *other.tour, other.visit + 1, other.tour->stop_count() + 1);
    return assign_all(std::array{own.tour, other.tour}, worst_cost);
}

/// A stop that is passed the other way is served from its other side.
void Exchanges::append(Stops& stops, const Tour& tour, std::size_t first, std::size_t end, bool is_reversed) const {
    const std::span<const Visit> stretch = tour.visits().subspan(first, end - first);
    if (!is_reversed) return void(stops.insert(stops.end(), stretch.begin(), stretch.end()));
    for (std::size_t i = stretch.size(); i-- > 0;) {
        Stop& stop = stops.emplace_back(stretch[i]);
        if (!stop.task.valid()) continue;
        const Task& task = model_.task(stop.task);
        stop.place = LocationId{2 * task.place.value + task.side_count - 1 - stop.place.value};
    }
}

bool Exchanges::assign_all(std::span<Tour* const> tours, double worst_cost) {
    RuleChecker& checker = draft_.scheduler().checker();
    for (std::size_t i = 0; i < tours.size(); ++i) {
        const Vehicle& vehicle = tours[i]->type().vehicle;
        drop_empty_trips(vehicle, stops_[i]);
        if (!checker.keeps_loads(vehicle, stops_[i])) return false;
    }
    for (std::size_t i = 0; i < tours.size(); ++i) {
        if (!stops_[i].empty() && !checker.breaches(tours[i]->type().vehicle, stops_[i]).empty()) return false;
    }
    for (std::size_t i = 0; i < tours.size(); ++i) draft_.assign(*tours[i], stops_[i]);
    return draft_.score().cost <= worst_cost && draft_.is_sound();
}

/// Null if the one that is drawn is of the same type.
Tour* Exchanges::partner_for(const Tour& tour) {
    const std::size_t lot = random_.below(4);
    Tour* const other = lot < 2 && !draft_.idle_tours().empty()  ? random_.pick(draft_.idle_tours())
                        : lot < 3 && draft_.touched().size() > 1 ? random_.pick(draft_.touched())
                                                                 : draft_.tour_of(random_.pick(draft_.tasks()));
    return other != nullptr && &other->type() != &tour.type() ? other : nullptr;
}

bool Exchanges::swap_vehicles(TaskId seed, double worst_cost) {
    Tour* const own = draft_.tour_of(seed);
    Tour* const other = own != nullptr ? partner_for(*own) : nullptr;
    if (other == nullptr) return false;
    other->list_stops(stops_[0]);
    own->list_stops(stops_[1]);
    return assign_all(std::array{own, other}, worst_cost);
}

void Exchanges::refit(Tour& tour, std::vector<TaskId>& dropped) {
    Tour* const other = partner_for(tour);
    if (other == nullptr) return;
    other->list_stops(stops_[0]);
    tour.list_stops(stops_[1]);
    const std::size_t first = dropped.size();
    draft_.scheduler().trim(tour.id(), stops_[0], dropped);
    draft_.scheduler().trim(other->id(), stops_[1], dropped);
    for (const TaskId order : std::span{dropped}.subspan(first)) draft_.mark(order);
    draft_.assign(tour, stops_[0]);
    draft_.assign(*other, stops_[1]);
}

void Exchanges::join_trips(Tour& tour) {
    Stops& stops = stops_[0];
    tour.list_stops(stops);
    std::size_t passed = random_.below(tour.reload_count());
    stops.erase(std::ranges::find_if(stops, [&](const Stop& stop) { return !stop.task.valid() && passed-- == 0; }));
    if (!draft_.scheduler().rate(tour.id(), stops).breach) draft_.assign(tour, stops);
}

}  // namespace chemin::fleet
