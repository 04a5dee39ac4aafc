#include "http/server.hpp"

#include <fmt/core.h>

#include <utility>  // Asio 1.74 uses std::exchange without including it.

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <deque>
#include <thread>

#include "http/api.hpp"

namespace chemin {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Clock = std::chrono::steady_clock;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

constexpr std::uint32_t kMostHeaderBytes = 1 << 20;
constexpr std::uint64_t kMostBodyBytes = 16 << 20;
constexpr std::size_t kMostKeptBytes = 1 << 18;
constexpr std::chrono::seconds kIdleTime{60};

std::string_view view(boost::beast::string_view text) { return {text.data(), text.size()}; }

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Socket socket, Api& api) : socket_{std::move(socket)}, timer_{socket_.get_executor()}, api_{api} {}

    void start() {
        error_code ignored;
        socket_.set_option(tcp::no_delay{true}, ignored);
        await_request();
        watch();
    }

private:
    /// Goes on with `next` when an operation ends, and keeps the connection alive until then.
    auto then(void (Connection::*next)(error_code)) {
        return [self = shared_from_this(), next](error_code error, std::size_t /*bytes*/) { (*self.*next)(error); };
    }

    /// Requests only move the deadline, which is far cheaper than setting the timer each time.
    void watch() {
        timer_.expires_at(deadline_);
        timer_.async_wait([weak = weak_from_this()](error_code error) {
            const std::shared_ptr<Connection> self = weak.lock();
            if (error || !self) return;
            if (Clock::now() < self->deadline_) return self->watch();
            self->socket_.close(error);
        });
    }

    void await_request() {
        deadline_ = Clock::now() + kIdleTime;
        parser_.emplace();
        parser_->header_limit(kMostHeaderBytes);
        parser_->body_limit(kMostBodyBytes);
        http::async_read_header(socket_, input_, *parser_, then(&Connection::on_header));
    }

    void on_header(error_code error) {
        if (error || parser_->is_done()) return on_request(error);
        if (!boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) return read_body({});
        asio::async_write(socket_, asio::buffer(std::string_view{"HTTP/1.1 100 Continue\r\n\r\n"}),
                          then(&Connection::read_body));
    }

    void read_body(error_code error) {
        if (!error) http::async_read(socket_, input_, *parser_, then(&Connection::on_request));
    }

    void on_request(error_code error) {
        if (error) return refuse(error);
        const auto& request = parser_->get();
        keep_alive_ = request.keep_alive();
        if (request.method() == http::verb::options) {
            body_.Clear();
            return send({204},
                        "Access-Control-Allow-Methods: GET, POST\r\nAccess-Control-Allow-Headers: *\r\n"
                        "Access-Control-Max-Age: 86400\r\n");
        }
        send(api_.handle({view(request.method_string()), view(request.target()), request.body(),
                          view(request[http::field::authorization])},
                         body_));
    }

    void refuse(error_code error) {
        if (error.category() != make_error_code(http::error::bad_method).category() ||
            error == http::error::end_of_stream)
            return;
        keep_alive_ = false;
        if (error == http::error::header_limit) {
            send(write_refusal(body_, 414, name_of(Code::too_big),
                               fmt::format("The URL and headers exceed {} bytes; use POST", kMostHeaderBytes)));
        } else if (error == http::error::body_limit) {
            send(write_refusal(body_, 413, name_of(Code::too_big),
                               fmt::format("The body exceeds {} bytes", kMostBodyBytes)));
        } else {
            send(write_refusal(body_, 400, name_of(Code::invalid_url),
                               fmt::format("The request is not HTTP: {}", error.message())));
        }
    }

    /// The head is the same few lines each time, so it is formatted in one go and not field by field.
    void send(const HttpReply& reply, std::string_view more_fields = {}) {
        deadline_ = Clock::now() + kIdleTime;
        head_.clear();
        fmt::format_to(std::back_inserter(head_),
                       "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: {}\r\n"
                       "Access-Control-Allow-Origin: *\r\n{}\r\n",
                       reply.status, view(obsolete_reason(static_cast<http::status>(reply.status))), reply.content_type,
                       body_.GetSize(), keep_alive_ ? "keep-alive" : "close", more_fields);
        const std::string_view body = parser_->get().method() == http::verb::head ? "" : text_of(body_);
        asio::async_write(socket_, std::array<asio::const_buffer, 2>{asio::buffer(head_), asio::buffer(body)},
                          then(&Connection::on_sent));
    }

    void on_sent(error_code error) {
        if (body_.GetSize() > kMostKeptBytes) body_ = Buffer{};
        if (error) return;
        if (keep_alive_) return await_request();
        socket_.shutdown(Socket::shutdown_send, error);
        drain(error);
    }

    /// Closing with unread input would reset the connection, and the client might lose the reply.
    void drain(error_code error) {
        if (!error) socket_.async_read_some(input_.prepare(1 << 12), then(&Connection::drain));
    }

    Socket socket_;
    Timer timer_;
    Api& api_;
    Clock::time_point deadline_;
    boost::beast::flat_buffer input_;
    std::optional<http::request_parser<http::string_body>> parser_;
    std::string head_;
    Buffer body_;
    bool keep_alive_ = false;
};

struct EventLoop {
    explicit EventLoop(Site& site) : api{site} {}

    Api api;
    asio::io_context context{1};
    asio::executor_work_guard<Executor> work{context.get_executor()};
};

}  // namespace

class Server::State {
public:
    State(Site& site, const ServerSettings& settings) {
        for (unsigned i = 0; i < settings.threads; ++i) loops_.emplace_back(site);
        asio::io_context& first = loops_.front().context;
        try {
            const tcp::endpoint address =
                *tcp::resolver{first}.resolve(settings.host, std::to_string(settings.port)).begin();
            acceptor_.emplace(first, address);
        } catch (const boost::system::system_error& error) {
            throw Error{
                fmt::format("cannot listen on {}:{}: {}", settings.host, settings.port, error.code().message())};
        }
        pause_.emplace(first.get_executor());
        accept();
        for (EventLoop& loop : loops_) threads_.emplace_back([&loop] { loop.context.run(); });
    }

    ~State() {
        for (EventLoop& loop : loops_) loop.context.stop();
    }

    State(const State&) = delete;
    State& operator=(const State&) = delete;

    std::uint16_t port() const { return acceptor_->local_endpoint().port(); }

private:
    void accept() {
        EventLoop& loop = loops_[accepted_++ % loops_.size()];
        incoming_.emplace(loop.context.get_executor());
        acceptor_->async_accept(*incoming_, [this, &loop](error_code error) {
            if (error) {
                // Out of descriptors, most likely. Trying again at once would spin.
                pause_->expires_after(std::chrono::milliseconds{50});
                return pause_->async_wait([this](error_code) { accept(); });
            }
            post(loop.context,
                 [connection = std::make_shared<Connection>(std::move(*incoming_), loop.api)] { connection->start(); });
            accept();
        });
    }

    std::deque<EventLoop> loops_;
    std::optional<tcp::acceptor> acceptor_;
    std::optional<Socket> incoming_;
    std::optional<Timer> pause_;
    std::size_t accepted_ = 0;
    std::vector<std::jthread> threads_;
};

Server::Server(Site& site, const ServerSettings& settings) : state_{std::make_unique<State>(site, settings)} {}

Server::~Server() = default;

std::uint16_t Server::port() const { return state_->port(); }

}  // namespace chemin
