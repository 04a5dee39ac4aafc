#include "support/work_limit.hpp"

#include <cassert>

namespace chemin {

WorkLimit::WorkLimit(bool is_quick, Seconds time) : is_quick_{is_quick} {
    assert(current == nullptr);
    if (!is_quick) deadline_ = std::chrono::steady_clock::now() + time;
    current = this;
    steps_left = kStepsPerCheck;
}

WorkLimit::~WorkLimit() {
    current = nullptr;
    steps_left = kUnlimited;
}

void WorkLimit::check_limit() {
    if (current->is_quick_) throw NotQuick{};
    if (std::chrono::steady_clock::now() > current->deadline_) throw OutOfTime{};
    steps_left = kStepsPerCheck;
}

}  // namespace chemin
