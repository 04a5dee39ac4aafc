#include "planning/fleet/search.hpp"

namespace chemin::fleet {
namespace {

// The paper's parameters of the ruin.
constexpr double kMeanRemoved = 10;
constexpr double kLongestString = 10;
constexpr double kSplitRate = 0.5;
constexpr double kSplitDepth = 0.01;

// How often a step is not the paper's.
constexpr double kTailSwapRate = 0.1;
constexpr double kVehicleSwapRate = 0.02;
constexpr double kOpeningRate = 0.01;
constexpr double kClosingRate = 0.005;
constexpr double kEverywhereRate = 0.03;
constexpr double kWindowOrderRate = 0.3;

constexpr std::size_t kNearForInsertion = 20;
constexpr std::size_t kNearForTails = 10;
constexpr std::size_t kLongestClosed = 50;
constexpr std::size_t kMostRetried = 8;
constexpr double kAnyCost = std::numeric_limits<double>::infinity();

std::size_t position_of(const Tour& tour, TaskId task) {
    return static_cast<std::size_t>(std::ranges::find(tour.visits(), task, &Visit::task) - tour.visits().begin());
}

}  // namespace

Search::Search(const Model& model, std::uint64_t seed)
    : model_{model},
      random_{seed},
      draft_{model},
      finder_{model, random_},
      scheduler_{model.problem},
      absences_(model.problem.tasks.size()),
      looked_at_(model.problem.vehicles.size()) {}

void Search::try_to_serve(TaskId order) {
    const Insertion insertion = cheapest_insertion(order, kAnyCost, true);
    if (insertion.tour == nullptr) return;
    draft_.retry(order);
    draft_.insert(insertion, order);
    draft_.commit();
}

void Search::anneal(double temperature) {
    // Drawn first, so that a step that is too dear is dropped as soon as that shows.
    const Score worst{draft_.score().shortfall, draft_.score().cost - temperature * std::log(1 - random_.fraction())};
    const TaskId seed = random_.pick(draft_.tasks());
    const double lot = random_.fraction();
    bool is_accepted = false;
    if (lot < kTailSwapRate) {
        is_accepted = swap_tails(seed, worst.cost);
    } else if (lot < kTailSwapRate + kVehicleSwapRate && model_.types.size() > 1) {
        is_accepted = swap_vehicles(seed, worst.cost);
    } else {
        ruin(seed);
        is_accepted = recreate(worst, random_.chance(kOpeningRate)) && draft_.score() <= worst && is_sound();
    }
    is_accepted ? draft_.commit() : draft_.undo();
}

void Search::squeeze() {
    if (draft_.unserved().empty()) return;
    ruin(random_.pick(random_.chance(0.5) ? draft_.unserved() : draft_.tasks()));
    std::ptrdiff_t gained = 0;
    std::int64_t relief = 0;
    const auto count = [&](TaskId order, int sign) {
        gained += sign;
        relief += sign * absences_[order];
    };
    for (const TaskId order : draft_.unserved()) count(order, draft_.is_unserved(order) ? 0 : 1);
    recreate({std::numeric_limits<std::int64_t>::max(), kAnyCost}, false);
    for (const TaskId order : pool_) count(order, draft_.tour_of(order) == nullptr ? -1 : 0);
    (gained > 0 || relief >= 0) && is_sound() ? draft_.commit() : draft_.undo();
    for (const TaskId order : draft_.unserved()) ++absences_[order];
}

void Search::ruin(TaskId seed) {
    pool_.clear();
    const double mean_length =
        static_cast<double>(draft_.tasks().size()) / static_cast<double>(std::max<std::size_t>(draft_.busy_tours(), 1));
    const double longest = std::min(kLongestString, mean_length);
    auto strings = static_cast<std::size_t>(1 + random_.fraction() * (4 * kMeanRemoved / (1 + longest) - 1));
    // Greed never pays a fixed cost back one string at a time.
    if (Tour* tour = draft_.tour_of(seed);
        tour != nullptr && random_.chance(kClosingRate) && tour->task_count() <= kLongestClosed)
        ruin_tour(*tour);

    // A few long tours have several strings each to give.
    const bool revisits = draft_.busy_tours() < strings;
    std::size_t retried = 0;
    for (const TaskId task : model_.neighbours[seed]) {
        if (Tour* tour = draft_.tour_of(task); tour != nullptr && (revisits || !draft_.is_touched(*tour))) {
            ruin_string(*tour, task, longest);
            if (--strings == 0) break;
        } else if (!draft_.unserved().empty() && retried < kMostRetried && draft_.is_unserved(model_.order_of(task))) {
            retry(model_.order_of(task));
            ++retried;
        }
    }
    if (!draft_.unserved().empty()) retry(random_.pick(draft_.unserved()));
}

/// Half of the time, a stretch in the middle of the string stays.
void Search::ruin_string(Tour& tour, TaskId within, double longest) {
    const std::size_t size = tour.task_count();
    const auto length = static_cast<std::size_t>(1 + random_.fraction() * std::min(static_cast<double>(size), longest));
    std::size_t kept = 0;
    if (length > 1 && length < size && random_.chance(kSplitRate))
        kept = std::min(size - length, 1 + static_cast<std::size_t>(-std::log(1 - random_.fraction()) / kSplitDepth));
    const std::size_t span = length + kept;
    const std::size_t at = position_of(tour, within);
    const std::size_t lowest = at >= span ? at + 1 - span : 1;
    const std::size_t first = lowest + random_.below(std::min(at, size + 1 - span) + 1 - lowest);
    const std::size_t before_kept = kept > 0 ? 1 + random_.below(length - 1) : length;
    for (std::size_t i = 0; i < length; ++i) take(tour.visits()[first + i + (i < before_kept ? 0 : kept)].task);
    draft_.take_out(tour);
}

void Search::ruin_tour(Tour& tour) {
    for (const Visit& visit : tour.visits().subspan(1, tour.task_count())) take(visit.task);
    draft_.take_out(tour);
}

void Search::take(TaskId task) {
    if (draft_.tour_of(task) == nullptr) return;
    pool_.push_back(model_.order_of(task));
    draft_.mark(pool_.back());
}

void Search::retry(TaskId order) {
    if (!draft_.is_unserved(order)) return;
    pool_.push_back(order);
    draft_.retry(order);
}

void Search::sort_pool() {
    // Ties go by id, since `sort` leaves their order to the library.
    const auto by = [&](auto key) {
        std::ranges::sort(pool_, {}, [&](TaskId order) { return std::pair{key(order), order}; });
    };
    const auto windows = [&](TaskId order) -> const std::vector<Window>& { return model_.task(order).windows.list; };
    if (model_.has_deadlines && random_.chance(kWindowOrderRate)) {
        switch (random_.below(3)) {
            case 0: return by([&](TaskId order) { return windows(order).back().close - windows(order).front().open; });
            case 1: return by([&](TaskId order) { return windows(order).front().open; });
            default: return by([&](TaskId order) { return Duration{} - windows(order).back().close; });
        }
    }
    const std::size_t lot = random_.below(11);
    if (lot < 4) return random_.shuffle(pool_);
    if (lot < 8) return by([&](TaskId order) { return -model_.bulk[order]; });
    by([&](TaskId order) { return lot < 10 ? -model_.remoteness[order] : model_.remoteness[order]; });
}

/// Returns false as soon as the result can only be worse than `worst`. With `opens_a_tour`, the first order goes into
/// an idle vehicle, whatever that costs.
bool Search::recreate(const Score& worst, bool opens_a_tour) {
    sort_pool();
    if (!draft_.unserved().empty() && random_.chance(0.5))
        std::ranges::stable_sort(pool_, std::greater{}, [&](TaskId order) { return model_.task(order).priority; });
    const bool looks_everywhere = random_.chance(kEverywhereRate);
    for (const TaskId order : pool_) {
        const bool must_fit = draft_.score().shortfall == worst.shortfall;
        Insertion insertion{kAnyCost};
        if (std::exchange(opens_a_tour, false) && !draft_.idle_tours().empty())
            finder_.improve(insertion, *random_.pick(draft_.idle_tours()), order);
        if (insertion.tour == nullptr)
            insertion = cheapest_insertion(order, must_fit ? worst.cost - draft_.score().cost + 1e-9 : kAnyCost,
                                           looks_everywhere);
        if (insertion.tour != nullptr) {
            draft_.insert(insertion, order);
        } else {
            draft_.give_up(order);
            if (draft_.score().shortfall > worst.shortfall) return false;
        }
    }
    return true;
}

/// A good place is nearly always in a tour that was ruined or that passes near, so the others are tried last, if at
/// all.
Insertion Search::cheapest_insertion(TaskId order, double below, bool looks_everywhere) {
    Insertion best{below};
    ++insertions_;
    const auto look_at = [&](Tour* tour) {
        if (tour != nullptr && std::exchange(looked_at_[draft_.index_of(*tour)], insertions_) != insertions_)
            finder_.improve(best, *tour, order);
    };
    const std::vector<TaskId>& near = model_.neighbours[order];
    for (const TaskId task : std::span{near}.first(std::min(kNearForInsertion, near.size())))
        look_at(draft_.tour_of(task));
    for (Tour* tour : draft_.touched()) look_at(tour);
    if (looks_everywhere || (best.tour == nullptr && below == kAnyCost)) {
        for (Tour& tour : draft_.tours()) look_at(tour.empty() ? nullptr : &tour);
    }
    for (Tour* tour : draft_.idle_tours()) look_at(tour);
    return best;
}

bool Search::is_sound() {
    return std::ranges::all_of(draft_.touched(), [&](const Tour* tour) { return finder_.is_sound(*tour); });
}

/// The seed is followed by a neighbour and all that comes after that, whose tour gets the seed's old tail (2-opt*).
/// Strings are too short to do this to long tours.
bool Search::swap_tails(TaskId seed, double worst_cost) {
    Tour* const own = draft_.tour_of(seed);
    if (own == nullptr) return false;
    const std::size_t cut = position_of(*own, seed);
    const std::vector<TaskId>& near = model_.neighbours[seed];
    for (const TaskId neighbour : std::span{near}.first(std::min(kNearForTails, near.size()))) {
        Tour* const other = draft_.tour_of(neighbour);
        if (other == nullptr || other == own) continue;
        const std::size_t other_cut = position_of(*other, neighbour) - 1;
        const std::array heads{own->visits()[cut], other->visits()[other_cut]};
        const std::array tails{own->visits()[cut + 1], other->visits()[other_cut + 1]};
        const VehicleType& type = own->type();
        const double estimate = type.costs(heads[0].place, tails[1].place) +
                                other->type().costs(heads[1].place, tails[0].place) - tails[0].cost - tails[1].cost;
        if (draft_.score().cost + estimate > worst_cost || heads[0].leave > tails[1].latest[1] ||
            heads[1].leave > tails[0].latest[1])
            continue;
        auto& [first, second] = swapped_;
        own->list_tasks(first);
        other->list_tasks(second);
        const auto at = [](std::vector<TaskId>& tasks, std::size_t index) {
            return tasks.begin() + static_cast<std::ptrdiff_t>(index);
        };
        const std::size_t old_size = first.size();
        first.insert(first.end(), at(second, other_cut), second.end());
        second.resize(other_cut);
        second.insert(second.end(), at(first, cut), at(first, old_size));
        first.erase(at(first, cut), at(first, old_size));
        if (assign_both({own, other}, worst_cost)) return true;
        draft_.undo();
    }
    return false;
}

/// Gives the seed's tour to a vehicle of another type, which may be idle.
bool Search::swap_vehicles(TaskId seed, double worst_cost) {
    Tour* const own = draft_.tour_of(seed);
    Tour* const other = !draft_.idle_tours().empty() && random_.chance(0.5)
                            ? random_.pick(draft_.idle_tours())
                            : draft_.tour_of(random_.pick(draft_.tasks()));
    if (own == nullptr || other == nullptr || &own->type() == &other->type()) return false;
    other->list_tasks(swapped_[0]);
    own->list_tasks(swapped_[1]);
    return assign_both({own, other}, worst_cost);
}

bool Search::assign_both(std::array<Tour*, 2> tours, double worst_cost) {
    for (std::size_t i = 0; i < 2; ++i) {
        if (!swapped_[i].empty() && scheduler_.broken_rule(tours[i]->id(), swapped_[i])) return false;
    }
    for (std::size_t i = 0; i < 2; ++i) draft_.assign(*tours[i], swapped_[i]);
    return draft_.score().cost <= worst_cost;
}

}  // namespace chemin::fleet
