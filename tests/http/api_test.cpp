#include "http/api.hpp"

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "http/server/server.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/client.hpp"

namespace chemin::test {

TEST_CASE("the reply cache keeps the last used within its budget, and only of the latest generation") {
    ReplyCache cache{20'000};
    const std::string reply(1000, 'x');
    const auto has = [&](std::uint64_t generation, const std::string& target) {
        Buffer body;
        return cache.append_reply(generation, target, body) && text_of(body) == reply;
    };
    for (int i = 0; i < 100; ++i) {
        cache.keep(1, std::to_string(i), reply);
        REQUIRE(has(1, "0"));
        REQUIRE(cache.bytes() <= 20'000);
    }
    int held = 0;
    for (int i = 0; i < 100; ++i) held += static_cast<int>(has(1, std::to_string(i)));
    CHECK((held >= 10 && held < 20));
    CHECK(has(1, "99"));
    cache.keep(1, "huge", std::string(30'000, 'x'));
    CHECK(has(1, "99"));

    CHECK_FALSE(has(2, "99"));
    cache.keep(1, "late", reply);
    CHECK(cache.bytes() == 0);
}

TEST_CASE("an update and a query each run under their own time limit") {
    const DrawnMap map{{"a b\nc d", {{"ab", ""}, {"acdb", ""}}}};
    const bool updates_have_time = GENERATE(true, false);
    const std::size_t update_seconds = updates_have_time ? 3600 : 0;
    Api api{map.engine(), {{.query_seconds = 3600 - update_seconds, .update_seconds = update_seconds}, "secret"}};
    const Server server{api, {.port = 0}};
    Client client{server.port()};
    const int update = client.request("PUT", "/traffic/v1/car", "97,98,5\n", "Authorization: Bearer secret\r\n").status;
    CHECK(update == (updates_have_time ? 200 : 503));
    // The first request with an exclusion needs a customization, so it goes to a worker too.
    const int query =
        client.request("GET", fmt::format("/route/v1/car/{}?exclude=toll", spell(map.places("ab")))).status;
    CHECK(query == (updates_have_time ? 503 : 200));
}

TEST_CASE("metrics count requests by service and status, and no client can add a label") {
    Metrics metrics;
    metrics.count_request("/route/v1/car/1,2;3,4", 200, 0.002);
    metrics.count_request("/route/v1/car/1,2", 400, 0.5);
    metrics.count_request("/evil/v1/car", 400, 0.5);
    metrics.count_reload(false);
    metrics.connections = 3;
    const std::string report = metrics.report({.reply_bytes = 7, .weights{.bytes = 9, .hits = 4, .customizations = 2}});
    for (const char* line : {"chemin_weight_cache_hits_total 4",
                             "chemin_weight_cache_customizations_total 2",
                             R"(chemin_requests_total{service="route",status="200"} 1)",
                             R"(chemin_requests_total{service="route",status="400"} 1)",
                             R"(chemin_requests_total{service="other",status="400"} 1)",
                             R"(chemin_requests_total{service="table",status="200"} 0)",
                             R"(chemin_request_duration_seconds_bucket{service="route",le="0.0001"} 0)",
                             R"(chemin_request_duration_seconds_bucket{service="route",le="0.0003"} 0)",
                             R"(chemin_request_duration_seconds_bucket{service="route",le="0.003"} 1)",
                             R"(chemin_request_duration_seconds_bucket{service="route",le="0.3"} 1)",
                             R"(chemin_request_duration_seconds_bucket{service="route",le="1"} 2)",
                             R"(chemin_request_duration_seconds_bucket{service="route",le="+Inf"} 2)",
                             R"(chemin_request_duration_seconds_count{service="route"} 2)",
                             "chemin_connections 3",
                             "chemin_queued_requests 0",
                             "chemin_buffered_bytes 0",
                             "chemin_cache_hits_total 0",
                             "chemin_reloads_total 0",
                             "chemin_failed_reloads_total 1",
                             "chemin_reply_cache_bytes 7",
                             "chemin_weight_cache_bytes 9"}) {
        CHECK_THAT(report, Contains(fmt::format("\n{}\n", line)));
    }
    CHECK_THAT(report, !Contains("evil"));
}

}  // namespace chemin::test
