#pragma once

#include <deque>

#include "http/reply_cache.hpp"
#include "http/services/service.hpp"
#include "http/site.hpp"

namespace chemin {

struct HttpRequest {
    std::string_view method;
    std::string_view target;
    std::string_view body{};
    std::string_view authorization{};
    std::string_view accepted_codings{};
};

/// The body is in the caller's buffer.
struct HttpReply {
    unsigned status = 200;
    std::string_view content_type = "application/json; charset=UTF-8";
    std::string_view more_fields{};  ///< Each ends with CRLF.
    bool is_gzipped = false;
};

/// Replaces what `body` holds with `{"code", "message"}`.
HttpReply write_refusal(Buffer& body, unsigned status, std::string_view code, std::string_view message);

/// Answers requests, with no socket in sight. One for each thread.
class Api {
public:
    explicit Api(Site& site) : site_{site}, cache_{site.cache_megabytes << 20} {}

    /// Turns every failure into a reply, except `Effort::NotQuick`.
    HttpReply handle(const HttpRequest& request, Buffer& body);
    /// Appends the reply to `body`, or throws `Refusal`.
    void answer(Query& query, Buffer& body);

private:
    HttpReply dispatch(const HttpRequest& request, Buffer& body);
    void serve(const HttpRequest& request, Buffer& body);
    void administer(const HttpRequest& request, Buffer& body);

    Site& site_;
    ReplyCache cache_;
    std::deque<Workspace> workspaces_;  ///< One for each profile.
};

}  // namespace chemin
