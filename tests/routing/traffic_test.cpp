#include <atomic>
#include <thread>

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "http/server/server.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/client.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

/// Nodes of a drawing have the codes of their letters as ids.
std::string speed(const char* nodes, double km_per_hour) {
    return fmt::format("{},{},{}\n", int{nodes[0]}, int{nodes[1]}, km_per_hour);
}

Drawing two_ways() { return {"a 1 m 2 b x\nc       d", {{"amb", ""}, {"acdb", ""}, {"bx", ""}}}; }

double weight_of(const Reply& reply) { return reply.has("routes") ? reply["routes"][0]["weight"].number() : -1; }

}  // namespace

TEST_CASE("a speed holds for one segment in one direction, until the next update") {
    const DrawnMap map{two_ways()};
    const double usual = map.route("mb")["duration"].number();
    const Reply reply = map.send("PUT", "/traffic/v1/car", speed("am", 90) + speed("am", 3.6) + speed("ab", 5));
    CHECK(reply["applied"].number() == 2);
    CHECK(reply["unknown"].number() == 1);
    CHECK(map.route("1m", "metric=shortest")["duration"].number() == near(100, 0.2));
    CHECK(map.route("mb")["duration"].number() == usual);
    CHECK(map.route("12", "annotations=datasources&metric=shortest")["legs"][0]["annotation"]["datasources"].json() ==
          "[1,0]");
    CHECK(map.path("ab") == "acdb");
    CHECK(map.path("ba") == "bma");
    CHECK(map.path("ab", "algorithm=ch") == "InvalidOptions");
    CHECK(map.ask("route", "ab")["search"]["algorithm"].text() == "cch");
    CHECK(map.ask("table", "1m", "metric=shortest")["durations"][0][1].number() == near(100, 0.2));

    map.send("PUT", "/traffic/v1/car", speed("bx", 3.6));
    CHECK(map.path("ab") == "amb");
    CHECK(map.route("bx")["duration"].number() == near(100, 0.2));

    map.send("DELETE", "/traffic/v1/car");
    CHECK(map.path("ab", "algorithm=ch") == "amb");
}

TEST_CASE("a closure leaves the rest of its road open, and may cut a place off") {
    const DrawnMap map{two_ways()};
    map.send("PUT", "/traffic/v1/car", speed("mb", 0) + speed("bx", 0));
    CHECK(map.path("a1") == "a1");
    CHECK(map.path("ab", "metric=shortest") == "acdb");
    CHECK(map.path("ab", "metric=cheapest&hour_price=5") == "acdb");
    CHECK(map.path("ax") == "NoRoute");
    CHECK(map.path("xa") == "xbma");
    CHECK(map.ask("table", "ax")["durations"][0][1].is_null());
    CHECK(map.ask("trip", "abx")["code"].text() == "NoTrips");
}

TEST_CASE("a file of speeds is read as spreadsheets save it, and a malformed one changes nothing") {
    const DrawnMap map{two_ways()};
    CHECK(map.send("PUT", "/traffic/v1/car", "\xef\xbb\xbfJams\r\n\r\nSpeed;From;To\r\n3,6;97;109\r\n")["applied"]
              .number() == 1);
    CHECK(map.route("1m", "metric=shortest")["duration"].number() == near(100, 0.2));
    CHECK(map.path("ab") == "acdb");
    for (const char* bad : {"97,109,50\n97,109\n", "97,109,50\n97,x,5", "97,109,50\n97,109,-1",
                            "Title\n9x,109,5\n97,109,5", "\nnonsense"}) {
        CHECK_THAT(map.send("PUT", "/traffic/v1/car", bad)["message"].text(), Contains("line 2"));
        CHECK(map.path("ab") == "acdb");
    }
}

TEST_CASE("a patch adds to the speeds in force, and an empty speed restores the stored one") {
    const DrawnMap map{two_ways()};
    const auto seconds = [&](const char* marks) { return map.route(marks, "metric=shortest")["duration"].number(); };
    const double usual = seconds("am");
    map.send("PUT", "/traffic/v1/car", speed("am", 3.6));
    const Reply reply = map.send("PATCH", "/traffic/v1/car", speed("mb", 7.2) + speed("bx", 0) + speed("ab", 5));
    CHECK(reply["applied"].number() == 2);
    CHECK(reply["unknown"].number() == 1);
    CHECK(seconds("ab") == near(300, 0.3));
    CHECK(map.path("ax") == "NoRoute");

    CHECK(map.send("PATCH", "/traffic/v1/car", "from;to;km/h\n97;109;\n98;120; \n")["applied"].number() == 2);
    map.engine().replace(Snapshot::of(map.map()));
    CHECK(seconds("ab") == near(usual + 100, 0.2));
    CHECK(map.path("ax", "metric=shortest") == "ambx");
    CHECK(map.get("/info")["profiles"][0]["traffic_segments"].number() == 1);

    CHECK_THAT(map.send("PATCH", "/traffic/v1/car", "109,98,\n97,109\n")["message"].text(), Contains("line 2"));
    CHECK_THAT(map.send("PUT", "/traffic/v1/car", "97,109,5\n109,98,\n")["message"].text(), Contains("line 2"));
    CHECK_THAT(map.send("PATCH", "/prices/v1/car")["message"].text(), Contains("not allowed"));
    CHECK(seconds("mb") == near(100, 0.2));
    map.send("PATCH", "/traffic/v1/car", "109,98,\n");
    CHECK(map.path("ab", "algorithm=ch") == "amb");
}

