#include "planning/fleet/insertion.hpp"

#include "planning/fleet/fitting.hpp"

namespace chemin::fleet {
namespace {

constexpr double kBlinkRate = 0.01;
constexpr std::size_t kNearForInsertion = 20;
/// In a longer tour, only the places beside neighbours and at its ends are tried.
constexpr std::size_t kLongestScanned = 25;
constexpr std::size_t kLongestScannedWithDeadlines = 200;
/// How many places in a tour that is not plain are rated: usually, and for an order that has found none.
constexpr std::size_t kUsualRatings = 4;
constexpr std::size_t kThoroughRatings = 30;
/// How often a job with kin may go to another tour than theirs.
constexpr double kStrayRate = 0.1;

}  // namespace

InsertionFinder::InsertionFinder(const Model& model, Draft& draft, Random& random)
    : model_{model}, draft_{draft}, random_{random}, shortlist_{model, draft}, looks_(model.problem.vehicles.size()) {}

bool InsertionFinder::insert(TaskId order, double below, Reach reach) {
    const std::span<const TaskId> kin = model_.kin(order);
    if (!kin.empty() && (!model_.task(order).after.empty() || !random_.chance(kStrayRate))) {
        const std::span<const TaskId> hosts = model_.task(order).after.empty() ? kin : model_.task(order).after;
        const auto host = std::ranges::find_if(hosts, [&](TaskId job) { return draft_.tour_of(job) != nullptr; });
        if (host != hosts.end() && insert_into(*draft_.tour_of(*host), order, below)) return true;
        if (!model_.task(order).after.empty()) return false;
    }
    begin(order, below);
    if (reach != Reach::everywhere) look_near();
    for (Tour* tour : draft_.idle_tours()) scan(*tour);
    if (reach == Reach::everywhere || (reach == Reach::everywhere_if_needed && best_.tour == nullptr)) {
        most_ratings_ = reach == Reach::everywhere ? kUsualRatings : kThoroughRatings;
        for (Tour& tour : draft_.tours()) {
            if (!tour.empty()) scan(tour);
        }
    }
    return finish();
}

bool InsertionFinder::insert_into(Tour& tour, TaskId order, double below) {
    begin(order, below);
    for (const TaskId earlier : task_->after) {
        if (draft_.tour_of(earlier) != &tour) return false;
        least_index_ = std::max(least_index_, draft_.position_of(earlier) + 1);
    }
    most_ratings_ = kThoroughRatings;
    scan(tour);
    return finish();
}

void InsertionFinder::begin(TaskId order, double below) {
    ++search_;
    order_ = order;
    task_ = &model_.task(order);
    least_index_ = 1;
    most_ratings_ = kUsualRatings;
    best_ = {below};
}

bool InsertionFinder::finish() {
    if (best_.tour != nullptr) draft_.insert(best_, order_, best_rating_);
    return best_.tour != nullptr;
}

void InsertionFinder::look_near() {
    std::size_t wanted = kNearForInsertion;
    for (const auto [separation, task] : model_.neighbours[order_]) {
        Tour* const tour = draft_.tour_of(task);
        if (tour == nullptr) continue;
        const Look& look = looks_[draft_.index_of(*tour)];
        if (look.search == search_ ? !look.is_done : is_new_and_long(*tour)) {
            // A leg that is much shorter than the way to it makes a detour that is too long.
            const double least_leg = separation * tour->type().cost_of_second - best_.cost / 2;
            const std::size_t at = draft_.position_of(task);
            const std::size_t first = tour->visits()[at].cost > least_leg ? at : at + 1;
            const std::size_t end = tour->visits()[at + 1].cost > least_leg ? at + 2 : at + 1;
            if (first < end) scan_for_job(*tour, first, end);
        }
        if (--wanted == 0) break;
    }
    for (Tour* tour : draft_.touched()) {
        if (looks_[draft_.index_of(*tour)].search != search_ && !tour->empty()) is_new_and_long(*tour);
    }
}

/// Takes the first look at a tour. Returns whether the places beside its tasks are still to be tried.
bool InsertionFinder::is_new_and_long(Tour& tour) {
    Look& look = looks_[draft_.index_of(tour)];
    look = {search_, true};
    if (!has_room(tour)) return false;
    if (tour.stop_count() <= (model_.has_deadlines ? kLongestScannedWithDeadlines : kLongestScanned) ||
        task_->kind != Task::Kind::job) {
        scan(tour);
        return false;
    }
    scan_for_job(tour, 1, 2);
    scan_for_job(tour, tour.stop_count() + 1, tour.stop_count() + 2);
    look.is_done = false;
    return true;
}

/// Most tours are full, so this is asked most.
bool InsertionFinder::has_room(const Tour& tour) const {
    const Vehicle& vehicle = tour.type().vehicle;
    for (std::size_t d = 0; d < task_->delivery.size(); ++d) {
        if ((tour.type().has_trips ? 0 : tour.delivered(d)) + task_->delivery[d] > vehicle.capacity[d]) return false;
    }
    return tour.task_count() + (task_->kind == Task::Kind::job ? 1 : 2) <= vehicle.max_tasks &&
           (task_->skills.empty() || std::ranges::includes(vehicle.skills, task_->skills));
}

/// The least that the order costs in a tour beside its legs. It may fill a wait.
double InsertionFinder::cost_of_joining(const Tour& tour) const {
    const Vehicle& vehicle = tour.type().vehicle;
    const double opening = tour.empty() ? vehicle.rates.fixed : 0;
    if (tour.type().is_plain) return opening;
    return opening + model_.problem.change_cost(order_, tour.id()) -
           vehicle.rates.per_waiting_hour * hours(tour.rating.waited);
}

void InsertionFinder::scan(Tour& tour) {
    if (!has_room(tour)) return;
    if (task_->kind != Task::Kind::job) {
        for (const LocationId side : task_->sides()) scan_for_shipment(tour, side);
        return settle();
    }
    std::size_t first = least_index_;
    std::size_t end = tour.visits().size();
    if (model_.has_deadlines) {
        const std::span<const Slack> slacks = tour.slacks();
        const Duration soonest = task_->windows.list.front().open;
        while (first < end && slacks[first].latest[1] < soonest) ++first;
        while (end > first && slacks[end - 2].leave > task_->windows.list.back().close) --end;
    }
    scan_for_job(tour, first, end);
}

void InsertionFinder::scan_for_job(Tour& tour, std::size_t first, std::size_t end) {
    const std::span<const Visit> visits = tour.visits();
    const double joining = cost_of_joining(tour);
    for (const LocationId side : task_->sides()) {
        const LegCosts::Star star{tour.type().costs, side};
        for (std::size_t i = first; i < end; ++i) {
            const double cost = joining + star.via(visits[i - 1].place, visits[i].place) - visits[i].cost;
            if (cost >= best_.cost) continue;
            const Insertion candidate{cost, &tour, i, side};
            if (!tour.type().is_plain || job_fits(model_, *task_, candidate)) offer(candidate, false);
        }
    }
    const Reloading& reloading = tour.type().vehicle.reloading;
    if (!reloading.depots.empty() && tour.reload_count() < reloading.most) scan_with_reloads(tour, first, end);
    settle();
}

/// The job begins a new trip, or ends one. Either cuts the trip that it falls in.
void InsertionFinder::scan_with_reloads(Tour& tour, std::size_t first, std::size_t end) {
    const VehicleType& type = tour.type();
    const std::span<const Visit> visits = tour.visits();
    const double joining = cost_of_joining(tour);
    const Duration loading = type.vehicle.reloading.service;
    for (std::size_t i = first; i < end; ++i) {
        const Visit& previous = visits[i - 1];
        const Duration leave = model_.has_deadlines ? tour.slacks()[i - 1].leave : Duration{};
        for (const LocationId depot : type.vehicle.reloading.depots) {
            for (const LocationId side : task_->sides()) {
                const double before = joining + type.costs(previous.place, depot) + type.costs(depot, side) +
                                      type.costs(side, visits[i].place) - visits[i].cost;
                const double after = joining + type.costs(previous.place, side) + type.costs(side, depot) +
                                     type.costs(depot, visits[i].place) - visits[i].cost;
                if (before < best_.cost && (previous.task.valid() || (i == 1 && type.vehicle.underway))) {
                    const Duration loaded =
                        std::max(leave + type.travel.time(previous.place, depot, leave), task_->release) + loading;
                    if (!model_.has_deadlines || tour.reaches(side, leave_after(type, depot, loaded, *task_, side), i))
                        offer({before, &tour, i, side, depot, i, true});
                }
                if (after < best_.cost && visits[i].task.valid()) {
                    const Duration done =
                        leave_after(type, previous.place, std::max(leave, task_->release), *task_, side);
                    if (!model_.has_deadlines ||
                        tour.reaches(depot, done + type.travel.time(side, depot, done) + loading, i))
                        offer({after, &tour, i, side, depot, i});
                }
            }
        }
    }
}

void InsertionFinder::scan_for_shipment(Tour& tour, LocationId side) {
    const LegCosts::Star star{tour.type().costs, side};
    const std::span<const Visit> visits = tour.visits();
    const double joining = cost_of_joining(tour);
    for (std::size_t i = 1; i < visits.size(); ++i) {
        const Duration free = model_.has_deadlines ? tour.slacks()[i - 1].leave : Duration{};
        if (free > task_->windows.list.back().close) return;
        const double cost = joining + star.via(visits[i - 1].place, visits[i].place) - visits[i].cost;
        // The way on from the pickup may be missing, and yet that from its delivery be there.
        if (cost >= best_.cost && !model_.has_gaps) continue;
        const Duration leave = leave_after(tour.type(), visits[i - 1].place, free, *task_, side);
        if (leave >= kNever) continue;
        for (const LocationId other : model_.task(delivery_of(order_)).sides())
            place_delivery({cost, &tour, i, side, other}, leave);
    }
}

/// Carries the shipment along the tour, from the place of its pickup, for as long as time and room allow.
void InsertionFinder::place_delivery(Insertion candidate, Duration leave) {
    const Tour& tour = *candidate.tour;
    const VehicleType& type = tour.type();
    const Task& delivery = model_.task(delivery_of(order_));
    const LocationId place = candidate.other_place;
    const LegCosts::Star star{type.costs, place};
    const std::span<const Visit> visits = tour.visits();
    const double with_pickup = candidate.cost;
    LocationId at = candidate.place;
    Duration riding;
    for (std::size_t i = candidate.index;
         i < visits.size() && leave <= delivery.windows.list.back().close && riding <= delivery.max_ride; ++i) {
        if (model_.has_load_peaks && !fits_on(tour, i - 1, &Load::now, delivery.delivery)) return;
        const Visit& next = visits[i];
        candidate.cost =
            with_pickup + star.via(at, next.place) - (i == candidate.index ? type.costs(at, next.place) : next.cost);
        candidate.other_index = i;
        if (candidate.cost < best_.cost) {
            const Duration done = leave_after(type, at, leave, delivery, place);
            if (model_.has_deadlines ? tour.reaches(place, done, i)
                                     : done + type.travel.time(place, next.place, {}) < kNever)
                offer(candidate);
        }
        if (delivery.max_ride < kNoLimit) riding += type.travel.time(at, next.place, leave);
        if (model_.has_deadlines && next.task.valid()) {
            leave = leave_after(type, at, leave, model_.task(next.task), next.place);
        } else if (model_.has_deadlines || i == candidate.index) {
            leave += type.travel.time(at, next.place, leave);
        }
        at = next.place;
    }
}

void InsertionFinder::offer(const Insertion& candidate, bool is_known_to_fit) {
    if (random_.chance(kBlinkRate)) return;
    candidate.tour->type().is_plain ? void(best_ = candidate) : shortlist_.add(candidate, is_known_to_fit);
}

}  // namespace chemin::fleet
