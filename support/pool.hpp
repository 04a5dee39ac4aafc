#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace chemin {

/// Keeps objects that are costly to make while nobody uses them. Any thread may call any member.
template <class T>
class Pool {
public:
    using Clock = std::chrono::steady_clock;

    /// An idle object, or null if there is none. The one that this thread gave back last is still in its core's cache,
    /// so that comes first.
    std::unique_ptr<T> take() {
        const std::scoped_lock lock{mutex_};
        if (idle_.empty()) return nullptr;
        auto own = std::find_if(idle_.rbegin(), idle_.rend(),
                                [](const Idle& idle) { return idle.last_user == std::this_thread::get_id(); });
        if (own == idle_.rend()) own = idle_.rbegin();
        std::unique_ptr<T> item = std::move(own->item);
        idle_.erase(std::next(own).base());
        return item;
    }

    void give_back(std::unique_ptr<T> item) {
        const Clock::time_point now = Clock::now();
        const std::scoped_lock lock{mutex_};
        idle_.push_back({std::move(item), std::this_thread::get_id(), now});
    }

    /// Frees the objects that have been idle since before `time`, except the `spared` that were used last.
    void trim(Clock::time_point time, std::size_t spared = 1) {
        std::vector<Idle> expired;  // Freed outside the lock.
        const std::scoped_lock lock{mutex_};
        if (idle_.size() <= spared) return;
        const auto kept =
            std::find_if(idle_.begin(), idle_.end() - spared, [&](const Idle& idle) { return idle.since >= time; });
        expired.assign(std::make_move_iterator(idle_.begin()), std::make_move_iterator(kept));
        idle_.erase(idle_.begin(), kept);
    }

    std::size_t idle_count() const {
        const std::scoped_lock lock{mutex_};
        return idle_.size();
    }

private:
    struct Idle {
        std::unique_ptr<T> item;
        std::thread::id last_user;
        Clock::time_point since;
    };

    mutable std::mutex mutex_;
    std::vector<Idle> idle_;  ///< In the order in which they came back.
};

/// An object of a pool, which is taken only when it is first used. The pool must outlive it.
template <class T>
class Borrowed {
public:
    explicit Borrowed(Pool<T>& pool) : pool_{pool} {}
    ~Borrowed() { give_back(); }
    Borrowed(const Borrowed&) = delete;
    Borrowed& operator=(const Borrowed&) = delete;

    /// If the pool has none, one is made from `arguments`.
    T& get(auto&... arguments) {
        if (!item_) item_ = pool_.take();
        if (!item_) item_ = std::make_unique<T>(arguments...);
        return *item_;
    }

    /// Null if it has not been taken.
    T* find() const { return item_.get(); }

    /// The next `get` may bring another object.
    void give_back() {
        if (item_) pool_.give_back(std::move(item_));
    }

private:
    Pool<T>& pool_;
    std::unique_ptr<T> item_;
};

}  // namespace chemin
