#pragma once

#include <atomic>
#include <csignal>
#include <cstdint>
#include <initializer_list>

#include <semaphore.h>

namespace chemin {

/// Turns SIGINT, SIGTERM and SIGHUP into something to wait for, whichever thread they hit. One at a time.
class SignalWaiter {
public:
    enum class Order : std::uint8_t { reload, stop };

    SignalWaiter() {
        sem_init(&arrived, 0, 0);
        is_stopping = false;
        handle_with([](int number) {
            if (number != SIGHUP) is_stopping = true;
            sem_post(&arrived);
        });
    }
    ~SignalWaiter() { handle_with(SIG_DFL); }
    SignalWaiter(const SignalWaiter&) = delete;
    SignalWaiter& operator=(const SignalWaiter&) = delete;

    static Order wait() {
        while (sem_wait(&arrived) != 0) {
        }
        return is_stopping ? Order::stop : Order::reload;
    }

private:
    static void handle_with(void (*handler)(int)) {
        for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, handler);
    }

    static inline sem_t arrived;
    static inline std::atomic<bool> is_stopping;
};

}  // namespace chemin
