#include "import/gtfs/fare_tables.hpp"

#include <set>

#include "import/gtfs/values.hpp"
#include "support/numbers.hpp"
#include "support/sorted.hpp"
#include "support/text.hpp"

namespace chemin::transit {
namespace {

std::optional<Amount> parse_price(std::string_view cell) {
    constexpr double kHighest = 1e12;
    const std::optional<double> price = parse_decimal_cell(cell);
    return price && std::abs(*price) <= kHighest ? std::optional{Amount::nearest(*price)} : std::nullopt;
}

/// An empty cell is no limit.
Seconds parse_limit(std::string_view cell) {
    return Seconds{parse_code(cell, kNever.count()).value_or(kNever.count())};
}

/// How often each medium is cheaper than another for the same leg.
std::map<TextId, std::size_t> count_undercuts(std::span<const FareProduct> products, std::span<const LegRule> rules) {
    std::map<std::array<TextId, 5>, std::map<TextId, Amount>> prices_by_leg;
    for (const LegRule& rule : rules) {
        auto& prices =
            prices_by_leg[{rule.from_area, rule.to_area, rule.network, rule.from_timeframe, rule.to_timeframe}];
        for (const FareProduct& product : equal_range_by(products, rule.product, &FareProduct::id)) {
            Amount& least = prices.try_emplace(product.medium, product.price).first->second;
            least = std::min(least, product.price);
        }
    }
    std::map<TextId, std::size_t> counts;
    for (const auto& [leg, prices] : prices_by_leg) {
        Amount highest;
        for (const auto& [medium, price] : prices) highest = std::max(highest, price);
        // A ride for nothing is no full fare, even where the feed lists no other.
        for (const auto& [medium, price] : prices) counts[medium] += price < highest || price == Amount{} ? 1 : 0;
    }
    counts.erase(TextId{});
    return counts;
}

class FareReader {
public:
    FareReader(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft)
        : files_{files}, ids_{ids}, draft_{draft} {}

    Fares read() && {
        each_row("fare_attributes.txt", {"fare_id", "price", "currency_type"}, &FareReader::add_fare);
        each_row("fare_rules.txt", {"fare_id"}, &FareReader::add_rule);
        if (files_.has("fare_leg_rules.txt")) read_version_2();
        std::ranges::stable_sort(rules_, {}, &FareRule::ends);
        const auto listed = [&](TextId LegRule::*column) {
            std::vector<TextId> values;
            for (const LegRule& rule : leg_rules_) {
                if (!has_priorities_ && (rule.*column).valid()) values.push_back(rule.*column);
            }
            sort_unique(values);
            return values;
        };
        Fares all{.fares = std::move(fares_),
                  .rules = std::move(rules_),
                  .products = std::move(products_),
                  .join_rules = std::move(join_rules_),
                  .change_fares = std::move(change_fares_),
                  .timeframes = std::move(timeframes_),
                  .listed_networks = listed(&LegRule::network),
                  .listed_from_areas = listed(&LegRule::from_area),
                  .listed_to_areas = listed(&LegRule::to_area)};
        all.leg_rules = std::move(leg_rules_);
        return all;
    }

private:
    void each_row(const std::string& file, std::initializer_list<std::string_view> needed,
                  void (FareReader::*add)(const FeedRow&)) {
        files_.read(file, needed, std::bind_front(add, this));
    }

    TextId id(std::string_view cell) { return draft_.text_if_any(cell); }

    TextId currency(std::string_view cell) {
        std::string code{cell};
        for (char& letter : code) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        return draft_.text(code);
    }

    void add_fare(const FeedRow& row) {
        const std::optional<Amount> price = parse_price(row["price"]);
        if (!price || *price < Amount{}) return row.note("has no valid price");
        if (!fare_ids_.add(row["fare_id"], FareId{fares_.size()})) return row.note(kRepeatsAnId);
        const Seconds lasts = parse_limit(row["transfer_duration"]);
        fares_.push_back(
            {*price, id(row["fare_id"]), currency(row["currency_type"]), id(row["agency_id"]),
             static_cast<std::int32_t>(parse_code(row["transfers"], kAnyNumberOfChanges).value_or(kAnyNumberOfChanges)),
             lasts == Seconds{} ? kNever : lasts});
    }

    void add_rule(const FeedRow& row) {
        const FareId* fare = fare_ids_.find(row["fare_id"]);
        if (fare == nullptr) return row.note("names an unknown fare");
        // A fare whose only rule is for a route that the feed lacks must not come to hold everywhere.
        fares_[*fare].has_rules = 1;
        const LineId* line = ids_.lines.find(row["route_id"]);
        if (line == nullptr && !row["route_id"].empty()) return row.note("names an unknown route");
        rules_.push_back({id(row["origin_id"]), id(row["destination_id"]), id(row["contains_id"]), *fare,
                          line != nullptr ? *line : LineId{}});
    }

