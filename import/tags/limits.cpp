#include "import/tags/limits.hpp"

#include "import/tags/access.hpp"

namespace chemin {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

constexpr auto kLimitKeys = std::to_array<std::pair<std::string_view, Dimension>>({
    {"maxheight", Dimension::height},
    {"maxheight:physical", Dimension::height},
    {"maxwidth", Dimension::width},
    {"maxwidth:physical", Dimension::width},
    {"maxlength", Dimension::length},
    {"maxweight", Dimension::weight},
    {"maxweightrating", Dimension::weight},
    {"maxgcweight", Dimension::weight},
    {"maxgcweightrating", Dimension::weight},
    {"maxaxleload", Dimension::axle_load},
});

class LimitReader {
public:
    LimitReader(const Tags& tags, const Profile& profile, std::string_view side)
        : tags_{tags}, profile_{profile}, side_{side} {}

    SizeLimits limits;

    /// A key such as `maxweight`. An exception for deliveries lifts its value, and a lower one at some times always
    /// holds.
    void read_key(std::string_view key, Dimension dimension) {
        const double usual = measure(specific_value(tags_, profile_, key, side_), dimension);
        double for_destination = usual;
        for (const std::string_view purpose : {"destination", "delivery"}) {
            if (const std::string_view value = specific_value(tags_, profile_, key, side_, purpose); !value.empty())
                for_destination = std::max(for_destination, measure(value, dimension));
        }
        for (const Conditional& part : parse_conditional(specific_value(tags_, profile_, key, side_, "conditional"))) {
            if (has_ended(part.condition)) continue;
            const double most = measure(part.value, dimension);
            if (means_destination(part.condition)) for_destination = std::max(for_destination, most);
            lower(limits.always, dimension, most);
        }
        lower(limits.through, dimension, usual);
        lower(limits.always, dimension, for_destination);
    }

    void read_width() { lower(limits.always, Dimension::width, measure(tags_["width"], Dimension::width)); }

    /// Such as `hgv:conditional=destination @ (weight>7.5)`.
    void read_conditional_access() {
        const std::vector<ConditionalAccess> rules = conditional_access(tags_, profile_, side_);
        for (const auto& [access, condition, mode] : rules) {
            const std::optional<SizeCondition> size = parse_size_condition(condition);
            if (!size || access < Access::destination_only || has_ended(condition) ||
                binds_size_at_times(condition, profile_))
                continue;
            lower(access == Access::no && !excepts_destination(rules) ? limits.always : limits.through, size->dimension,
                  size->most);
        }
    }

    /// A request does not say which dangerous goods it carries, so a ban on any kind counts.
    void read_hazmat() {
        const std::string_view other_side = side_ == "forward" ? ":backward" : ":forward";
        for (const auto& [key, value] : tags_.pairs()) {
            if (cut(key, ':').first != "hazmat" || key.find(other_side) != std::string_view::npos) continue;
            const bool is_tunnel_category = key.ends_with("tunnel_cat");
            const std::string_view word = trim(cut(value, '@').first);
            const bool has_exception =
                std::ranges::any_of(parse_conditional(tags_.get({key, "conditional"})),
                                    [](const Conditional& part) { return means_destination(part.condition); });
            if (is_tunnel_category ? is_one_of(word, {"B", "C", "D", "E"}) : word == "no")
                lower(has_exception ? limits.through : limits.always, Dimension::hazmat, 0);
            if (is_one_of(word, {"destination", "delivery", "private", "permit"}))
                lower(limits.through, Dimension::hazmat, 0);
        }
    }

private:
    static void lower(Size& limit, Dimension dimension, double most) {
        if (most < limit[dimension]) limit.set(dimension, std::max(most, 0.0));
    }

    double measure(std::string_view value, Dimension dimension) const {
        if (value.empty()) return kUnlimited;
        const std::optional<double> most = parse_limit(value, dimension);
        if (value == "below_default") {
            tags_.remark("limit of unknown height: ignored");
        } else if (!most) {
            tags_.fault("size or weight limit not understood: ignored", value);
        }
        return most.value_or(kUnlimited);
    }

    const Tags& tags_;
    const Profile& profile_;
    std::string_view side_;
};

}  // namespace

SizeLimits size_limits(const Tags& tags, const Profile& profile, std::string_view side, bool is_passage) {
    LimitReader reader{tags, profile, side};
    for (const auto& [key, dimension] : std::span{kLimitKeys}.first(tags.mentions("max") ? kLimitKeys.size() : 0)) {
        if (tags.mentions(key)) reader.read_key(key, dimension);
    }
    if (is_passage && profile.is("vehicle")) reader.read_width();
    if (profile.is("motor_vehicle")) reader.read_hazmat();
    reader.read_conditional_access();
    return {reader.limits.always, tighter(reader.limits.through, reader.limits.always)};
}

}  // namespace chemin
