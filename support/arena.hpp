#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

namespace chemin {

/// Holds copies of many short arrays back to back, and frees them all at once. They stay in place when it moves.
class Arena {
public:
    template <class T>
    std::span<T> allocate(std::size_t count) {
        T* const first = std::pmr::polymorphic_allocator<T>{memory_.get()}.allocate(count);
        std::uninitialized_value_construct_n(first, count);
        return {first, count};
    }

    template <class T>
    std::span<T> copy(std::span<const T> items) {
        const std::span<T> own = allocate<T>(items.size());
        std::copy(items.begin(), items.end(), own.begin());
        return own;
    }

    std::string_view copy(std::string_view text) { return {copy<char>(text).data(), text.size()}; }

private:
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
        std::make_unique<std::pmr::monotonic_buffer_resource>();
};

}  // namespace chemin
