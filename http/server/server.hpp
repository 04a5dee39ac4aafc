#pragma once

#include <memory>
#include <string>

#include "http/api.hpp"

namespace chemin {

struct ServerSettings {
    std::string host = "127.0.0.1";
    std::uint16_t port = 5000;  ///< 0 takes any free one.
    unsigned threads = 1;
    std::chrono::seconds drain_time{25};  ///< How long a shutdown waits for the requests in flight.
};

/// An HTTP/1.1 server. Each thread has its own event loop and its own share of the connections, and answers what is
/// quick itself. All else goes to workers.
class Server {
public:
    /// Listens and starts its threads. `api` must outlive it. Throws `Error` if the address cannot be had.
    Server(Api& api, const ServerSettings& settings);

    /// Stops listening, and finishes what is in flight. What outlasts the time to drain is refused.
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    std::uint16_t port() const;

private:
    class State;

    std::unique_ptr<State> state_;
};

}  // namespace chemin
