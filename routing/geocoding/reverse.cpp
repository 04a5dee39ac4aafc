#include "routing/geocoding/reverse.hpp"

#include <queue>

#include "routing/geocoding/description.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// Within this, a house is the address of a point.
constexpr double kAtHouseMetres = 100;
constexpr double kFarthestMetres = 15'000;

/// Calls `visit(hit, metres)` for the places and the houses, the nearest first, for as long as it returns true.
void for_each_nearest(const Gazetteer& gazetteer, Coordinate point, double most_metres, auto visit) {
    struct Entry {
        double squared_metres;
        int level;  ///< -1 for a place or a house.
        std::uint32_t index;
        std::optional<std::uint32_t> house;

        auto operator<=>(const Entry&) const = default;
    };
    const Plane plane{point};
    const auto& levels = gazetteer.boxes.levels;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto push = [&](const Box& box, int level, std::size_t index, std::optional<std::uint32_t> house) {
        if (const double squared = plane.squared_distance(box); squared <= most_metres * most_metres)
            queue.push({squared, level, static_cast<std::uint32_t>(index), house});
    };
    const auto open = [&](int level, std::size_t first) {
        const auto& boxes = levels[level].boxes;
        for (std::size_t i = first; i < std::min(first + BoxPyramid::kFanout, boxes.size()); ++i)
            push(boxes[i], level, i, {});
    };
    if (!levels.empty()) open(static_cast<int>(levels.size()) - 1, 0);
    while (!queue.empty()) {
        WorkLimit::spend();
        const auto [squared, level, index, house] = queue.top();
        queue.pop();
        if (level > 0) {
            open(level - 1, index * BoxPyramid::kFanout);
            continue;
        }
        const Gazetteer::Place place = gazetteer.places[PlaceId{index}];
        const auto houses = gazetteer.houses[PlaceId{index}];
        if (level < 0) {
            const PlaceHit hit = house
                                     ? PlaceHit{PlaceId{index}, houses[*house].location, houses[*house].locality, house}
                                     : PlaceHit{PlaceId{index}, place.location, place.locality};
            if (!visit(hit, std::sqrt(squared))) return;
            continue;
        }
        push({place.location, place.location}, -1, index, {});
        for (std::uint32_t i = 0; i < houses.size(); ++i) {
            if (const Gazetteer::House own = houses[i]; own.origin != Gazetteer::House::Origin::within_range)
                push({own.location, own.location}, -1, index, i);
        }
    }
}

class ReverseSearch {
public:
    ReverseSearch(const Gazetteer& gazetteer, Coordinate point, const api::SearchOptions& options)
        : gazetteer_{gazetteer}, point_{point}, options_{options}, kind_{lower_case(trim(options.kind))} {}

    std::vector<api::NamedPlace> run(const std::function<std::vector<NearStreet>()>& streets) && {
        if (kind_.empty())
            add_nearest(kAtHouseMetres, [](std::string_view kind) { return kind == Gazetteer::kAddress; });
        const std::ptrdiff_t addresses = std::ssize(found_);
        if (found_.size() == options_.limit) return std::move(found_);
        add_nearest(kFarthestMetres, [&](std::string_view kind) {
            if (kind == Gazetteer::kStreet) return false;
            return kind_.empty() ? kind != Gazetteer::kAddress && kind != Gazetteer::kPostcode : kind == kind_;
        });
        if (kind_.empty() || kind_ == Gazetteer::kStreet) {
            for (const NearStreet& street : streets()) add_street(street);
        }
        std::stable_sort(found_.begin() + addresses, found_.end(),
                         [](const api::NamedPlace& a, const api::NamedPlace& b) { return a.distance < b.distance; });
        found_.resize(std::min(found_.size(), options_.limit));
        return std::move(found_);
    }

private:
    void add_nearest(double most_metres, auto is_wanted) {
        if (kind_ == Gazetteer::kStreet) return;
        for_each_nearest(gazetteer_, point_, most_metres, [&](const PlaceHit& hit, double /*metres*/) {
            if (is_wanted(kind_of(gazetteer_, hit))) add(describe(gazetteer_, hit, options_.language));
            return found_.size() < options_.limit;
        });
    }

    /// It has the town of the gazetteer's street of its name or, failing that, of whatever is nearest.
    void add_street(const NearStreet& street) {
        constexpr int kMostTried = 200;
        std::optional<PlaceHit> nearest;
        std::optional<PlaceHit> own;
        int tried = 0;
        for_each_nearest(gazetteer_, street.location, kFarthestMetres, [&](const PlaceHit& hit, double /*metres*/) {
            const Gazetteer::Place place = gazetteer_.places[hit.place];
            if (!nearest && place.reach_metres == 0) nearest = hit;
            if (gazetteer_.text(place.name) == street.name && gazetteer_.text(place.kind) == Gazetteer::kStreet)
                own = {hit.place, street.location, hit.locality};
            return !own && ++tried < kMostTried;
        });
        if (own) return add(describe(gazetteer_, *own, options_.language));
        const std::string name{street.name};
        api::NamedPlace place{name, std::string{Gazetteer::kStreet}, {}, street.location.place(), name, name};
        if (nearest) add_locality(place, gazetteer_, nearest->locality, options_.language);
        add(std::move(place));
    }

    void add(api::NamedPlace place) {
        if (!is_within(options_.bbox, Coordinate::of(place.location))) return;
        const double metres = metres_between(point_, Coordinate::of(place.location));
        place.distance = metres;
        place.confidence = std::floor(100 * kAtHouseMetres / (kAtHouseMetres + metres) + 0.5) / 100;
        found_.push_back(std::move(place));
    }

    const Gazetteer& gazetteer_;
    Coordinate point_;
    const api::SearchOptions& options_;
    std::string kind_;
    std::vector<api::NamedPlace> found_;
};

}  // namespace

std::vector<api::NamedPlace> reverse_geocode(const Gazetteer& gazetteer, Coordinate point,
                                             const api::SearchOptions& options,
                                             const std::function<std::vector<NearStreet>()>& streets) {
    return ReverseSearch{gazetteer, point, options}.run(streets);
}

}  // namespace chemin
