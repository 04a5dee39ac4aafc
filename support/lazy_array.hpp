#pragma once

#include <atomic>
#include <memory>
#include <vector>

namespace chemin {

/// Many small values, each derived when it is first needed. Any thread may call `get`, which takes no lock: two may
/// derive the same value at once, and the first to finish wins.
template <class T>
class LazyArray {
public:
    LazyArray(std::size_t size) : values_(size) {}
    ~LazyArray() {
        for (const auto& value : values_) delete value.load();
    }
    LazyArray(const LazyArray&) = delete;
    LazyArray& operator=(const LazyArray&) = delete;

    const T& get(std::size_t index, auto derive) const {
        const T* known = values_[index].load(std::memory_order_acquire);
        if (known != nullptr) [[likely]]
            return *known;
        auto own = std::make_unique<const T>(derive());
        return values_[index].compare_exchange_strong(known, own.get()) ? *own.release() : *known;
    }

private:
    mutable std::vector<std::atomic<const T*>> values_;
};

}  // namespace chemin
