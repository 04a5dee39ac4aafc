#pragma once

// Only server.cpp includes this, since Beast is slow to compile.

// clang-format off
#include <utility>  // Asio 1.74 forgets it.
// clang-format on

#include <fmt/compile.h>
#include <poll.h>
#include <spdlog/spdlog.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <unordered_set>

#include "http/server/worker_pool.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin::server {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Clock = std::chrono::steady_clock;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

class Connection;

/// One thread's share of the connections.
struct EventLoop {
    EventLoop(Api& shared, WorkerPool& pool) : api{shared}, workers{pool} {}

    Api& api;
    WorkerPool& workers;
    std::atomic<std::size_t> load = 0;  ///< How many connections it has been given. Any thread may read it.
    bool is_closing = false;
    std::unordered_set<Connection*> connections;
    asio::io_context context{1};
    asio::executor_work_guard<Executor> work{context.get_executor()};
};

/// Reads requests and writes replies, in turn. It lives on its loop's thread, for as long as an operation is pending.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Socket socket, EventLoop& loop)
        : socket_{std::move(socket)},
          timer_{socket_.get_executor()},
          loop_{loop},
          limits_{loop.api.settings().limits},
          metrics_{loop.api.metrics()} {
        loop_.connections.insert(this);
    }
    ~Connection() {
        hold(0);
        loop_.connections.erase(this);
        --loop_.load;
        --metrics_.connections;
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    void start() {
        error_code ignored;
        socket_.set_option(tcp::no_delay{true}, ignored);
        parser_.emplace();
        if (++metrics_.connections > limits_.connections) {
            refuse(503, Code::overloaded,
                   fmt::format("The server has its limit of {} connections", limits_.connections));
        } else {
            await_request();
        }
        loop_.is_closing ? wind_down() : watch();
    }

    /// A request that is on its way gets a moment to arrive.
    void wind_down() {
        if (is_idle_) deadline_ = Clock::now() + std::chrono::milliseconds{500};
        watch();
    }

private:
    static constexpr std::size_t kMaxKeptBytes = 1 << 17;

    static std::string_view view(boost::beast::string_view text) { return {text.data(), text.size()}; }

    /// Goes on with `next` when an operation ends, and keeps the connection alive until then.
    auto then(void (Connection::*next)(error_code)) {
        return [self = shared_from_this(), next](error_code error, std::size_t /*bytes*/) { (*self.*next)(error); };
    }

    void renew_deadline() { deadline_ = Clock::now() + std::chrono::seconds{limits_.idle_seconds}; }

    /// Requests only move the deadline, which is far cheaper than setting the timer each time.
    void watch() {
        timer_.expires_at(deadline_);
        timer_.async_wait([weak = weak_from_this()](error_code error) {
            const std::shared_ptr<Connection> self = weak.lock();
            if (error || !self) return;
            if (self->is_with_worker_) self->renew_deadline();
            if (Clock::now() < self->deadline_) return self->watch();
            self->socket_.close(error);
        });
    }

    void hold(std::size_t bytes) {
        if (bytes != held_) metrics_.buffered_bytes += bytes - std::exchange(held_, bytes);
    }
    bool is_short_of_memory() const { return metrics_.buffered_bytes > limits_.buffered_megabytes << 20; }

    void await_request() {
        renew_deadline();
        is_idle_ = true;
        parser_.emplace();
        parser_->header_limit(static_cast<std::uint32_t>(limits_.url_bytes));
        parser_->body_limit(limits_.body_bytes);
        http::async_read_header(socket_, input_, *parser_, then(&Connection::on_header));
    }

    void on_header(error_code error) {
        is_idle_ = false;
        if (error || parser_->is_done()) return on_request(error);
        renew_deadline();
        hold(parser_->content_length().value_or(limits_.body_bytes));
        if (held_ > kMaxKeptBytes && is_short_of_memory())
            return refuse(503, Code::overloaded, "The server holds too much for other clients");
        if (!boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) return read_body({});
        asio::async_write(socket_, asio::buffer(std::string_view{"HTTP/1.1 100 Continue\r\n\r\n"}),
                          then(&Connection::read_body));
    }

    void read_body(error_code error) {
        if (!error) http::async_read(socket_, input_, *parser_, then(&Connection::on_request));
    }

    HttpRequest request() const {
        const auto& message = parser_->get();
        return {view(message.method_string()), view(message.target()), message.body(),
                view(message[http::field::authorization]), view(message[http::field::accept_encoding])};
    }

    void on_request(error_code error) {
        if (error) return on_bad_request(error);
        received_ = Clock::now();
        keep_alive_ = parser_->get().keep_alive();
        try {
            const WorkLimit work_limit = WorkLimit::quick();
            send(loop_.api.handle(request(), body_));
        } catch (const WorkLimit::NotQuick&) {
            hand_over();
        }
    }

    /// Until the worker hands the connection back, only the timer touches it here, and only its deadline.
    void hand_over() {
        is_with_worker_ =
            loop_.workers.submit([self = shared_from_this(), work = make_work_guard(loop_.context)]() mutable {
                const HttpReply reply = self->answer_at_length();
                const Executor executor = work.get_executor();
                post(executor, [self = std::move(self), reply] { self->send(reply); });
            });
        if (!is_with_worker_) send(write_overload());
    }

    HttpReply answer_at_length() {
        const std::chrono::seconds limit = loop_.api.time_limit(request());
        if (Clock::now() - received_ > limit || is_short_of_memory()) return write_overload();
        const WorkLimit work_limit = WorkLimit::until(
            [&, deadline = Clock::now() + limit] { return Clock::now() > deadline || has_client_left(); });
        return loop_.api.handle(request(), body_);
    }

    /// A client that has closed its side may only have finished sending. So it gets the first bytes of every reply
    /// early, to which one that has left answers with a reset.
    bool has_client_left() {
        pollfd watched{socket_.native_handle(), POLLRDHUP, 0};
        if (poll(&watched, 1, 0) <= 0) return false;
        if (sent_early_ == 0)
            sent_early_ = std::max<ssize_t>(::send(watched.fd, "HTTP", 4, MSG_NOSIGNAL | MSG_DONTWAIT), 0);
        return (watched.revents & (POLLERR | POLLHUP)) != 0;
    }

    HttpReply write_overload() {
        return write_refusal(body_, 503, name_of(Code::overloaded),
                             "The server has too many heavy requests; try again soon");
    }

    void on_bad_request(error_code error) {
        if (error.category() != make_error_code(http::error::bad_method).category() ||
            error == http::error::end_of_stream)
            return;
        if (error == http::error::header_limit) {
            refuse(414, Code::too_big, fmt::format("The URL and headers exceed {} bytes; use POST", limits_.url_bytes));
        } else if (error == http::error::body_limit) {
            refuse(413, Code::too_big, fmt::format("The body exceeds {} bytes", limits_.body_bytes));
        } else {
            refuse(400, Code::invalid_url, fmt::format("The request is not HTTP: {}", error.message()));
        }
    }

    void refuse(unsigned status, Code code, std::string_view message) {
        received_ = Clock::now();
        keep_alive_ = false;
        send(write_refusal(body_, status, name_of(code), message));
    }

    void record(const HttpReply& reply) const {
        constexpr std::size_t kLongestLogged = 1000;
        const std::string_view target = view(parser_->get().target());
        const double seconds = std::chrono::duration<double>{Clock::now() - received_}.count();
        metrics_.count_request(target, reply.status, seconds);
        if (!loop_.api.settings().logs_access) return;
        error_code ignored;
        spdlog::info("{} {} {:?} {} {} {:.6f}", socket_.remote_endpoint(ignored).address().to_string(),
                     view(parser_->get().method_string()), target.substr(0, kLongestLogged), reply.status,
                     body_.GetSize(), seconds);
    }

    /// The head is the same few lines each time, so it is formatted in one go and not field by field.
    void send(const HttpReply& reply) {
        is_with_worker_ = false;
        keep_alive_ &= !loop_.is_closing;
        record(reply);
        hold(body_.GetSize() > kMaxKeptBytes ? body_.GetSize() : 0);
        head_.clear();
        fmt::format_to(fmt::appender{head_},
                       FMT_COMPILE("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: "
                                   "{}\r\nAccess-Control-Allow-Origin: *\r\n{}{}\r\n"),
                       reply.status, view(obsolete_reason(static_cast<http::status>(reply.status))), reply.content_type,
                       body_.GetSize(), keep_alive_ ? "keep-alive" : "close",
                       reply.is_gzipped ? "Content-Encoding: gzip\r\nVary: Accept-Encoding\r\n" : "",
                       reply.more_fields);
        const std::string_view body = parser_->get().method() == http::verb::head ? "" : text_of(body_);
        const auto while_it_moves = [this](error_code error, std::size_t /*sent*/) {
            renew_deadline();
            return error ? 0 : std::numeric_limits<std::size_t>::max();
        };
        asio::async_write(
            socket_,
            std::array<asio::const_buffer, 2>{asio::buffer(head_.data(), head_.size()) + std::exchange(sent_early_, 0),
                                              asio::buffer(body)},
            while_it_moves, then(&Connection::on_sent));
    }

    void on_sent(error_code error) {
        if (held_ > 0) body_ = Buffer{};
        if (input_.capacity() > kMaxKeptBytes) input_.shrink_to_fit();
        hold(0);
        if (error) return;
        if (keep_alive_) {
            await_request();
            if (loop_.is_closing) wind_down();
            return;
        }
        socket_.shutdown(Socket::shutdown_send, error);
        deadline_ = Clock::now() + std::chrono::seconds{2};
        watch();
        drain(error);
    }

    /// Closing with unread input would reset the connection, and the client might lose the reply.
    void drain(error_code error) {
        if (!error) socket_.async_read_some(input_.prepare(1 << 14), then(&Connection::drain));
    }

    Socket socket_;
    Timer timer_;
    EventLoop& loop_;
    const ServerLimits& limits_;
    Metrics& metrics_;
    Clock::time_point deadline_;
    Clock::time_point received_;
    boost::beast::flat_buffer input_;
    std::optional<http::request_parser<http::string_body>> parser_;
    fmt::memory_buffer head_;
    Buffer body_;
    std::size_t held_ = 0;        ///< What counts towards the limit of buffered bytes.
    std::size_t sent_early_ = 0;  ///< Of the head.
    bool keep_alive_ = false;
    bool is_idle_ = false;
    bool is_with_worker_ = false;
};

}  // namespace chemin::server