    void read_version_2() {
        each_row("rider_categories.txt", {}, &FareReader::add_category);
        each_row("fare_products.txt", {"fare_product_id", "amount", "currency"}, &FareReader::add_product);
        std::ranges::stable_sort(products_, {}, &FareProduct::id);
        each_row("fare_leg_rules.txt", {"fare_product_id"}, &FareReader::add_leg_rule);
        std::ranges::stable_sort(leg_rules_, {}, &LegRule::ends);
        each_row("fare_leg_join_rules.txt", {"from_network_id", "to_network_id"}, &FareReader::add_join_rule);
        each_row("fare_transfer_rules.txt", {"fare_transfer_type"}, &FareReader::add_change_fare);
        each_row("timeframes.txt", {"timeframe_group_id", "service_id"}, &FareReader::add_timeframe);
        each_row("route_networks.txt", {"network_id", "route_id"}, &FareReader::add_network);
        each_row("stop_areas.txt", {"area_id", "stop_id"}, &FareReader::add_area);
        for (const auto& [stop, areas] : areas_) {
            for (const StopId platform : ids_.meant_by(stop)) {
                if (platform != stop && areas_.contains(platform)) continue;
                for (const TextId area : areas) draft_.fare_areas.emplace_back(platform, area);
            }
        }
        mark_usual_products();
    }

    void add_category(const FeedRow& row) {
        if (parse_code(row["is_default_fare_category"], 1) == 1U)
            usual_categories_.insert(id(row["rider_category_id"]));
    }

    void add_product(const FeedRow& row) {
        const std::optional<Amount> price = parse_price(row["amount"]);
        if (!price) return row.note("has no valid price");
        products_.push_back({*price, id(row["fare_product_id"]), id(row["fare_product_name"]),
                             currency(row["currency"]), id(row["rider_category_id"]), id(row["fare_media_id"])});
    }

    void add_leg_rule(const FeedRow& row) {
        has_priorities_ = row.has("rule_priority");
        leg_rules_.push_back({id(row["from_area_id"]), id(row["to_area_id"]), id(row["network_id"]),
                              id(row["from_timeframe_group_id"]), id(row["to_timeframe_group_id"]),
                              id(row["leg_group_id"]), id(row["fare_product_id"]),
                              parse_code(row["rule_priority"]).value_or(0)});
        if (!std::ranges::binary_search(products_, leg_rules_.back().product, {}, &FareProduct::id))
            row.note("names an unknown product, so its fare is unknown");
    }

    void add_join_rule(const FeedRow& row) {
        const StopId* from = ids_.stops.find(row["from_stop_id"]);
        const StopId* to = ids_.stops.find(row["to_stop_id"]);
        const bool has_stops = !row["from_stop_id"].empty() || !row["to_stop_id"].empty();
        if (has_stops && (from == nullptr || to == nullptr)) return row.note("names an unknown stop");
        join_rules_.push_back({id(row["from_network_id"]), id(row["to_network_id"]), has_stops ? *from : StopId{},
                               has_stops ? *to : StopId{}});
    }

    void add_change_fare(const FeedRow& row) {
        const std::optional<std::uint32_t> type = parse_code(row["fare_transfer_type"], 2);
        if (!type) return row.note("has no valid type");
        change_fares_.push_back(
            {id(row["from_leg_group_id"]), id(row["to_leg_group_id"]), id(row["fare_product_id"]),
             static_cast<std::int32_t>(
                 parse_code(row["transfer_count"], kAnyNumberOfChanges).value_or(kAnyNumberOfChanges)),
             parse_limit(row["duration_limit"]),
             static_cast<ChangeFare::Span>(parse_code(row["duration_limit_type"], 3).value_or(0)),
             static_cast<ChangeFare::Type>(*type)});
    }

    void add_timeframe(const FeedRow& row) {
        const ServiceId* service = ids_.services.find(row["service_id"]);
        if (service == nullptr) return row.note("names an unknown service");
        timeframes_.push_back({id(row["timeframe_group_id"]), *service,
                               parse_service_time(row["start_time"]).value_or(Seconds{}),
                               parse_service_time(row["end_time"]).value_or(std::chrono::days{1})});
    }

    void add_network(const FeedRow& row) {
        const LineId* line = ids_.lines.find(row["route_id"]);
        if (line == nullptr) return row.note("names an unknown route");
        draft_.line_details[*line].network = id(row["network_id"]);
    }

    void add_area(const FeedRow& row) {
        const StopId* stop = ids_.stops.find(row["stop_id"]);
        if (stop == nullptr) return row.note("names an unknown stop");
        areas_[*stop].insert(id(row["area_id"]));
    }

    /// Without categories of riders, only its medium may tell that a fare is reduced.
    void mark_usual_products() {
        const std::map<TextId, std::size_t> undercuts =
            usual_categories_.empty() ? count_undercuts(products_, leg_rules_) : std::map<TextId, std::size_t>{};
        std::size_t fewest = SIZE_MAX;
        for (const auto& [medium, count] : undercuts) fewest = std::min(fewest, count);
        for (FareProduct& product : products_) {
            product.has_usual_category = !product.category.valid() || usual_categories_.contains(product.category);
            product.has_usual_medium = !undercuts.contains(product.medium) || undercuts.at(product.medium) == fewest;
        }
    }

    const FeedFiles& files_;
    FeedReferences& ids_;
    TimetableDraft& draft_;
    FeedIds<FareId> fare_ids_;
    IdVector<FareId, Fare> fares_;
    std::vector<FareRule> rules_;
    std::set<TextId> usual_categories_;
    std::vector<FareProduct> products_;
    std::vector<LegRule> leg_rules_;
    bool has_priorities_ = false;
    std::vector<JoinRule> join_rules_;
    std::vector<ChangeFare> change_fares_;
    std::vector<Timeframe> timeframes_;
    std::map<StopId, std::set<TextId>> areas_;
};

}  // namespace

Fares read_fares(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft) {
    return FareReader{files, ids, draft}.read();
}

}  // namespace chemin::transit
