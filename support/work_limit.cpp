#include "support/work_limit.hpp"

#include <cassert>

namespace chemin {

WorkLimit WorkLimit::within(Seconds time) {
    using Clock = std::chrono::steady_clock;
    return until([deadline = Clock::now() + time] { return Clock::now() > deadline; });
}

WorkLimit::WorkLimit(std::function<bool()> is_over) : is_over_{std::move(is_over)} {
    assert(current == nullptr);
    current = this;
    steps_left = kStepsPerCheck;
}

WorkLimit::~WorkLimit() {
    current = nullptr;
    steps_left = kUnlimited;
}

void WorkLimit::check_limit() {
    if (!current->is_over_) throw NotQuick{};
    steps_left = kStepsPerCheck;
    if (current->is_over_()) throw OutOfTime{};
}

}  // namespace chemin
