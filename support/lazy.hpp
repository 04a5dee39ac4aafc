#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "support/work_limit.hpp"

namespace chemin {

/// A value that is derived when it is first needed, by whichever thread comes first. Copies share it.
template <class T>
class Lazy {
public:
    /// Calls `derive()` unless the value is ready. Deriving, or waiting for it, counts as long work for `WorkLimit`.
    const T& get(auto derive) const {
        if (!is_ready()) {
            WorkLimit::before_long_work();
            const std::scoped_lock lock{slot_->mutex};
            if (!slot_->value) slot_->value.emplace(derive());
            slot_->is_ready.store(true, std::memory_order_release);
        }
        return *slot_->value;
    }
    /// Null until the value has been derived.
    const T* find() const { return is_ready() ? &*slot_->value : nullptr; }
    bool is_ready() const { return slot_->is_ready.load(std::memory_order_acquire); }

private:
    struct Slot {
        std::mutex mutex;
        std::optional<T> value;
        std::atomic<bool> is_ready = false;
    };

    std::shared_ptr<Slot> slot_ = std::make_shared<Slot>();
};

}  // namespace chemin
