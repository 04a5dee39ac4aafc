// Times jobs through the C++ API. Each line of standard input is a `Job` of wide/jobs.py in JSON, and each line of
// standard output the processor's and the wall clock's seconds for all its calls but the first.

#include <rapidjson/document.h>
#include <chemin/chemin.hpp>

#include <chrono>
#include <ctime>
#include <iostream>
#include <string_view>

namespace {

using namespace chemin::api;
using Json = rapidjson::Value;

Request request_of(const Json& options, const std::string& profile) {
    Request request{.profile = profile};
    for (const auto& [key, value] : options.GetObject()) {
        if (key == "steps") request.steps = value.GetBool();
        if (key == "alternatives") request.alternatives = value.GetUint();
        if (key == "number") request.number = value.GetUint();
        if (key == "nearest") request.nearest = value.GetUint();
        if (key == "depart_at") request.depart_at = value.GetString();
        if (key == "limits") request.limits = {value[0].GetDouble()};
        if (key == "factors") request.factors = {{"primary", value["primary"].GetDouble()}};
    }
    return request;
}

/// Reads a call, so that what it returns does nothing but the work.
std::function<void()> prepare(const Map& map, std::string_view service, const std::string& profile, const Json& call) {
    const Json& options = call["options"];
    Request request = request_of(options, profile);
    std::vector<Place> places;
    for (const Json& place : call["places"].GetArray()) places.push_back({place[0].GetDouble(), place[1].GetDouble()});
    const auto middle = places.begin() + (call["rows"].GetInt() > 0 ? call["rows"].GetInt() : std::ssize(places) / 2);
    const std::vector<Place> from(places.begin(), middle);
    const std::vector<Place> to(middle, places.end());

    if (service == "route") return [=] { map.routes(places, request); };
    if (service == "trip") return [=] { map.trip(places, request); };
    if (service == "match") return [=] { map.match(places, request); };
    if (service == "journey") return [=] { map.journeys(places, request); };
    if (service == "nearest") return [=] { map.nearest(places[0], request); };
    if (service == "isochrone") return [=] { map.isochrone(places[0], request); };
    if (service == "batch") return [=] { map.batch(from, to, request); };
    if (service == "table" && request.nearest == 0) return [=] { map.table(from, to, request); };
    if (service == "table") {
        for (std::size_t i = 0; i < places.size(); ++i)
            (i < from.size() ? request.sources : request.destinations).push_back(i);
        return [=] { map.matrix(places, request); };
    }
    if (service == "assign") {
        std::vector<Trips> trips(from.size());
        for (std::size_t i = 0; i < from.size(); ++i) trips[i] = {from[i], to[i]};
        return [=] { map.assign(trips, {}, request); };
    }
    if (service == "search") return [map, &options] { map.search(options["q"].GetString()); };
    if (service == "fleet")
        return [map, &options] {
            map.fleet(options["problem"].GetString(), {.iterations = options["iterations"].GetUint()});
        };
    if (service == "tile")
        return [=, &options] {
            map.tile(options["zoom"].GetUint(), options["x"].GetUint(), options["y"].GetUint(), profile);
        };
    throw Failure{"unknown service"};
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2) throw Failure{"usage: chemin_api_timer MAP"};
    const Map map{words[1]};
    for (std::string line; std::getline(std::cin, line);) {
        rapidjson::Document job;
        job.Parse(line.c_str());
        std::vector<std::function<void()>> calls;
        for (const Json& call : job["calls"].GetArray())
            calls.push_back(prepare(map, job["service"].GetString(), job["profile"].GetString(), call));
        calls.front()();
        const auto start = std::chrono::steady_clock::now();
        const std::clock_t processor_start = std::clock();
        for (std::size_t i = 1; i < calls.size(); ++i) calls[i]();
        std::cout << static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC << ' '
                  << std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count() << std::endl;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
