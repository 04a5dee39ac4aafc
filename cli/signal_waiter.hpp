#pragma once

#include <semaphore.h>

#include <csignal>
#include <initializer_list>

namespace chemin {

/// Turns SIGINT and SIGTERM into something to wait for, whichever thread they hit. One at a time.
class SignalWaiter {
public:
    SignalWaiter() {
        sem_init(&arrived, 0, 0);
        handle_with([](int) { sem_post(&arrived); });
    }

    ~SignalWaiter() { handle_with(SIG_DFL); }
    SignalWaiter(const SignalWaiter&) = delete;
    SignalWaiter& operator=(const SignalWaiter&) = delete;

    static void wait() {
        while (sem_wait(&arrived) != 0) {
        }
    }

private:
    static void handle_with(void (*handler)(int)) {
        for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
    }

    static inline sem_t arrived;
};

}  // namespace chemin
