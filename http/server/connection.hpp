#pragma once

// Only server.cpp includes this, since Beast is slow to compile.

// clang-format off
#include <utility>  // Asio 1.74 forgets it.
// clang-format on

#include <fmt/chrono.h>
#include <fmt/compile.h>
#include <poll.h>
#include <spdlog/spdlog.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <unordered_set>

#include "http/api.hpp"
#include "http/url.hpp"
#include "http/worker_pool.hpp"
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

/// Each lane has its own threads and its own queue, so that no kind of work waits behind another.
struct Workers {
    Workers(Api& api, std::size_t cores)
        : heavy{std::max<std::size_t>(2 * cores, 4), api.settings().limits.queued_requests,
                api.metrics().queued_requests},
          light{cores, api.settings().limits.connections, api.metrics().queued_requests},
          updates{1, api.settings().limits.queued_requests, api.metrics().queued_requests} {}

    WorkerPool& lane_of(const HttpRequest& request) {
        return request.is_update() ? updates : request.is_light() ? light : heavy;
    }

    WorkerPool heavy;
    WorkerPool light;
    WorkerPool updates;
    std::atomic<bool> must_stop = false;  ///< The server is shutting down, and has waited long enough.
};

/// One thread's share of the connections.
struct EventLoop {
    EventLoop(Api& shared, Workers& lanes) : api{shared}, workers{lanes} {}

    /// Now, as the field `Date` has it. It is spelled once a second.
    std::string_view date() {
        if (const std::time_t now = std::time(nullptr); std::exchange(second_of_date, now) != now)
            spelled_date = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
        return spelled_date;
    }

    Api& api;
    Workers& workers;
    std::time_t second_of_date = 0;
    std::string spelled_date;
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
        if (is_idle_) deadline_ = Clock::now() + kMoment;
        watch();
    }

    /// The last reply gets a moment to leave. `Workers::must_stop` must hold.
    void cut_off() {
        deadline_ = Clock::now() + kMoment;
        watch();
    }

