#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <string>

#include "support/error.hpp"

namespace chemin::test {

/// A bare connection to a port on loopback.
class Client {
public:
    struct Response {
        int status = 0;  ///< 0 if the server closed the connection first.
        std::string head;
        std::string body;
    };

    explicit Client(std::uint16_t port) : socket_{socket(AF_INET, SOCK_STREAM, 0)} {
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
        const timeval patience{60, 0};
        setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
            throw Error{"cannot connect"};
    }

    ~Client() { close(socket_); }
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    void write(std::string_view bytes) const { send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    void finish_sending() const { shutdown(socket_, SHUT_WR); }

    Response read() {
        while (input_.find("\r\n\r\n") == std::string::npos) {
            if (!receive()) return {};
        }
        const std::string head = input_.substr(0, input_.find("\r\n\r\n") + 4);
        const std::size_t field = head.find("Content-Length:");
        const std::size_t length = field == std::string::npos ? 0 : std::stoul(head.substr(field + 15));
        while (input_.size() < head.size() + length) {
            if (!receive()) return {};
        }
        Response response{std::stoi(head.substr(9)), head, input_.substr(head.size(), length)};
        input_.erase(0, head.size() + length);
        return response;
    }

    /// Each of `fields` ends with CRLF.
    Response request(const std::string& method, const std::string& target, const std::string& body = {},
                     const std::string& fields = {}) {
        write(method + ' ' + target + " HTTP/1.1\r\nHost: test\r\n" + fields +
              "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
        return read();
    }

private:
    bool receive() {
        std::array<char, 1 << 14> block{};
        const ssize_t got = recv(socket_, block.data(), block.size(), 0);
        if (got > 0) input_.append(block.data(), static_cast<std::size_t>(got));
        return got > 0;
    }

    int socket_;
    std::string input_;
};

}  // namespace chemin::test
