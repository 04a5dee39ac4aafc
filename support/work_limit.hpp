#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>

namespace chemin {

/// Limits the work that this thread does while the object lives. Long loops call `spend`, which throws past the limit.
/// Limits do not nest: a thread may have only one at a time.
class WorkLimit {
public:
    /// Thrown when the work exceeds a `quick` limit.
    struct NotQuick : std::exception {};
    /// Thrown when any other limit is over.
    struct OutOfTime : std::exception {};
    using Seconds = std::chrono::duration<double>;

    /// Allows a few milliseconds of work, counted in steps so that a busy machine does not make small work look large.
    static WorkLimit quick() { return WorkLimit{nullptr}; }
    static WorkLimit within(Seconds time);
    /// Asks `is_over` every few milliseconds of work.
    static WorkLimit until(std::function<bool()> is_over) { return WorkLimit{std::move(is_over)}; }
    ~WorkLimit();
    WorkLimit(const WorkLimit&) = delete;
    WorkLimit& operator=(const WorkLimit&) = delete;

    /// Counts work against the thread's limit, if it has one. A step is about the work of settling one vertex.
    static void spend(std::size_t steps = 1) {
        steps_left -= static_cast<std::int64_t>(steps);
        if (steps_left < 0) check_limit();
    }
    /// Call this before long work that cannot be interrupted. It checks the deadline, or exceeds a quick limit.
    static void before_long_work() { spend(kStepsPerCheck + 1); }

    /// Whether the thread has exceeded a quick limit, so that its work is to start again elsewhere.
    static bool is_given_up() { return current != nullptr && !current->is_over_ && steps_left < 0; }

private:
    static constexpr std::int64_t kStepsPerCheck = 20'000;
    static constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();
    static inline thread_local std::int64_t steps_left = kUnlimited;
    static inline thread_local const WorkLimit* current = nullptr;

    explicit WorkLimit(std::function<bool()> is_over);
    static void check_limit();

    std::function<bool()> is_over_;  ///< Empty for a quick limit.
};

}  // namespace chemin
