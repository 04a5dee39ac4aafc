#include "http/server/server.hpp"

#include <deque>
#include <semaphore>

#include "engine/engine.hpp"
#include "engine/workspace_pool.hpp"
#include "http/server/connection.hpp"

namespace chemin {

using namespace server;

class Server::State {
public:
    State(Api& api, const ServerSettings& settings)
        : workers_{api, settings.threads}, drain_time_{settings.drain_time} {
        for (unsigned i = 0; i < settings.threads; ++i) loops_.emplace_back(api, workers_);
        asio::io_context& first = loops_.front().context;
        try {
            const tcp::endpoint address =
                *tcp::resolver{first}.resolve(settings.host, std::to_string(settings.port)).begin();
            acceptor_.emplace(first, address);
        } catch (const boost::system::system_error& error) {
            throw Error{
                fmt::format("cannot listen on {}:{}: {}", settings.host, settings.port, error.code().message())};
        }
        port_ = acceptor_->local_endpoint().port();
        acceptor_->non_blocking(true);
        pause_.emplace(first.get_executor());
        listen();
        trimmer_.emplace(first.get_executor());
        trim_workspaces(api.engine().workspaces());
        for (EventLoop& loop : loops_)
            threads_.emplace_back([this, &loop] {
                loop.context.run();
                ended_loops_.release();
            });
    }

    ~State() {
        post(loops_.front().context, [this] { close(); });
        const auto deadline = server::Clock::now() + drain_time_;
        for (std::size_t i = 0; i < loops_.size(); ++i) ended_loops_.try_acquire_until(deadline);
        workers_.must_stop = true;
        for (EventLoop& loop : loops_) {
            post(loop.context, [&loop] {
                for (Connection* connection : loop.connections) connection->cut_off();
            });
        }
        threads_.clear();
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    std::uint16_t port() const { return port_; }

private:
    void listen() {
        acceptor_->async_wait(tcp::acceptor::wait_read, [this](error_code /*error*/) {
            if (!acceptor_->is_open()) return;
            if (accept_waiting() == asio::error::would_block) return listen();
            // Out of descriptors, most likely. Trying again at once would spin.
            pause_->expires_after(std::chrono::milliseconds{50});
            pause_->async_wait([this](error_code /*error*/) { listen(); });
        });
    }

    /// After a burst of requests, this gives back the memory that they searched in.
    void trim_workspaces(WorkspacePool& workspaces) {
        workspaces.trim();
        trimmer_->expires_after(WorkspacePool::kIdleTime);
        trimmer_->async_wait([this, &workspaces](error_code /*error*/) {
            if (acceptor_->is_open()) trim_workspaces(workspaces);
        });
    }

    /// Accepts the connections that are waiting, and returns why there are no more.
    error_code accept_waiting() {
        for (error_code error;;) {
            // A tie goes to the loop that accepts, which spares a server with little load the waking of another thread.
            EventLoop& loop =
                *std::ranges::min_element(loops_, {}, [](const EventLoop& each) { return each.load.load(); });
            Socket socket{loop.context.get_executor()};
            if (acceptor_->accept(socket, error)) return error;
            ++loop.load;
            post(loop.context, [&loop, own = std::move(socket)]() mutable {
                std::make_shared<Connection>(std::move(own), loop)->start();
            });
        }
    }

    /// Each loop ends with its last connection.
    void close() {
        accept_waiting();
        acceptor_->close();
        trimmer_->cancel();
        for (EventLoop& loop : loops_) {
            post(loop.context, [&loop] {
                loop.is_closing = true;
                for (Connection* connection : loop.connections) connection->wind_down();
                loop.work.reset();
            });
        }
    }

    std::deque<EventLoop> loops_;
    Workers workers_;  ///< Ends before the loops, to which its jobs post.
    std::chrono::seconds drain_time_;
    std::optional<tcp::acceptor> acceptor_;
    std::optional<Timer> pause_;
    std::optional<Timer> trimmer_;
    std::uint16_t port_ = 0;
    std::counting_semaphore<> ended_loops_{0};
    std::vector<std::jthread> threads_;
};

Server::Server(Api& api, const ServerSettings& settings) : state_{std::make_unique<State>(api, settings)} {}
Server::~Server() = default;
std::uint16_t Server::port() const { return state_->port(); }

}  // namespace chemin
