#include "engine/method/weight_key.hpp"

namespace chemin {

WeightKey::WeightKey(const std::string& profile, std::span<const Weighting> weightings) {
    const auto add = [&](const auto& value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); };
    const auto add_list = [&](const auto& list, auto add_item) {
        add(list.size());
        for (const auto& item : list) add_item(item);
    };
    const auto add_polygons = [&](const PolygonIndex* index) {
        add_list(index != nullptr ? std::span{index->polygons()} : std::span<const Polygon>{},
                 [&](const Polygon& rings) { add_list(rings, [&](const Ring& ring) { add_list(ring, add); }); });
    };
    bytes_.reserve(160 * weightings.size());
    add_list(profile, add);
    add_list(weightings, [&](const Weighting& weighting) {
        add(weighting.metric);
        // Only the ratios of prices decide weights, so the cost of a unit of money is left out.
        add(weighting.scale ? weighting.scale->rates.each : Quantities{});
        add(weighting.scale ? weighting.scale->divisor : 0);
        add(weighting.rounding);
        add_list(weighting.factors, [&](const Factor& factor) {
            add(factor.roads.highway);
            add(factor.roads.kinds);
            add(factor.value);
        });
        add_polygons(weighting.areas ? &weighting.areas->polygons() : nullptr);
        if (weighting.areas) add_list(weighting.areas->factors(), add);
        add(weighting.excluded);
        add_list(weighting.barred.ids, add);
        add(weighting.size ? weighting.size->smallest : Size{});
        add(weighting.opens_roads());
        add_polygons(weighting.avoided.get());
        add(weighting.period.has_value());
        if (!weighting.period) return;
        add_list(weighting.period->hours, [&](Period::Hour hour) {
            add(hour.zone);
            add(hour.of_week);
        });
        add_list(weighting.period->shut_gates, add);
        add(weighting.period->has_current);
        add(weighting.period->lacks_current);
        add(weighting.period->dates);
        add(weighting.period->closure_dates);
    });
    hash_ = std::hash<std::string>{}(bytes_);
}

}  // namespace chemin
