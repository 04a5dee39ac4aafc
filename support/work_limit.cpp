#include "support/work_limit.hpp"

namespace chemin {

WorkLimit::WorkLimit(bool is_quick, Seconds time) : is_quick_{is_quick} {
    if (!is_quick) deadline_ = std::chrono::steady_clock::now() + time;
    current = this;
    steps_left = kStepsPerReview;
}

WorkLimit::~WorkLimit() {
    current = nullptr;
    steps_left = kUnlimited;
}

void WorkLimit::review() {
    if (current->is_quick_) throw NotQuick{};
    if (std::chrono::steady_clock::now() > current->deadline_) throw OutOfTime{};
    steps_left = kStepsPerReview;
}

}  // namespace chemin
