#include "planning/fleet/search.hpp"

namespace chemin::fleet {
namespace {

// The paper's parameters of the ruin.
constexpr double kMeanRemoved = 10;
constexpr double kLongestString = 10;
constexpr double kSplitRate = 0.5;
constexpr double kSplitDepth = 0.01;

// For stiff tours: their least mean length, and what then takes the place of three other numbers.
constexpr double kLeastStiffLength = 36;
constexpr double kStiffMeanRemoved = 12;
constexpr double kStiffLongestString = 20;
constexpr double kStiffCrossingRate = 0.4;

// How often a step is not the paper's, and does something in its place.
constexpr double kCrossingRate = 0.1;
constexpr double kVehicleSwapRate = 0.02;
// How often a ruin also swaps two tails, swaps two vehicles, empties a whole tour, or drops a reload.
constexpr double kGapCrossingRate = 0.3;
constexpr double kRefitRate = 0.1;
constexpr double kClosingRate = 0.005;
constexpr double kJoiningRate = 0.5;
// How often the orders go back with a new tour first, with all tours tried, by their windows, or by their prizes.
constexpr double kOpeningRate = 0.01;
constexpr double kEverywhereRate = 0.02;
constexpr double kWindowOrderRate = 0.3;
constexpr double kPrizeOrderRate = 0.5;
/// An order may pay only together with its neighbours. So in some steps, its prize counts for up to so many times more.
constexpr double kGenerousRate = 0.5;
constexpr double kMostGenerosity = 2;

constexpr std::size_t kLongestClosed = 50;
/// Of the unserved orders near a ruin.
constexpr std::size_t kMostRetried = 20;
constexpr double kPrizeRetryRate = 0.7;
/// With more tours, an order that fits into no near one is only sometimes tried in all.
constexpr std::size_t kMostToursSearchedWhole = 60;
constexpr double kWholeSearchRate = 0.1;
constexpr double kAnyCost = std::numeric_limits<double>::infinity();

using Reach = InsertionFinder::Reach;

}  // namespace

Search::Search(const Model& model, std::uint64_t seed)
    : model_{model},
      random_{seed},
      draft_{model},
      finder_{model, draft_, random_},
      exchanges_{model, draft_, random_},
      absences_(model.problem.tasks.size()) {}

bool Search::try_to_serve(TaskId order, bool is_generous) {
    draft_.retry(order);
    const double below = is_generous ? kAnyCost : model_.task(order).prize.value_or(kAnyCost);
    return finder_.insert(order, below, Reach::everywhere_if_needed);
}

bool Search::make_room_for(TaskId order) {
    const Score before = draft_.score();
    ruin(order);
    return recreate({before.shortfall, kAnyCost}, false) && draft_.score() < before &&
           draft_.tour_of(order) != nullptr && draft_.is_sound();
}

double Search::mean_tour_length() const {
    return static_cast<double>(draft_.tasks().size() - draft_.unserved().size()) /
           static_cast<double>(std::max<std::size_t>(draft_.busy_tours(), 1));
}

bool Search::has_stiff_tours() const { return model_.has_deadlines && mean_tour_length() >= kLeastStiffLength; }

/// Some steps in a row begin in one stretch of tours, whose data then stay in the cache.
TaskId Search::next_seed() {
    constexpr std::size_t kDistrict = 100;
    constexpr std::size_t kStepsPerDistrict = 100;
    const std::span<const TaskId> tasks = draft_.tasks();
    if (tasks.size() < 10 * kDistrict) return random_.pick(tasks);
    if (steps_++ % kStepsPerDistrict == 0) district_ = random_.below(tasks.size());
    return tasks[(district_ + random_.below(kDistrict)) % tasks.size()];
}

void Search::anneal(double temperature) {
    // Drawn first, so that a step that is too dear is dropped as soon as that shows.
    const Score worst{draft_.score().shortfall, draft_.score().cost - temperature * std::log(1 - random_.fraction())};
    const TaskId seed = next_seed();
    const double lot = random_.fraction();
    bool is_accepted = false;
    const double crossing_rate = has_stiff_tours() ? kStiffCrossingRate : kCrossingRate;
    if (lot < crossing_rate) {
        is_accepted = exchanges_.cross_legs(seed, worst.cost);
    } else if (lot < crossing_rate + kVehicleSwapRate && model_.types.size() > 1) {
        is_accepted = exchanges_.swap_vehicles(seed, worst.cost);
    } else {
        ruin(seed);
        if (gaps_.size() > 1 && random_.chance(kGapCrossingRate)) cross_at_gaps();
        if (model_.types.size() > 1 && !draft_.touched().empty() && random_.chance(kRefitRate))
            exchanges_.refit(*random_.pick(draft_.touched()), pool_);
        is_accepted = recreate(worst, random_.chance(kOpeningRate)) && draft_.score() <= worst && draft_.is_sound();
    }
    is_accepted ? draft_.commit() : draft_.undo();
}

void Search::squeeze() {
    if (draft_.score().shortfall == 0) return;
    ruin(random_.pick(random_.chance(0.5) ? draft_.unserved() : draft_.tasks()));
    std::ptrdiff_t gained = 0;
    std::int64_t relief = 0;
    const auto count = [&](TaskId order, int sign) {
        gained += model_.task(order).prize ? 0 : sign;
        relief += sign * absences_[order];
    };
    for (const TaskId order : draft_.unserved()) count(order, draft_.is_unserved(order) ? 0 : 1);
    recreate({std::numeric_limits<std::int64_t>::max(), kAnyCost}, false);
    for (const TaskId order : pool_) count(order, draft_.tour_of(order) == nullptr ? -1 : 0);
    (gained > 0 || relief >= 0) && draft_.is_sound() ? draft_.commit() : draft_.undo();
    for (const TaskId order : draft_.unserved()) absences_[order] += model_.task(order).prize ? 0 : 1;
}

void Search::ruin(TaskId seed) {
    pool_.clear();
    gaps_.clear();
    const bool is_stiff = has_stiff_tours();
    const double longest = std::clamp(mean_tour_length(), 1.0, is_stiff ? kStiffLongestString : kLongestString);
    const double removed = is_stiff ? kStiffMeanRemoved : kMeanRemoved;
    auto strings = static_cast<std::size_t>(1 + random_.fraction() * (4 * removed / (1 + longest) - 1));
    // Greed never pays a fixed cost back one string at a time.
    if (Tour* tour = draft_.tour_of(seed);
        tour != nullptr && random_.chance(kClosingRate) && tour->stop_count() <= kLongestClosed)
        ruin_tour(*tour);

    // A few long tours have several strings each to give.
    const bool revisits = draft_.busy_tours() < strings;
    std::size_t retried = 0;
    for (const auto [separation, task] : model_.neighbours[seed]) {
        if (Tour* tour = draft_.tour_of(task); tour != nullptr && (revisits || !draft_.is_touched(*tour))) {
            ruin_string(*tour, task, longest);
            if (--strings == 0) break;
        } else if (!draft_.unserved().empty() && retried < kMostRetried &&
                   draft_.is_unserved(model_.problem.order_of(task)) &&
                   (!model_.task(task).prize || random_.chance(kPrizeRetryRate))) {
            retry(model_.problem.order_of(task));
            ++retried;
        }
    }
    if (!draft_.unserved().empty()) retry(random_.pick(draft_.unserved()));
}

/// Half of the time, a stretch in the middle of the string stays.
void Search::ruin_string(Tour& tour, TaskId within, double longest) {
    const std::size_t size = tour.stop_count();
    const auto length = static_cast<std::size_t>(1 + random_.fraction() * std::min(static_cast<double>(size), longest));
    std::size_t kept = 0;
    if (length > 1 && length < size && random_.chance(kSplitRate))
        kept = std::min(size - length, 1 + static_cast<std::size_t>(-std::log(1 - random_.fraction()) / kSplitDepth));
    const std::size_t span = length + kept;
    const std::size_t at = draft_.position_of(within);
    const std::size_t lowest = at >= span ? at + 1 - span : 1;
    const std::size_t first = lowest + random_.below(std::min(at, size + 1 - span) + 1 - lowest);
    const std::size_t before_kept = kept > 0 ? 1 + random_.below(length - 1) : length;
    for (std::size_t i = 0; i < length; ++i) take(tour.visits()[first + i + (i < before_kept ? 0 : kept)].task);
    draft_.take_out(tour);
    gaps_.push_back({&tour, first - 1 + (random_.chance(0.5) ? kept : 0)});
    if (tour.reload_count() > 0 && random_.chance(kJoiningRate)) exchanges_.join_trips(tour);
}

void Search::ruin_tour(Tour& tour) {
    for (const Visit& visit : tour.visits()) take(visit.task);
    draft_.take_out(tour);
}

/// A job takes along those that must follow it, and often all its kin in the tour, so that they can move together.
void Search::take(TaskId task) {
    const Tour* const tour = task.valid() ? draft_.tour_of(task) : nullptr;
    if (tour == nullptr) return;
    pool_.push_back(model_.has_shipments ? model_.problem.order_of(task) : task);
    draft_.mark(pool_.back());
    if (model_.kin(task).empty()) return;
    const bool takes_all = random_.chance(0.5);
    const auto is_out = [&](TaskId job) { return draft_.tour_of(job) == nullptr; };
    for (const TaskId job : model_.kin(task)) {
        if (draft_.tour_of(job) != tour || !(takes_all || std::ranges::any_of(model_.task(job).after, is_out)))
            continue;
        pool_.push_back(job);
        draft_.mark(job);
    }
}

/// A job's kin may be what keeps it out, so they come along.
void Search::retry(TaskId order) {
    const std::span<const TaskId> kin = model_.kin(order);
    for (const TaskId job : kin.empty() ? std::span<const TaskId>{&order, 1} : kin) {
        if (draft_.is_unserved(job)) {
            pool_.push_back(job);
            draft_.retry(job);
        } else if (Tour* tour = draft_.tour_of(job)) {
            take(job);
            draft_.take_out(*tour);
        }
    }
}

/// Two tours that have lost tasks have the time and the room to swap their tails, which full ones seldom have.
void Search::cross_at_gaps() {
    const Exchanges::Cut own = gaps_.front();
    const Exchanges::Cut other = gaps_[1 + random_.below(gaps_.size() - 1)];
    if (own.tour != other.tour && own.visit <= own.tour->stop_count() && other.visit <= other.tour->stop_count())
        exchanges_.swap_tails(own, other, kAnyCost);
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
    if (lot < 8 && model_.has_prizes && random_.chance(kPrizeOrderRate))
        return by([&](TaskId order) { return -model_.task(order).prize.value_or(kAnyCost); });
    if (lot < 8) return by([&](TaskId order) { return -model_.bulk[order]; });
    by([&](TaskId order) { return lot < 10 ? -model_.remoteness[order] : model_.remoteness[order]; });
}

/// Returns false as soon as the result can only be worse than `worst`. With `opens_a_tour`, the first order goes into
/// an idle vehicle, whatever that costs.
bool Search::recreate(const Score& worst, bool opens_a_tour) {
    sort_pool();
    if (worst.shortfall > 0 && random_.chance(0.5))
        std::ranges::stable_sort(pool_, std::greater{}, [&](TaskId order) { return model_.worth(order); });
    if (model_.has_precedence()) std::ranges::stable_sort(pool_, {}, [&](TaskId order) { return model_.depth[order]; });
    // In a large plan, that would cost as much as many steps.
    const bool looks_everywhere =
        random_.chance(kEverywhereRate * std::min(1.0, 1000.0 / static_cast<double>(draft_.tasks().size())));
    const double generosity = model_.has_prizes && random_.chance(kGenerousRate) ? kMostGenerosity : 0;
    for (const TaskId order : pool_) {
        const bool is_bounded = draft_.score().shortfall == worst.shortfall;
        const std::optional<double>& prize = model_.task(order).prize;
        // A job may also pay only through those that must follow it.
        const bool has_limit = prize && (generosity == 0 || model_.kin(order).empty());
        const double below = std::min(is_bounded ? worst.cost - draft_.score().cost + 1e-9 : kAnyCost,
                                      has_limit ? *prize * (1 + generosity * random_.fraction()) : kAnyCost);
        if (std::exchange(opens_a_tour, false) && !draft_.idle_tours().empty() &&
            finder_.insert_into(*random_.pick(draft_.idle_tours()), order, kAnyCost))
            continue;
        const bool is_needed =
            below == kAnyCost && (draft_.busy_tours() <= kMostToursSearchedWhole || random_.chance(kWholeSearchRate));
        if (finder_.insert(order, below,
                           looks_everywhere ? Reach::everywhere
                           : is_needed      ? Reach::everywhere_if_needed
                                            : Reach::near))
            continue;
        draft_.give_up(order);
        if (draft_.score() > worst) return false;
    }
    return true;
}

}  // namespace chemin::fleet
