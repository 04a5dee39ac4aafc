#pragma once

#include <atomic>
#include <csignal>
#include <cstdint>

#include <semaphore.h>

namespace chemin {

/// Turns signals into something to wait for, whichever thread they hit. One at a time.
class SignalWaiter {
public:
    enum class Order : std::uint8_t { none, reload, stop };

    /// From now on, SIGHUP is held until `wait`.
    SignalWaiter() {
        sem_init(&arrived, 0, 0);
        is_stopping = false;
        std::signal(SIGHUP, [](int /*number*/) { sem_post(&arrived); });
    }
    ~SignalWaiter() {
        handle_stops_with(SIG_DFL);
        std::signal(SIGHUP, SIG_DFL);
    }
    SignalWaiter(const SignalWaiter&) = delete;
    SignalWaiter& operator=(const SignalWaiter&) = delete;

    /// And so is the first SIGINT or SIGTERM. A second ends the program at once.
    void hold_stops() const {
        handle_stops_with([](int /*number*/) {
            handle_stops_with(SIG_DFL);
            is_stopping = true;
            sem_post(&arrived);
        });
    }

    /// For a second at most.
    Order wait() const {
        timespec deadline{};
        clock_gettime(CLOCK_REALTIME, &deadline);
        ++deadline.tv_sec;
        if (sem_timedwait(&arrived, &deadline) != 0) return Order::none;
        return is_stopping ? Order::stop : Order::reload;
    }

private:
    static void handle_stops_with(void (*handler)(int)) {
        std::signal(SIGINT, handler);
        std::signal(SIGTERM, handler);
    }

    static inline sem_t arrived;
    static inline std::atomic<bool> is_stopping;
};

}  // namespace chemin
