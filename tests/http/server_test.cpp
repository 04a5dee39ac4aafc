#include "http/server/server.hpp"

#include <future>

#include "tests/helpers/check.hpp"
#include "tests/helpers/client.hpp"

namespace chemin::test {
namespace {

struct Served {
    DrawnMap map{{"a b c", {{"ab", ""}, {"bc", ""}}}};
    Server server{map.api(), {.port = 0, .threads = 2}};
    Client client{server.port()};
    std::string route = "/route/v1/car/" + spell(map.places("ac"));
};

}  // namespace

TEST_CASE_METHOD(Served, "a connection is kept alive, also after a refusal") {
    const Client::Response first = client.request("GET", route);
    CHECK(first.status == 200);
    CHECK(Reply{first.body}["routes"][0]["distance"].number() == near(200, 0.3));
    const Client::Response refused = client.request("GET", "/nonsense");
    CHECK(refused.status == 404);
    CHECK_THAT(refused.head, Contains("Content-Type: application/json") && Contains("Access-Control-Allow-Origin: *"));
    const Client::Response last = client.request("GET", "/health", "", "Connection: close\r\n");
    CHECK(last.status == 200);
    REQUIRE_THAT(last.head, Contains("Connection: close"));  // A read that times out also has the status 0.
    CHECK(client.read().status == 0);
}

TEST_CASE_METHOD(Served, "requests may come in pieces, or several at once") {
    client.write("GET /hea");
    client.write("lth HTTP/1.1\r\nHost: a\r\n\r\nGET /info HTTP/1.1\r\nHost: a\r\n\r\n");
    CHECK(Reply{client.read().body}["status"].text() == "ok");
    CHECK(Reply{client.read().body}["profiles"][0]["name"].text() == "car");
}

TEST_CASE_METHOD(Served, "a browser's preflight is answered") {
    const Client::Response response = client.request("OPTIONS", route);
    CHECK(response.status == 204);
    CHECK_THAT(response.head, !Contains("Content-Length"));
    CHECK_THAT(response.head, Contains("Access-Control-Allow-Methods: GET, POST") &&
                                  Contains("Access-Control-Allow-Headers: *") &&
                                  Contains("Access-Control-Allow-Origin: *"));
}

TEST_CASE_METHOD(Served, "statuses and fields are as RFC 9110 and 9112 have them") {
    for (const char* path : {"/favicon.ico", "/docs/index.html", "/health/x", "/search/v2"})
        CHECK(client.request("DELETE", path).status == 404);
    for (const char* path : {"/route", "/route/v2/car/8,48;8,48", "/rout/v1/car/8,48;8,48"})
        CHECK(client.request("GET", path).status == 400);
    CHECK_THAT(client.request("GET", "/openapi.json").head, Contains("Vary: Accept-Encoding"));
    CHECK(client.request("GET", "/health", "", "Host: second\r\n").status == 400);
    for (const auto& [version, status] : {std::pair{"1.1", 400}, {"1.0", 200}}) {
        Client nameless{server.port()};
        nameless.write(std::string{"GET /health HTTP/"} + version + "\r\n\r\n");
        CHECK(nameless.read().status == status);
    }
}

TEST_CASE_METHOD(Served, "an update needs a body, and is only for the vehicle that it names") {
    const auto duration = [&] { return map.route("ac")["duration"].number(); };
    const double usual = duration();
    CHECK_THAT(map.send("PUT", "/traffic/v1/bike", "97,98,1")["message"].text(), Contains("no profile 'bike'"));
    CHECK(map.send("PUT", "/traffic/v1/cycling", "97,98,1")["code"].text() == "InvalidValue");
    CHECK(duration() == usual);
    CHECK(map.send("PUT", "/traffic/v1/my-server", "97,98,1")["applied"].number() == 1);
    for (const char* target : {"/traffic/v1/car", "/prices/v1/car"})
        CHECK_THAT(map.send("PUT", target, "\n")["message"].text(), Contains("use DELETE"));
    CHECK(duration() > usual);
    map.send("PUT", "/traffic/v1/car", "from_osm_node,to_osm_node,kmh\n");
    CHECK(duration() == usual);
    const std::string lorry =
        R"({"vehicles":[{"id":1,"profile":"truck","start":[8,48]}],"jobs":[{"id":1,"location":[8,48]}]})";
    CHECK_THAT(map.send("POST", "/fleet/v1", lorry)["error"].text(), Contains("no profile 'truck'"));
}

TEST_CASE_METHOD(Served, "what is too large, or no HTTP, is refused") {
    CHECK(Client{server.port()}.request("GET", route + '?' + std::string(2 << 20, 'x')).status == 414);
    Client announcing{server.port()};
    announcing.write("POST /route/v1/car HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n");
    CHECK(announcing.read().status == 413);
    client.write("\x16\x03\x01 hello\r\n\r\n");
    CHECK(client.read().status == 400);
}

TEST_CASE_METHOD(Served, "work ends when its client leaves, but not when that has only finished sending") {
    std::string jobs;
    for (int id = 0; id < 20; ++id)
        jobs += (id > 0 ? "," : "") + (R"({"id":)" + std::to_string(id)) + R"(,"location":[)" + spell(map.places("b")) +
                "]}";
    const std::string problem =
        R"({"vehicles":[{"id":1,"start":[)" + spell(map.places("a")) + R"(]}],"jobs":[)" + jobs + "]}";
    const auto post = [&](const Client& from, const std::string& iterations) {
        from.write("POST /fleet/v1?iterations=" + iterations +
                   " HTTP/1.1\r\nHost: a\r\nContent-Length: " + std::to_string(problem.size()) + "\r\n\r\n" + problem);
    };
    const auto await_queue = [&](std::size_t length) {
        for (int i = 0; i < 3000 && map.api().metrics().queued_requests != length; ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        return map.api().metrics().queued_requests == length;
    };
    {
        const Client leaving{server.port()};
        post(leaving, "1000000000000");
        REQUIRE(await_queue(1));
    }
    REQUIRE(await_queue(0));

    post(client, "5000");
    client.finish_sending();
    const Client::Response response = client.read();
    CHECK(response.head.starts_with("HTTP/1.1 200 OK"));
    CHECK(Reply{response.body}["routes"][0]["steps"].items().size() == 22);
}

TEST_CASE_METHOD(Served, "many clients are served at once") {
    std::vector<std::future<int>> clients(6);
    for (std::future<int>& successes : clients) {
        successes = std::async(std::launch::async, [&] {
            Client own{server.port()};
            int count = 0;
            for (int i = 0; i < 50; ++i) count += static_cast<int>(own.request("GET", route).status == 200);
            return count;
        });
    }
    for (std::future<int>& successes : clients) CHECK(successes.get() == 50);
}

TEST_CASE_METHOD(Served, "a port that is taken is named") {
    CHECK_THROWS_WITH((Server{map.api(), {.port = server.port()}}), Contains("cannot listen on 127.0.0.1:"));
}

}  // namespace chemin::test
