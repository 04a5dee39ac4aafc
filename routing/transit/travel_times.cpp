#include "routing/transit/travel_times.hpp"

namespace chemin::transit {

Departures::Departures(Seconds start, Seconds window, Seconds longest_journey)
    : times{start}, longest{longest_journey} {
    for (Seconds later{60}; later < window; later += Seconds{60}) times.push_back(start + later);
    std::ranges::reverse(times);
}

std::size_t Departures::rank_of(double percentile) const {
    return static_cast<std::size_t>(std::ceil(percentile * static_cast<double>(times.size()) / 100)) - 1;
}

Destinations::Destinations(std::span<const std::vector<Walk>> last_walks, std::size_t stop_count)
    : size_{last_walks.size()} {
    IdVector<StopId, std::vector<std::pair<std::uint32_t, Seconds>>> walks(stop_count);
    for (std::uint32_t place = 0; place < size_; ++place) {
        for (const Walk& walk : last_walks[place]) walks[walk.stop].emplace_back(place, walk.time);
    }
    for (auto& own : walks) blocks_.push_back(in_blocks(std::move(own)));
}

TravelTimes::TravelTimes(Raptor& raptor, const Runs& runs, const ChangeRules& rules, const Departures& departures,
                         const Destinations& destinations, bool keeps_endings)
    : raptor_{raptor},
      runs_{runs},
      rules_{rules},
      departures_{departures},
      destinations_{destinations},
      arrivals_(in_whole_blocks(destinations.size())),
      sources_(arrivals_.size()),
      taken_(arrivals_.size() * departures.times.size()),
      endings_(keeps_endings ? taken_.size() : 0) {}

void TravelTimes::search(std::span<const Walk> first_stops) {
    raptor_.open_range(runs_, rules_, !endings_.empty());
    std::ranges::fill(arrivals_, kNever);
    for (std::size_t i = 0; i < departures_.times.size(); ++i) {
        const Seconds departure = departures_.times[i];
        const Seconds bound = departure + departures_.longest + Seconds{1};
        raptor_.search(departure, first_stops, bound);
        last_walks_.clear();
        raptor_.for_each_improvement([&](StopId stop, Seconds time, AlightingId id) {
            last_walks_.push_back({destinations_.from(stop), time, id.value});
        });
        walk_on(last_walks_, bound, arrivals_.data(), endings_.empty() ? nullptr : sources_.data());
        WorkLimit::spend(arrivals_.size() / 16);
        for (std::size_t first = 0; first < arrivals_.size(); first += WalkBlock::kSize) {
            std::array<Seconds, WalkBlock::kSize> taken;
            std::transform(&arrivals_[first], &arrivals_[first] + taken.size(), taken.begin(),
                           [=](Seconds time) { return time - departure; });
            std::ranges::copy(taken, &taken_[index_of(first, i)]);
            if (!endings_.empty()) std::copy_n(&sources_[first], WalkBlock::kSize, &endings_[index_of(first, i)]);
        }
    }
}

std::vector<Seconds> TravelTimes::percentile(double percentile) const {
    std::vector<Seconds> times(arrivals_.size());
    for (std::size_t first = 0; first < times.size(); first += WalkBlock::kSize)
        select_times(&taken_[index_of(first, 0)], departures_.times.size(), departures_.rank_of(percentile),
                     &times[first]);
    times.resize(destinations_.size());
    std::ranges::replace_if(
        times, [&](Seconds time) { return time > departures_.longest; }, kNever);
    return times;
}

TravelTimes::Ending TravelTimes::ending(std::size_t place, Seconds time) const {
    std::size_t departure = 0;
    while (taken_[index_of(place, departure)] != time) ++departure;
    const AlightingId last{endings_[index_of(place, departure)]};
    return {last, departures_.times[departure] + time - raptor_.time_of(last)};
}

}  // namespace chemin::transit
