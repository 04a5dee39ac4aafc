#pragma once

#include <atomic>
#include <csignal>

namespace chemin {

/// While it lives, the first Ctrl-C only asks the work to wind up. A second ends the program. One at a time.
class Interruption {
public:
    Interruption() {
        is_asked = false;
        previous_ = std::signal(SIGINT, [](int number) {
            is_asked = true;
            std::signal(number, SIG_DFL);
        });
    }
    ~Interruption() { std::signal(SIGINT, previous_); }
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static bool has_come() { return is_asked; }

private:
    static inline std::atomic<bool> is_asked;
    void (*previous_)(int);
};

}  // namespace chemin