private:
    static constexpr std::chrono::milliseconds kMoment{500};
    static constexpr std::size_t kMaxKeptBytes = 1 << 17;
    static constexpr std::size_t kBodyBytesPerRead = 1 << 14;

    static std::string_view view(boost::beast::string_view text) { return {text.data(), text.size()}; }

    /// Goes on with `next` when an operation ends, and keeps the connection alive until then.
    auto then(void (Connection::*next)(error_code)) {
        return [self = shared_from_this(), next](error_code error, std::size_t /*bytes*/) { (*self.*next)(error); };
    }

    void renew_deadline() {
        if (!loop_.workers.must_stop) deadline_ = Clock::now() + std::chrono::seconds{limits_.idle_seconds};
    }

    /// Requests only move the deadline, which is far cheaper than setting the timer each time.
    void watch() {
        timer_.expires_at(deadline_);
        timer_.async_wait([weak = weak_from_this()](error_code error) {
            const std::shared_ptr<Connection> self = weak.lock();
            if (error || !self) return;
            if (Clock::now() < self->deadline_) return self->watch();
            if (self->is_with_worker_) return self->loop_.workers.lane_of(self->request()).withdraw(self.get());
            self->socket_.close(error);
        });
    }

    void hold(std::size_t bytes) {
        if (bytes != held_) metrics_.buffered_bytes += bytes - std::exchange(held_, bytes);
    }
    bool is_short_of_memory() const { return metrics_.buffered_bytes > limits_.buffered_megabytes << 20; }
    std::string memory_complaint() const {
        return fmt::format("The server holds its limit of {} MB in bodies and replies; try again soon",
                           limits_.buffered_megabytes);
    }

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
        if (!boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) return read_body({});
        asio::async_write(socket_, asio::buffer(std::string_view{"HTTP/1.1 100 Continue\r\n\r\n"}),
                          then(&Connection::read_body));
    }

    /// A body counts by the bytes that have come, so slow uploads do not use up the limit with what they announce.
    void read_body(error_code error) {
        if (error || parser_->is_done()) return on_request(error);
        hold(parser_->get().body().size());
        if (held_ > kMaxKeptBytes && is_short_of_memory()) return refuse(503, Code::overloaded, memory_complaint());
        input_.reserve(kBodyBytesPerRead);
        http::async_read_some(socket_, input_, *parser_, then(&Connection::read_body));
    }

    HttpRequest request() const {
        const auto& message = parser_->get();
        return {view(message.method_string()),
                origin_form(view(message.target())),
                message.body(),
                view(message[http::field::authorization]),
                view(message[http::field::accept_encoding]),
                view(message[http::field::content_encoding])};
    }

    void on_request(error_code error) {
        if (error) return on_bad_request(error);
        if (parser_->get().version() >= 11 && parser_->get().count(http::field::host) != 1)
            return refuse(400, Code::invalid_url, "A request of HTTP/1.1 must have one Host field");
        hold(parser_->get().body().size() > kMaxKeptBytes ? parser_->get().body().size() : 0);
        received_ = Clock::now();
        keep_alive_ = parser_->get().keep_alive();
        try {
            const WorkLimit work_limit = WorkLimit::quick();
            send(loop_.api.handle(request(), body_));
        } catch (const WorkLimit::NotQuick&) {
            hand_over();
        }
    }

    /// Until the connection is handed back, only its timer touches it here, to end a wait that is too long.
    void hand_over() {
        is_with_worker_ = true;
        deadline_ = received_ + loop_.api.time_limit(request());
        watch();
        // The connection must end on its own loop, so the job gives up its hold in handing it back.
        const auto hold = std::make_shared<std::shared_ptr<Connection>>(shared_from_this());
        const auto hand_back = [hold, work = make_work_guard(loop_.context)](const HttpReply& reply) {
            post(work.get_executor(), [self = std::move(*hold), reply] {
                self->deadline_ = Clock::now() + kMoment;
                self->send(reply);
                self->watch();
            });
        };
        error_code ignored;
        loop_.workers.lane_of(request()).submit({.client = socket_.remote_endpoint(ignored).address().to_string(),
                                                 .owner = this,
                                                 .run = [this, hand_back] { hand_back(answer_at_length()); },
                                                 .refuse = [this, hand_back] { hand_back(write_overload()); }});
    }

    /// The time limit includes the wait. A request that runs out of it is only to blame if it had nearly all of it.
    HttpReply answer_at_length() {
        if (is_short_of_memory()) return write_refusal(body_, 503, name_of(Code::overloaded), memory_complaint());
        const Clock::duration limit = loop_.api.time_limit(request());
        const bool has_waited = Clock::now() - received_ > limit / 10;
        bool is_over = false;
        const WorkLimit work_limit = WorkLimit::until(
            [&] { return is_over = Clock::now() - received_ > limit || loop_.workers.must_stop || has_client_left(); });
        const HttpReply reply = loop_.api.handle(request(), body_);
        return is_over && (has_waited || loop_.workers.must_stop) ? write_overload() : reply;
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
                             loop_.workers.must_stop ? "The server is shutting down; try again soon"
                                                     : "The server has too many heavy requests; try again soon");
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
        const std::string_view target = origin_form(view(parser_->get().target()));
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
        fmt::format_to(
            fmt::appender{head_},
            FMT_COMPILE("HTTP/1.1 {} {}\r\nDate: {}\r\nConnection: {}\r\nAccess-Control-Allow-Origin: *\r\n{}"),
            reply.status, view(obsolete_reason(static_cast<http::status>(reply.status))), loop_.date(),
            keep_alive_ ? "keep-alive" : "close", reply.more_fields);
        if (reply.status != 204) {
            fmt::format_to(fmt::appender{head_},
                           FMT_COMPILE("Content-Type: {}\r\nContent-Length: {}\r\nVary: Accept-Encoding\r\n{}"),
                           reply.content_type, body_.GetSize(), reply.is_gzipped ? "Content-Encoding: gzip\r\n" : "");
        }
        head_.append(std::string_view{"\r\n"});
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
        deadline_ = std::min(deadline_, Clock::now() + std::chrono::seconds{2});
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