TEST_CASE("standing prices keep the speed of a hierarchy") {
    const DrawnMap map{{"a m b\nc   d", {{"amb", "toll=yes"}, {"acdb", ""}}}};
    map.send("PUT", "/prices/v1/car", R"({"toll_price": 50})");
    CHECK(map.path("ab", "metric=cheapest&algorithm=cch") == "acdb");
    CHECK(map.ask("route", "ab", "metric=cheapest")["search"]["algorithm"].text() == "cch");
    CHECK(map.route("ab", "algorithm=ch")["price"]["toll"].number() == near(10, 0.01));
    map.send("PUT", "/prices/v1/car?toll_price=0");
    CHECK(map.path("ab", "metric=cheapest&algorithm=cch") == "amb");
    CHECK(map.send("PUT", "/prices/v1/car?petrol=2")["code"].text() == "InvalidQuery");
}

TEST_CASE("prices from the start of a server outlive an update of others") {
    const DrawnMap map{{"a b", {{"ab", "toll=yes"}}}};
    map.engine().set_base_prices({.toll_price = 50});
    map.send("PUT", "/prices/v1/car?hour_price=3");
    CHECK(map.route("ab")["price"]["time"].number() == near(0.012, 0.0001));
    CHECK(map.route("ab")["price"]["toll"].number() == near(5, 0.01));
    map.send("DELETE", "/prices/v1/car");
    CHECK(map.route("ab")["price"]["time"].number() == 0);
    CHECK(map.route("ab")["price"]["toll"].number() == near(5, 0.01));
}

TEST_CASE("after random updates every algorithm equals Dijkstra, and so do tables") {
    const auto seed = GENERATE(range(0U, 5U));
    RandomTown town{seed, RandomTown::Kind::varied};
    const TestMap map{{town.xml}};
    const TestMap untouched{{town.xml}};
    int routed = 0;
    int changed = 0;
    for (int update = 0; update < 3; ++update) {
        REQUIRE(map.send("PUT", "/traffic/v1/car", town.speeds(*map.network().roads, 0.2))["applied"].number() > 20);
        if (update == 2) REQUIRE(map.send("PUT", "/prices/v1/car?fuel_price=0.3&hour_price=15")["code"].text() == "Ok");
        for (int query = 0; query < 40; ++query) {
            const std::vector<Coordinate> places = town.anywhere(2);
            const std::string weight_options = query % 4 == 0 ? town.weight_options() : "";
            const std::string options = fmt::format("metric={}&{}&algorithm=", kMetricNames[query % 3], weight_options);
            const double expected = weight_of(map.ask("route", places, options + "dijkstra"));
            routed += static_cast<int>(expected >= 0);
            changed += static_cast<int>(expected != weight_of(untouched.ask("route", places, options + "dijkstra")));
            for (const std::string algorithm :
                 {"auto", "bidirectional", "astar", "alt", "ch-potentials", weight_options.empty() ? "cch" : "auto"}) {
                CAPTURE(seed, update, query, options, algorithm);
                const Reply reply = map.ask("route", places, options + algorithm);
                REQUIRE(weight_of(reply) == near(expected, 2e-4));
                if (expected >= 0 && algorithm != "auto") REQUIRE(reply["search"]["algorithm"].text() == algorithm);
            }
            const Reply cell = map.ask("table", places,
                                       "annotations=duration,distance,price&" + options +
                                           "auto")[std::array{"durations", "distances", "prices"}[query % 3]][0][1];
            REQUIRE((cell.is_null() ? -1 : cell.number()) == near(expected, 2e-4));
        }
    }
    CHECK(routed > 50);
    CHECK(changed > 50);
}

TEST_CASE("updates need the token, and requests under way see the old speeds or the new") {
    const DrawnMap map{two_ways()};
    const std::array<std::string, 2> updates{speed("am", 36) + speed("mb", 36), speed("am", 72) + speed("mb", 72)};
    map.send("PUT", "/traffic/v1/car", updates[0]);
    const Server server{map.api(), {.port = 0, .threads = 2}};
    const auto weight_for = [&](Client& client) {
        return weight_of(Reply{client.request("GET", "/route/v1/car/" + spell(map.places("ab"))).body});
    };
    Client admin{server.port()};
    for (const char* field : {"", "Authorization: Bearer secre\r\n", "Authorization: Bearer sacret\r\n",
                              "Authorization: Bearer secretsecret\r\n"}) {
        CHECK(admin.request("DELETE", "/traffic/v1/car", "", field).status == 401);
        CHECK(weight_for(admin) == near(40, 0.1));
    }

    std::atomic<int> wrong = 0;
    std::atomic<int> answered = 0;
    const auto ask = [&](const std::stop_token& stop) {
        for (Client client{server.port()}; !stop.stop_requested(); ++answered) {
            const double weight = weight_for(client);
            if (std::abs(weight - 40) > 0.1 && std::abs(weight - 20) > 0.1) ++wrong;
        }
    };
    const std::array askers{std::jthread{ask}, std::jthread{ask}};
    for (std::size_t i = 0; i < 40 || answered < 200; ++i) {
        REQUIRE(admin.request("PUT", "/traffic/v1/car", updates[i % 2], "Authorization: Bearer secret\r\n").status ==
                200);
        REQUIRE(weight_for(admin) == near(i % 2 == 0 ? 40 : 20, 0.1));
    }
    CHECK(wrong == 0);
}

TEST_CASE("without a token nobody can update") {
    const DrawnMap map{two_ways()};
    Buffer body;
    CHECK(Api{map.engine(), {}}.handle({"PUT", "/traffic/v1/car", speed("am", 1), "Bearer "}, body).status == 403);
    CHECK(Reply{text_of(body)}["code"].text() == "Forbidden");
}

}  // namespace chemin::test
