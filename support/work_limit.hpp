#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <limits>

namespace chemin {

/// Limits the work that this thread does while the object lives. Long loops call `spend`, which throws past the limit.
class WorkLimit {
public:
    /// The work is more than a quick attempt allows.
    struct NotQuick : std::exception {};
    struct OutOfTime : std::exception {};
    using Seconds = std::chrono::duration<double>;

    /// A few milliseconds. They are counted in steps, so that a busy machine does not make small work look large.
    static WorkLimit quick() { return {true, {}}; }
    static WorkLimit within(Seconds time) { return {false, time}; }
    ~WorkLimit();
    WorkLimit(const WorkLimit&) = delete;
    WorkLimit& operator=(const WorkLimit&) = delete;

    /// A step is about as much as settling a vertex.
    static void spend(std::size_t steps = 1) {
        steps_left -= static_cast<std::int64_t>(steps);
        if (steps_left < 0) review();
    }
    /// Announces long work that cannot be interrupted.
    static void spend_much() { spend(kStepsPerReview + 1); }

private:
    static constexpr std::int64_t kStepsPerReview = 20'000;
    static constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();
    static inline thread_local std::int64_t steps_left = kUnlimited;
    static inline thread_local const WorkLimit* current = nullptr;

    WorkLimit(bool is_quick, Seconds time);
    static void review();

    bool is_quick_;
    std::chrono::time_point<std::chrono::steady_clock, Seconds> deadline_;
};

}  // namespace chemin
