#pragma once

#include <chrono>
#include <memory>
#include <string_view>

#include "formats/json/json.hpp"
#include "http/metrics.hpp"
#include "http/reply_cache.hpp"
#include "http/settings.hpp"
#include "support/text.hpp"

namespace chemin {

class Engine;
class StateFolder;
class Transaction;
struct Update;
struct UpdateCounts;

struct HttpRequest {
    std::string_view method;
    std::string_view target;
    std::string_view body{};
    std::string_view authorization{};
    std::string_view accepted_codings{};
    std::string_view coding{};  ///< Of the body.

    /// Whether it is for traffic, prices or delays.
    bool is_update() const {
        return target.starts_with("/traffic/") || target.starts_with("/prices/") || target.starts_with("/realtime/");
    }
    /// Whether its work is small whatever it asks: a tile, a search by name, or a file.
    bool is_light() const {
        return target.starts_with("/tiles/") || target.starts_with("/search/") ||
               cut(target, '?').first.rfind('/') == 0;
    }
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

/// Answers HTTP requests from an engine, with no socket in sight. Any thread may call any member.
class Api {
public:
    /// `engine` must outlive it.
    Api(Engine& engine, ApiSettings settings);

    ~Api();

    /// Turns every failure into a reply, except `WorkLimit::NotQuick`. It runs under the caller's `WorkLimit`, if any.
    HttpReply handle(const HttpRequest& request, Buffer& body);

    /// How long a request may take, with its wait for a worker.
    std::chrono::seconds time_limit(const HttpRequest& request) const;

    /// Applies an update, and keeps it if there is a state folder. Throws `Refusal` or `Error`.
    UpdateCounts commit(const Update& update);

    Engine& engine() { return engine_; }
    const ApiSettings& settings() const { return settings_; }
    Metrics& metrics() { return metrics_; }
    const ReplyCache& cache() const { return cache_; }

private:
    HttpReply admit(const Transaction& map, HttpRequest request, Buffer& body);
    HttpReply dispatch(const Transaction& map, const HttpRequest& request, Buffer& body);
    HttpReply answer_update(const HttpRequest& request, Buffer& body);
    void serve(const Transaction& map, const HttpRequest& request, Buffer& body);

    Engine& engine_;
    ApiSettings settings_;
    Metrics metrics_;
    ReplyCache cache_;
    std::unique_ptr<StateFolder> state_;  ///< Null without one.
};

}  // namespace chemin
