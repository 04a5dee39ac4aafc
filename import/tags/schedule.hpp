#pragma once

#include <algorithm>

#include "graph/clock.hpp"
#include "import/profile.hpp"
#include "import/tags/time_conditions.hpp"

namespace chemin {

/// A value that depends on the time, as `Schedules` stores it.
struct Schedule {
    struct Rule {
        TimeCondition condition;
        std::uint32_t value;

        auto operator<=>(const Rule&) const = default;
    };

    std::vector<Rule> rules{};  ///< The first that holds counts.
    std::uint32_t otherwise = 0;

    bool varies() const {
        return std::ranges::any_of(rules, [&](const Rule& rule) { return rule.value != otherwise; });
    }
    std::uint32_t least() const {
        return rules.empty() ? otherwise : std::min(otherwise, std::ranges::min(rules, {}, &Rule::value).value);
    }

    auto operator<=>(const Schedule&) const = default;
};

constexpr std::uint32_t value_of(Opening opening) { return static_cast<std::uint32_t>(opening); }
constexpr std::uint32_t opening_for(Access access) {
    return value_of(access == Access::no                 ? Opening::closed
                    : access == Access::destination_only ? Opening::ends_only
                                                         : Opening::open);
}

/// The most permissive access that a schedule of `Opening`s ever gives.
inline Access best_access(const Schedule& openings) {
    return std::array{Access::yes, Access::destination_only, Access::no}[openings.least()];
}

}  // namespace chemin
