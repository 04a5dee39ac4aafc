#pragma once

#include <array>
#include <string_view>

#include "planning/fleet/problem.hpp"

namespace chemin::fleet {

enum class Reason : std::uint8_t { no_road, no_such_skill, too_large, no_time, no_predecessor, low_prize, not_planned };
inline constexpr auto kReasonNames = std::to_array<std::string_view>(
    {"no road", "no such skill", "too large", "no time", "no predecessor", "low prize", "not planned"});

struct Unserved {
    TaskId task;
    Reason reason = Reason::no_road;
    std::string_view detail{};  ///< A sentence.
};

/// The tasks that `plan` leaves out, each with what stops the vehicle that comes nearest to serving it. A
/// plan that `is_given` by the user needs no such reason.
std::vector<Unserved> explain_unserved(const Problem& problem, const Plan& plan, bool is_given);

}  // namespace chemin::fleet
