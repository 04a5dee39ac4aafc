#pragma once

#include <map>

#include "graph/map.hpp"
#include "tests/helpers/reply.hpp"

namespace chemin {
class Api;
class Engine;
}  // namespace chemin

namespace chemin::test {

/// What an import reads beside its extracts.
struct Extras {
    std::string speeds{};                  ///< The text of the file.
    std::vector<std::string> elevation{};  ///< Paths.
};

/// OpenStreetMap XML, run through the real importer and asked through the real API.
class TestMap {
public:
    explicit TestMap(const std::vector<std::string>& files, const std::string& profile = "car",
                     const std::vector<std::string>& overrides = {}, const Extras& extras = {});
    ~TestMap();
    TestMap(const TestMap&) = delete;
    TestMap& operator=(const TestMap&) = delete;

    const Map& map() const { return map_; }
    const Network& network() const { return map_.networks.front(); }
    Engine& engine() const { return *engine_; }
    /// It has the admin token "secret".
    Api& api() const { return *api_; }
    const std::string& summary() const { return summary_; }

    Reply get(const std::string& target) const { return send("GET", target); }
    Reply send(const std::string& method, const std::string& target, const std::string& body = {}) const;
    Reply ask(const std::string& service, const std::vector<Coordinate>& places, const std::string& options = {}) const;

private:
    std::string summary_;
    Map map_;
    std::unique_ptr<Engine> engine_;
    std::unique_ptr<Api> api_;
};

std::string spell(const std::vector<Coordinate>& places, char separator = ';');

/// In the picture, a letter is a node and a digit is only a place. A row is `step` metres, and a column half of that.
struct Drawing {
    std::string picture;
    std::vector<std::pair<std::string, std::string>> ways;  ///< Their nodes and their tags.
    std::map<char, std::string> nodes{};
    std::vector<std::pair<std::string, std::string>> relations{};  ///< Members such as `from=ab via=b to=bc`, and tags.
    std::string profile = "car";
    std::vector<std::string> overrides{};
    double step = 100;
    Coordinate origin = Coordinate::degrees(8, 48);
    Extras extras{};

    std::map<char, Coordinate> marks() const;
    std::string xml() const;
};

class DrawnMap : public TestMap {
public:
    explicit DrawnMap(const Drawing& drawing);

    std::vector<Coordinate> places(std::string_view marks) const;

    using TestMap::ask;
    Reply ask(const std::string& service, const char* marks, const std::string& options = {}) const {
        return ask(service, places(marks), options);
    }
    Reply route(const char* marks, const std::string& options = {}) const {
        return ask("route", marks, options)["routes"][0];
    }

    /// The marks along the route's full geometry, or the code of the refusal.
    std::string path(const char* marks, const std::string& options = {}) const;
    std::string marks_along(const Reply& geojson_line) const;

private:
    std::map<char, Coordinate> marks_;
};

}  // namespace chemin::test
